"""The start of a race: its cars, with the house rules of each."""

from itertools import chain, count, islice

from companion.api import BadSetting, Event
from companion.engine.game import Events
from companion.engine.text import counted, visible
from companion.games.speed import events
from companion.games.speed.rules.turns import order_for_a_turn
from companion.games.speed.settings import MOST_CARS, USUAL_DICE, USUAL_NITROS, SpeedSettings
from companion.games.speed.state import Car, SpeedState


def start(settings: SpeedSettings, people: tuple[str, ...]) -> tuple[SpeedState, Events]:
    names = people + bots(settings, people)
    if not 2 <= len(names) <= MOST_CARS:
        problem = f"cannot be {settings.bots} with {counted(len(people), 'driver')}"
        raise BadSetting("bots", problem, f"a heat has 2 to {MOST_CARS} cars in all")
    own = (settings.numbers_for(key, names) for key in ("dice", "nitros", "head_start"))
    cars = tuple(
        Car(steps, 0, name, dice, nitros=nitros, is_bot=name not in people, head_start=steps)
        for name, dice, nitros, steps in zip(names, *own, strict=True)
    )
    if (farthest := max(car.steps for car in cars)) >= settings.goal:
        problem = f"cannot be {farthest:,} in a race of {counted(settings.distance, 'step')}"
        raise BadSetting("head_start", problem, f"use {settings.goal - 1:,} at most")
    race = SpeedState(cars, (), None, (), 1, 0, settings, names, settings.goal)
    return race.at_start_of_turn(1, order_for_a_turn(race)), _opening(race)


def bots(settings: SpeedSettings, names: tuple[str, ...]) -> tuple[str, ...]:
    """The bots' names, none of which is also a player's."""
    if not settings.bots:
        return ()
    taken = set(map(visible, names))
    numbered = (f"Bot {number}" for number in count(1))
    offered = chain(["Bot"] if settings.bots == 1 else [], numbered)
    return tuple(islice((name for name in offered if visible(name) not in taken), settings.bots))


def _opening(race: SpeedState) -> Events:
    happened: list[Event] = [events.HeatStarted(race.names)]
    by_kind: dict[tuple[int, int], list[str]] = {}
    for car in race.cars:
        by_kind.setdefault((car.dice, car.nitros), []).append(car.name)
        if car.head_start:
            happened.append(events.HeadStart(car.name, car.head_start, race.settings.lap_length))
    for (dice, nitros), names in by_kind.items():
        if (dice, nitros) != (USUAL_DICE, USUAL_NITROS):
            happened.append(events.Equipped(tuple(names), dice, nitros))
    return (*happened, events.PitsOpen()) if race.settings.pit else tuple(happened)
