"""Which of a game's figures `stats` shows, and how they add up over many games."""

from collections.abc import Callable, Iterable
from typing import NamedTuple


class Statistic(NamedTuple):
    key: str
    heading: str
    combine: Callable[[Iterable[int]], int] = sum
    share_of: str = ""
    """The key of a figure that it is shown as a percentage of, too."""


class Section(NamedTuple):
    title: str
    columns: tuple[Statistic, ...]
    groups: tuple[str, ...] = ()
    """Each is a line for every player, read from the figures called `<group>_<key>`."""
