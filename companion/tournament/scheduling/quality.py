"""How fair a schedule is. Here a heat is just its racers, by lane."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from math import comb
from typing import NamedTuple

Lanes = tuple[int, ...]


class Quality(NamedTuple):
    races: tuple[int, int]
    """The fewest and the most that a racer has."""
    lane_spread: int
    """The most by which one racer's turns in two lanes differ."""
    meetings: tuple[int, int]
    """The fewest and the most times that two racers meet."""
    back_to_back: int


def meetings(heats: Iterable[Lanes]) -> Counter[tuple[int, int]]:
    return Counter(pair for heat in heats for pair in combinations(sorted(heat), 2))


def back_to_back(heats: Iterable[Lanes]) -> int:
    return sum(len(set(one).intersection(other)) for one, other in pairwise(heats))


def quality(heats: Sequence[Lanes], racers: Sequence[int]) -> Quality:
    width, present = max(map(len, heats), default=1), set(racers)
    turns = Counter(turn for heat in heats for turn in enumerate(heat))
    by_racer = [[turns[lane, racer] for lane in range(width)] for racer in racers] or [[0]]
    met = [times for pair, times in meetings(heats).items() if present.issuperset(pair)]
    met += [0] * (len(met) < comb(len(racers), 2) or not met)
    return Quality(
        (min(map(sum, by_racer)), max(map(sum, by_racer))),
        max(max(own) - min(own) for own in by_racer),
        (min(met), max(met)),
        back_to_back(heats),
    )
