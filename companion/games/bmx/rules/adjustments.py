"""The commands that correct where a bike stands, and how many exhaustion tokens it has."""

from companion.api import Illegal
from companion.engine.game import Events
from companion.engine.moves import Arguments
from companion.engine.text import listed
from companion.games.bmx import events
from companion.games.bmx.rules.movement import spot_of
from companion.games.bmx.settings import FURTHEST_BACK
from companion.games.bmx.state import Bike, BmxState


def place(race: BmxState, bike: Bike, args: Arguments) -> tuple[BmxState, Events]:
    settings, position = race.settings, _position_meant(race, bike, args)
    if position < FURTHEST_BACK:
        raise Illegal(
            f"That is too far behind the start: {FURTHEST_BACK} is the last place.",
            "behind_the_start",
        )
    if position > settings.distance and not race.has_crossed(bike):
        raise Illegal(
            "Only a move can finish the race: "
            f"place {bike.name} on space {settings.lap_length} or before.",
            "past_the_finish",
        )
    others = [other.name for other in race.bikes_at(position) if other != bike]
    if len(others) >= settings.lanes_at(position):
        raise Illegal(
            f"That space is full: first place {listed(others, 'or')} elsewhere.", "space_full"
        )
    race = race.with_arrival(bike.name, position)
    race, dropped = _drop_what_no_longer_fits(race, bike.name)
    return race, (events.Placed(bike.name, spot_of(race, bike.name)), *dropped)


def set_exhaustion(race: BmxState, bike: Bike, args: Arguments) -> tuple[BmxState, Events]:
    count = int(args["count"]) if "count" in args else bike.exhaustion + int(args["by"])
    if count < 0:
        raise Illegal(
            f"{bike.name} has only {bike.exhaustion}.",
            "too_few_tokens",
            expected=f"tokens {bike.name} 0 for none",
        )
    race = race.with_bike(bike._replace(exhaustion=count))
    race, dropped = _drop_what_no_longer_fits(race, bike.name)
    return race, (events.ExhaustionSet(bike.name, count), *dropped)


def _position_meant(race: BmxState, bike: Bike, args: Arguments) -> int:
    """The position that `place` means. A space without a lap means the one nearest to the bike."""
    if "by" in args:
        return bike.position + int(args["by"])
    settings, space = race.settings, int(args["space"])
    if "lap" in args:
        return (int(args["lap"]) - 1) * settings.lap_length + space
    if not 1 <= space <= settings.lap_length:
        return space
    positions = range(space, settings.distance + 1, settings.lap_length)
    return min(positions, key=lambda position: abs(position - bike.position))


def _drop_what_no_longer_fits(race: BmxState, name: str) -> tuple[BmxState, Events]:
    """Drop a rider's hidden hand or choice, if a correction has made it impossible."""
    bike = race.bike(name)
    draws, keeps = race.draws_and_keeps(bike)
    hand_fits = not bike.hand or (len(bike.hand) == draws and bike.holds(bike.hand))
    if race.phase != "choose" or (hand_fits and len(bike.chosen) in (0, keeps)):
        return race, ()
    race = race.with_bike(bike._replace(hand=bike.hand if hand_fits else (), chosen=()))
    return race, (events.ChoiceDropped(name),) if bike.chosen else ()
