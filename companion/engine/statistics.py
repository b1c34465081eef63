"""Which of a game's figures `stats` shows, and how they add up over many games."""

from collections.abc import Callable, Iterable
from typing import NamedTuple


class Statistic(NamedTuple):
    """One column of a table of statistics: a figure, and how it is combined over many games."""

    key: str
    heading: str
    combine: Callable[[Iterable[int]], int] = sum
    share_of: str = ""
    """The key of another figure. If given, this one is also shown as a percentage of it."""


class Section(NamedTuple):
    """One table of statistics."""

    title: str
    columns: tuple[Statistic, ...]
    groups: tuple[str, ...] = ()
    """If given, each player has a line for each group, from the figures called `<group>_<key>`."""
