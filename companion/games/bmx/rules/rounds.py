"""A round of a full race: choose, move, weather, slipstream, exhaustion."""

from companion.api import Event
from companion.engine.game import Events
from companion.games.bmx import events
from companion.games.bmx.rules.movement import ride, slipstream
from companion.games.bmx.state import Bike, BmxState


def carry_on(race: BmxState) -> tuple[BmxState, Events]:
    """Play on until a token, a die or the weather is needed, or the race is over."""
    happened: list[Event] = []
    while True:
        settings, has_winner = race.settings, any(map(race.has_crossed, race.bikes))
        if has_winner and (settings.finish == "first_across" or not race.to_move):
            finished = events.Finished(race.ranking[0].name)
            return race._replace(phase="over", to_move=()), (*happened, finished)
        if race.phase == "choose" and not race.to_choose:
            race = _reveal(race)
        elif race.phase == "move" and not race.to_move:
            race = race._replace(phase="weather")
        elif race.phase == "move" and not race.bike(race.to_move[0]).is_bot:
            race, moved = ride(race, race.to_move[0])
            happened.append(moved)
        elif race.phase == "weather" and settings.slipstream != "weather":
            race, ending = end_round(race, int(settings.slipstream))
            happened += ending
        else:
            return race, tuple(happened)


def end_round(race: BmxState, reach: int) -> tuple[BmxState, Events]:
    """Apply slipstream (B11) and exhaustion (B12), and begin the next round."""
    race, pulled = slipstream(race, reach)
    exposed = [bike for bike in race.ranking if not race.bikes_at(bike.position + 1)]
    for bike in exposed:
        race = race.with_bike(tired(bike))
    exhausted = events.Exhausted(
        people=tuple(bike.name for bike in exposed if not bike.is_bot),
        bots=tuple(bike.name for bike in exposed if bike.is_bot),
        real_bags=race.settings.bags == "real",
    )
    return race._replace(phase="choose", round=race.round + 1), (*pulled, exhausted)


def tired(bike: Bike) -> Bike:
    return bike._replace(exhaustion=bike.exhaustion + 1, exhaustion_taken=bike.exhaustion_taken + 1)


def _reveal(race: BmxState) -> BmxState:
    """Show the chosen tokens, and set the order of moving (B5, B7).

    Bags change only now, so that nothing gives a hidden choice away.
    """
    order = tuple(bike.name for bike in race.ranking)
    return race._replace(bikes=tuple(map(_spend, race.bikes)), phase="move", to_move=order)


def _spend(bike: Bike) -> Bike:
    """Take the chosen tokens out of a rider's bag.

    A 1 uses up an exhaustion token if there is one. A token that is not in the bag removes nothing.
    """
    exhaustion, left = bike.exhaustion, list(bike.speed_tokens)
    for token in bike.chosen:
        if token == 1 and exhaustion:
            exhaustion -= 1
        elif token in left:
            left.remove(token)
    return bike._replace(exhaustion=exhaustion, speed_tokens=tuple(left), hand=())
