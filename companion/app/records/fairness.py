"""Whether the dice of each source look fair."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from math import erfc, exp, gamma, sqrt
from typing import Any, Literal, NamedTuple

from companion.store.rows import SOFTWARE

ENOUGH_A_FACE = 20
"""With fewer of the rarest face expected, a fair-looking count says next to nothing."""
_TESTABLE_A_FACE = 5
_SUSPICIOUS, _DAMNING = 0.01, 0.0001


class FaceCounts(NamedTuple):
    source: str
    sides: tuple[str, ...]
    """What each side shows. Symbols may repeat."""
    counts: Mapping[str, int]

    @property
    def dice(self) -> int:
        return sum(self.counts.values())

    @property
    def expected(self) -> dict[str, float]:
        return {face: self.dice * n / len(self.sides) for face, n in Counter(self.sides).items()}

    @property
    def p_value(self) -> float:
        """Pearson's chi-squared: how often fair dice would be at least this uneven."""
        half = sum((self.counts[f] - e) ** 2 / e for f, e in self.expected.items()) / 2
        freedom = len(self.expected) - 1
        powers = [step + freedom % 2 / 2 for step in range(freedom // 2)]
        series = exp(-half) * sum(half**power / gamma(power + 1) for power in powers)
        return float(min(series + erfc(sqrt(half)) * (freedom % 2), 1.0))

    @property
    def verdict(self) -> Literal["too few", "fair", "uneven"]:
        rarest = min(self.expected.values())
        if rarest >= ENOUGH_A_FACE:
            return "uneven" if self.p_value < _SUSPICIOUS else "fair"
        return "uneven" if rarest >= _TESTABLE_A_FACE and self.p_value < _DAMNING else "too few"


def tallies(moves: Iterable[Mapping[str, Any]]) -> list[FaceCounts]:
    """From stored moves. The software's come last."""
    counts = defaultdict[tuple[str, tuple[str, ...]], Counter[str]](Counter)
    for move in moves:
        if (prompt := move["prompt"]) and prompt["kind"] == "dice":
            sides = tuple(prompt.get("faces") or map(str, range(1, prompt["sides"] + 1)))
            counts[move["source"], sides].update(sides[side - 1] for side in move["move"]["value"])
    found = (FaceCounts(*key, count) for key, count in counts.items())
    return sorted(found, key=lambda tally: (tally.source == SOFTWARE.source, -tally.dice))
