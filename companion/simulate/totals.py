"""Means and their confidence intervals, from running sums, so that no game has to be kept."""

from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

_Z = 1.959964
"""How many standard errors a 95% confidence interval reaches to each side."""


class Estimate(NamedTuple):
    """A mean, with the ends of its 95% confidence interval."""

    mean: float
    low: float
    high: float


class Totals:
    """The sum and the sum of squares of each measure, over the games played so far."""

    def __init__(self, measures: int) -> None:
        self.games = 0
        self.sums = [0] * measures
        self.squares = [0] * measures

    def add(self, numbers: Iterable[int]) -> None:
        self.games += 1
        for index, number in zip(range(len(self.sums)), numbers, strict=True):
            self.sums[index] += number
            self.squares[index] += number * number

    def merge(self, other: "Totals") -> None:
        sums = [one + more for one, more in zip(self.sums, other.sums, strict=True)]
        squares = [one + more for one, more in zip(self.squares, other.squares, strict=True)]
        # In one statement, so that Ctrl-C cannot leave half of it done.
        self.__dict__.update(games=self.games + other.games, sums=sums, squares=squares)

    def estimate(self, index: int, *, is_share: bool) -> Estimate:
        """One measure's mean. A share gets Wilson's interval, which is also right near 0 and 1."""
        games, total = self.games, self.sums[index]
        mean = total / games
        if is_share:
            pull = _Z**2 / games
            middle = (mean + pull / 2) / (1 + pull)
            margin = _Z * sqrt(mean * (1 - mean) / games + pull / (4 * games)) / (1 + pull)
            return Estimate(
                mean, max(min(middle - margin, mean), 0), min(max(middle + margin, mean), 1)
            )
        variance = (games * self.squares[index] - total**2) / (games * max(games - 1, 1))
        margin = _Z * sqrt(variance / games)
        return Estimate(mean, max(mean - margin, 0) if mean >= 0 else mean - margin, mean + margin)
