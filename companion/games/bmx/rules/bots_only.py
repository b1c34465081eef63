"""A bots-only race: the players run the track themselves, and report what affects each bot."""

from companion.api import Illegal
from companion.engine.game import Events
from companion.engine.moves import Arguments
from companion.games.bmx import events
from companion.games.bmx.bot_names import EVERY_BOT
from companion.games.bmx.rules.movement import ride
from companion.games.bmx.rules.rounds import tired
from companion.games.bmx.rules.speeds import Ground
from companion.games.bmx.state import BmxState


def throw(race: BmxState, name: str, faces: tuple[int, ...]) -> tuple[BmxState, Events]:
    race, moved = ride(race, name, faces)
    race = race.with_bike(race.bike(name)._replace(told=Ground()))
    if not race.to_move:
        race = race._replace(round=race.round + 1, to_move=race.names)
    return race, (moved,)


def tire(race: BmxState, args: Arguments) -> tuple[BmxState, Events]:
    """Give each named bot one exhaustion token (B15), even if it is named twice."""
    bikes = [tired(bike) for bike in race.bikes if {bike.name, EVERY_BOT} & set(args.values())]
    for bike in bikes:
        race = race.with_bike(bike)
    return race, tuple(events.ExhaustionSet(bike.name, bike.exhaustion) for bike in bikes)


def set_ground(race: BmxState, ground: str, args: Arguments) -> tuple[BmxState, Events]:
    bike = race.bike(str(args["bike"]))
    if getattr(bike.told, ground):
        raise Illegal(
            f"{bike.name} has its {ground} already.",
            "ground_already_set",
            expected="undo if that is wrong",
        )
    told = Ground(
        bike.told.downhill or ground == "downhill", bike.told.puddle or ground == "puddle"
    )
    return race.with_bike(bike._replace(told=told)), (events.GroundTold(bike.name, ground),)


def finish(race: BmxState, args: Arguments) -> tuple[BmxState, Events]:
    winner = str(args["winner"]) if args else None
    return race._replace(phase="over", to_move=(), winner=winner), (events.Finished(winner),)
