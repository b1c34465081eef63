"""Who is favoured before a race, and the head starts that would change that."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache

import numpy as np

from companion.api import Illegal
from companion.engine.odds import Chances, Fairness, Handicap
from companion.engine.text import counted, listed
from companion.games.speed.analysis import estimate, solver
from companion.games.speed.analysis.chances import duel_of
from companion.games.speed.analysis.solver import SOUND, Values
from companion.games.speed.rules import grid, turns
from companion.games.speed.settings import SpeedSettings
from companion.games.speed.state import SpeedState

HeadStarts = tuple[int, ...]
ChancesWith = Callable[[HeadStarts], tuple[float, ...]]

_TWO_IN_THREE = 2 / 3
_NEAR_ENOUGH = 0.08
"""A head start that misses its aim by more is not offered. That happens in a very short race."""
_LARGEST_QUICK_TABLE = 8_000_000
"""In values. A larger one would take over a second to work out."""
_LONGEST_QUICK_ESTIMATE = 600
_THROWS_TO_SPEND, _LEAST_RACES, _MOST_RACES = 150_000, 600, 10_000
"""For each of the many estimates that a search for head starts needs."""
_EVENING_ROUNDS = 12
_MOST_FAVOURED = 4
"""In a larger field, only an even race is offered, since each offer takes a search."""


@lru_cache(maxsize=16)  # A form asks again after each change, also of a colour.
def fairness(settings: SpeedSettings, people: tuple[str, ...]) -> Fairness:
    """Exact for two cars with best play, where that is quick. Raises `Refused` for a long race."""
    race, _ = grid.start(settings, people)
    if is_exact := is_quickly_solved(race):
        chances_with = _from_the_table(race)
    elif race.goal <= _LONGEST_QUICK_ESTIMATE:
        chances_with = _by_estimates(race)
    else:
        too_long = f"A race of over {_LONGEST_QUICK_ESTIMATE} steps is too long"
        text = f"{too_long} to say at once who is favoured."
        raise Illegal(text, "too_long_for_odds")

    def chances(head_starts: HeadStarts) -> Chances:
        return Chances(dict(zip(race.names, chances_with(head_starts), strict=True)), is_exact)

    now = tuple(car.steps for car in race.cars)
    handicaps = []
    for favoured, head_starts in _handicaps(race, chances_with):
        if head_starts != now:
            steps = dict(zip(race.names, head_starts, strict=True))
            handicaps.append(
                Handicap(favoured, "head_start", steps, _in_words(steps), chances(head_starts))
            )
    return Fairness(chances(now), tuple(handicaps))


def is_quickly_solved(race: SpeedState) -> bool:
    return len(race.cars) == 2 and duel_of(race).table_size(race.goal) <= _LARGEST_QUICK_TABLE


def _from_the_table(race: SpeedState) -> ChancesWith:
    """One table holds the race for every pair of head starts."""
    rows = solver.rows(duel_of(race), race.goal)
    table: Values = np.array([row.values[SOUND, -1, SOUND, -1].copy() for row in rows])

    def chances_with(head_starts: HeadStarts) -> tuple[float, ...]:
        inner = table.item(-1 - head_starts[0], -1 - head_starts[1])
        return inner, 1 - inner

    return chances_with


def _by_estimates(race: SpeedState) -> ChancesWith:
    races = min(max(_THROWS_TO_SPEND // estimate.likely_throws(race), _LEAST_RACES), _MOST_RACES)

    @cache
    def chances_with(head_starts: HeadStarts) -> tuple[float, ...]:
        cars = (
            car._replace(steps=steps) for car, steps in zip(race.cars, head_starts, strict=True)
        )
        placed = race._replace(cars=tuple(cars))
        placed = placed.at_start_of_turn(1, turns.order_for_a_turn(placed))
        return tuple(estimate.shares(placed, races).values())

    return chances_with


def _handicaps(race: SpeedState, chances_with: ChancesWith) -> Iterator[tuple[str, HeadStarts]]:
    """The head starts for an even race, and those that give each person two heats in three."""
    share, level = 1 / len(race.cars), (0,) * len(race.cars)
    if len(race.cars) == 2:
        even = _for_a_chance(race, chances_with, level, 0, share)
    else:
        even = _evened_out(race, chances_with)
    if _unevenness(chances_with(even)) <= _NEAR_ENOUGH:
        yield "", even
    for lane, car in enumerate(race.cars):
        if not car.is_bot and len(race.cars) <= _MOST_FAVOURED:
            head_starts = _for_a_chance(race, chances_with, even, lane, _TWO_IN_THREE)
            if abs(chances_with(head_starts)[lane] - _TWO_IN_THREE) <= _NEAR_ENOUGH:
                yield car.name, head_starts


def _for_a_chance(
    race: SpeedState, chances_with: ChancesWith, others: HeadStarts, lane: int, wanted: float
) -> HeadStarts:
    """Move one car on or back from `others` until its chance is nearest to the one wanted."""

    def with_car_at(steps: int) -> HeadStarts:
        return _from_the_line((*others[:lane], steps, *others[lane + 1 :]))

    rivals = (*others[:lane], *others[lane + 1 :])
    low, high = max(rivals) - race.goal + 1, min(rivals) + race.goal - 1
    while high - low > 1:
        middle = (low + high) // 2
        is_enough = chances_with(with_car_at(middle))[lane] >= wanted
        low, high = (low, middle) if is_enough else (middle, high)
    ends = map(with_car_at, (low, high))
    return min(ends, key=lambda head_starts: abs(chances_with(head_starts)[lane] - wanted))


def _evened_out(race: SpeedState, chances_with: ChancesWith) -> HeadStarts:
    """Move each car on by how far it falls short of its share, again and again."""
    wanted, share = np.zeros(len(race.cars)), 1 / len(race.cars)
    tried = [(0,) * len(race.cars)]
    for number in range(_EVENING_ROUNDS):
        shortfalls = np.log(share / np.maximum(chances_with(tried[-1]), share / 20))
        # Luck spreads the cars by about the root of the distance. Later rounds move them less.
        wanted += shortfalls * race.goal**0.5 * 0.8 * 0.9**number
        wanted = np.minimum(wanted - wanted.min(), race.goal - 1)
        tried.append(tuple(map(round, wanted.tolist())))
    return min(tried, key=lambda head_starts: _unevenness(chances_with(head_starts)))


def _unevenness(chances: tuple[float, ...]) -> float:
    return max(abs(chance - 1 / len(chances)) for chance in chances)


def _from_the_line(head_starts: HeadStarts) -> HeadStarts:
    """The same gaps, with the last car on the line."""
    return tuple(steps - min(head_starts) for steps in head_starts)


def _in_words(head_starts: dict[str, int]) -> str:
    ahead = [(name, steps) for name, steps in head_starts.items() if steps]
    if not ahead:
        return "Nobody has a head start"
    (name, steps), *others = ahead
    first = f"{name} starts {counted(steps, 'step')} ahead"
    return listed([first, *(f"{name} {steps}" for name, steps in others)])
