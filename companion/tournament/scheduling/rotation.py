"""Fresh schedules for racers 0 to n - 1."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import permutations
from math import isqrt
from random import Random

from companion.tournament.scheduling.ordering import in_turns, rested
from companion.tournament.scheduling.quality import Lanes, back_to_back
from companion.tournament.scheduling.rings import on_several_rings

_SEARCH_STEPS = 60_000
_CANDIDATES = 40
_PROMISED_LANES = 4
_RETRIES, _FEW_HEATS = 4, 12
"""In a short schedule, the rest between heats depends on which patterns were found."""

Plus = Callable[[int, int, int], int]
"""The first racer, moved on by the second, forwards for 1 and backwards for -1."""


def round_robin(racers: int) -> list[Lanes]:
    """By the circle method. Each has the inner lane against the half of the field that follows."""
    ring, odd = racers - 1 + racers % 2, racers + 1 - racers % 2
    heats: list[Lanes] = []
    for turn in range(ring):
        pairs = [(turn, ring)] * (ring < racers)
        pairs += [((turn + k) % ring, (turn - k) % ring) for k in range(1, ring // 2 + 1)]
        heats += [(a, b) if (b - a) % odd <= odd // 2 else (b, a) for a, b in pairs]
    return rested(heats)


def every_lane(racers: int, lanes: int, runs: int) -> list[Lanes]:
    """A run is one pattern of racers, shifted through the whole field, so lanes are exactly even.

    Two racers then meet as often as their distance occurs in the patterns. Where no patterns on
    one ring use all distances equally, within one, some on a grid of two rings may.
    """
    grids = [1, *(rows for rows in range(2, isqrt(racers) + 1) if racers % rows**2 == 0)]
    found = []
    for rows in grids[: None if lanes <= _PROMISED_LANES else 1]:
        plus = _on_a_grid(rows, racers // rows)
        found.append((*_patterns(racers, lanes, runs, plus, 0), plus))
        if found[-1][0] <= 1:
            break
    spread, patterns, plus = min(found, key=lambda one: one[0])
    if spread > 1 and lanes < _PROMISED_LANES and (heats := on_several_rings(racers, lanes, runs)):
        return in_turns(heats)
    best, shifts = list[Lanes](), sorted(range(racers), key=lambda shift: shift % lanes)
    for seed in range(1, _RETRIES + 1):
        heats = in_turns([tuple(plus(r, s, 1) for r in own) for own in patterns for s in shifts])
        best = min(best or heats, heats, key=back_to_back)
        if lanes > _PROMISED_LANES or len(best) > _FEW_HEATS or not back_to_back(best):
            break
        other_spread, others = _patterns(racers, lanes, runs, plus, seed)
        patterns = others if other_spread <= spread else patterns
    return best


def _on_a_grid(rows: int, columns: int) -> Plus:
    if rows == 1:
        return lambda racer, by, sign: (racer + sign * by) % columns
    return lambda racer, by, sign: (
        (racer // columns + sign * (by // columns)) % rows * columns + (racer + sign * by) % columns
    )


def _patterns(
    racers: int, lanes: int, runs: int, plus: Plus, seed: int
) -> tuple[int, list[list[int]]]:
    """The spread of the meetings, and the patterns. One racer at a time moves to a better spot."""
    rng = Random(seed)
    patterns = [rng.sample(range(racers), lanes) for _ in range(runs)]
    uses = Counter(plus(a, b, -1) for pattern in patterns for a, b in permutations(pattern, 2))

    def distances(spot: int, others: Sequence[int]) -> list[int]:
        return [gap for other in others for gap in (plus(spot, other, -1), plus(other, spot, -1))]

    def crowding(gaps: list[int]) -> int:
        return sum(uses[gap] + gaps[:index].count(gap) for index, gap in enumerate(gaps))

    best: tuple[int, list[list[int]]] | None = None
    for step in range(
        _SEARCH_STEPS // min(racers, _CANDIDATES) // (1 if lanes <= _PROMISED_LANES else lanes)
    ):
        counts = [uses[gap] for gap in range(1, racers)]
        if best is None or max(counts) - min(counts) < best[0]:
            best = max(counts) - min(counts), [list(pattern) for pattern in patterns]
        if best[0] <= 1:
            break
        pattern = patterns[step % runs]
        uses.subtract(distances(pattern.pop(rng.randrange(lanes)), pattern))
        tried = rng.sample(range(racers), min(racers, _CANDIDATES))
        spots = [spot for spot in tried if spot not in pattern][: 1 if rng.random() < 0.1 else None]
        spot = min(spots, key=lambda spot: crowding(distances(spot, pattern)))
        uses.update(distances(spot, pattern))
        pattern.append(spot)
    assert best is not None
    return best
