"""How fair a schedule is. Here a heat is just its racers, by lane."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from math import comb
from typing import NamedTuple

Lanes = tuple[int, ...]


class Quality(NamedTuple):
    """Measures of how fair a schedule is."""

    races: tuple[int, int]
    """The fewest and the most races that a racer has."""
    lane_spread: int
    """The largest difference between how often one racer gets two lanes."""
    meetings: tuple[int, int]
    """The fewest and the most times that two racers meet."""
    back_to_back: int
    """How often a racer has two heats in a row."""


def meetings(heats: Iterable[Lanes]) -> Counter[tuple[int, int]]:
    """How often each pair of racers meets. The lower id comes first."""
    return Counter(pair for heat in heats for pair in combinations(sorted(heat), 2))


def back_to_back(heats: Iterable[Lanes]) -> int:
    return sum(len(set(one).intersection(other)) for one, other in pairwise(heats))


def quality(heats: Sequence[Lanes], racers: Sequence[int], guests: Sequence[Lanes] = ()) -> Quality:
    """`guests` has those who race for fun in each heat. That is none of their races."""
    width, present = max(map(len, heats), default=1), set(racers)
    turns = Counter(turn for heat in heats for turn in enumerate(heat))
    for heat, own in zip(heats, guests, strict=False):
        turns.subtract((heat.index(guest), guest) for guest in own if guest in heat)
    by_racer = [[turns[lane, racer] for lane in range(width)] for racer in racers] or [[0]]
    met = [times for pair, times in meetings(heats).items() if present.issuperset(pair)]
    if not met or len(met) < comb(len(racers), 2):  # Some pair never meets.
        met.append(0)
    return Quality(
        (min(map(sum, by_racer)), max(map(sum, by_racer))),
        max(max(own) - min(own) for own in by_racer),
        (min(met), max(met)),
        back_to_back(heats),
    )
