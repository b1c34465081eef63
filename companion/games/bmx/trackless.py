"""Bots only: the table keeps the race, and says what each bot's move starts on."""

from companion.engine.errors import Illegal
from companion.engine.game import Events
from companion.engine.moves import Arguments
from companion.games.bmx import events
from companion.games.bmx.movement import ride
from companion.games.bmx.rounds import tired
from companion.games.bmx.speeds import Ground
from companion.games.bmx.state import Race

EVERY_BOT = "all"


def throw(race: Race, name: str, faces: tuple[int, ...]) -> tuple[Race, Events]:
    race, moved = ride(race, name, faces)
    race = race.with_bike(race.bike(name)._replace(told=Ground()))
    if not race.to_move:
        race = race._replace(round=race.round + 1, to_move=race.names)
    return race, (moved,)


def tire(race: Race, args: Arguments) -> tuple[Race, Events]:
    """B15. A bot that is named twice on the line still takes one token."""
    bikes = [tired(bike) for bike in race.bikes if {bike.name, EVERY_BOT} & set(args.values())]
    for bike in bikes:
        race = race.with_bike(bike)
    return race, tuple(events.ExhaustionSet(bike.name, bike.exhaustion) for bike in bikes)


def tell_ground(race: Race, ground: str, args: Arguments) -> tuple[Race, Events]:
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


def finish(race: Race, args: Arguments) -> tuple[Race, Events]:
    winner = str(args["winner"]) if args else None
    return race._replace(phase="over", to_move=(), winner=winner), (events.Finished(winner),)
