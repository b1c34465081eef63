"""What a tournament needs to know of a game that is a race."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

Racer = TypeVar("Racer")


class RaceLength(NamedTuple):
    """The setting that makes a race longer or shorter, so that a party fits into its time."""

    setting: str
    unit: str
    """What it counts, in the singular."""
    choices: tuple[int, ...] = (2, 1)
    """What a party may be given, from the longest to the shortest."""
    most: int = 20


class Racing(NamedTuple):
    length: RaceLength
    lanes: int
    """The usual field."""
    seconds: Callable[[Any, int], float]
    """Our guess at a heat's length, from the settings and the number of racers."""
    duration: str
    """The figure that counts a heat's turns. The best heats are those with the fewest."""
    feats: Mapping[str, str]
    """Words for having some of a figure, with {} for its amount."""
    party_settings: Mapping[str, object] = {}
    """What a party is not asked about."""


def ranks_of(places: Sequence[tuple[Racer, ...]]) -> dict[Racer, int]:
    """After two who share first place comes the third."""
    return {r: sum(map(len, places[:n])) + 1 for n, place in enumerate(places) for r in place}
