"""What a tournament needs to know of a game that is a race."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

Racer = TypeVar("Racer")

TIE = "="


class RaceLength(NamedTuple):
    """The setting that makes a race longer or shorter, so that a party fits into its time."""

    setting: str
    unit: str
    """What it counts, in the singular."""
    choices: tuple[int, ...] = (2, 1)
    """What a party may be given, from the longest to the shortest."""
    most: int = 20


class Racing(NamedTuple):
    """How a tournament runs heats of a game."""

    lanes: int = 2
    """The usual number of racers in a heat."""
    length: RaceLength | None = None
    seconds: Callable[[Any, int], float] = lambda settings, racers: 90 * racers
    """Our guess at a heat's length, from the settings and the number of racers."""
    duration: str = ""
    """The name of the figure that counts a heat's turns. The best heats have the fewest."""
    feats: Mapping[str, str] = {}
    """A sentence of praise for each figure that deserves one, with {} for its amount."""
    party_settings: Mapping[str, object] = {}
    """Settings that are fixed at a party, so that nobody is asked about them."""


def ranks_of(places: Sequence[tuple[Racer, ...]]) -> dict[Racer, int]:
    """Each racer's rank, from 1. After two who share first place comes the third."""
    return {r: sum(map(len, places[:n])) + 1 for n, place in enumerate(places) for r in place}


def typed_places(words: Sequence[str]) -> list[list[str]]:
    """The words of a finishing order, by place. Those with = between them share a place."""
    places: list[list[str]] = []
    for before, word in pairwise(("", *words)):
        if word == TIE:
            continue
        if before == TIE and places:
            places[-1].append(word)
        else:
            places.append([word])
    return places
