"""Whole schedules for racers 0 to n - 1, made before any heat has been run."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import permutations
from math import isqrt
from random import Random

from companion.tournament.scheduling.group_rotation import rotate_in_groups
from companion.tournament.scheduling.joining import joined
from companion.tournament.scheduling.ordering import in_fair_order, with_rests
from companion.tournament.scheduling.quality import Lanes, back_to_back

_SEARCH_STEPS = 60_000
_CANDIDATES = 40
_PROMISED_LANES = 4
_RETRIES, _FEW_HEATS = 4, 12
"""In a short schedule, the rest between heats depends on which patterns were found."""

Shift = Callable[[int, int, int], int]
"""Given a racer, a distance and a direction (1 or -1), the racer who is that far away."""


def round_robin(racers: int) -> list[Lanes]:
    """Every pair once, by the circle method. Each racer has lane 1 in about half their heats."""
    circle, odd = racers - 1 + racers % 2, racers + 1 - racers % 2
    heats: list[Lanes] = []
    for turn in range(circle):
        pairs = [(turn, circle)] if circle < racers else []
        pairs += [((turn + k) % circle, (turn - k) % circle) for k in range(1, circle // 2 + 1)]
        heats += [(a, b) if (b - a) % odd <= odd // 2 else (b, a) for a, b in pairs]
    return with_rests(heats)


def every_lane(racers: int, lanes: int, runs: int) -> list[Lanes]:
    """Heats in which every racer gets every lane exactly `runs` times.

    Each run takes one heat as its pattern, and shifts it through the whole field. Two racers then
    meet as often as the distance between their numbers occurs in the patterns. If no patterns use
    all distances about equally with the racers in a circle, they are tried in a grid that wraps
    around, and then in separate groups.
    """
    grids = [1, *(rows for rows in range(2, isqrt(racers) + 1) if racers % rows**2 == 0)]
    found = []
    for rows in grids[: None if lanes <= _PROMISED_LANES else 1]:
        shifted = _on_a_grid(rows, racers // rows)
        found.append((*_patterns(racers, lanes, runs, shifted, 0), shifted))
        if found[-1][0] <= 1:
            break
    spread, patterns, shifted = min(found, key=lambda one: one[0])
    if spread > 1 and lanes < _PROMISED_LANES and (heats := rotate_in_groups(racers, lanes, runs)):
        return joined(in_fair_order(heats))
    best, shifts = list[Lanes](), sorted(range(racers), key=lambda shift: shift % lanes)
    for seed in range(1, _RETRIES + 1):
        heats = in_fair_order(
            [tuple(shifted(r, s, 1) for r in own) for own in patterns for s in shifts]
        )
        best = min(best or heats, heats, key=back_to_back)
        if lanes > _PROMISED_LANES or len(best) > _FEW_HEATS or not back_to_back(best):
            break
        other_spread, others = _patterns(racers, lanes, runs, shifted, seed)
        patterns = others if other_spread <= spread else patterns
    return joined(best)


def _on_a_grid(rows: int, columns: int) -> Shift:
    if rows == 1:
        return lambda racer, by, sign: (racer + sign * by) % columns
    return lambda racer, by, sign: (
        (racer // columns + sign * (by // columns)) % rows * columns + (racer + sign * by) % columns
    )


def _patterns(
    racers: int, lanes: int, runs: int, shifted: Shift, seed: int
) -> tuple[int, list[list[int]]]:
    """Search for even patterns, by moving one racer at a time to a better position.

    Returns the difference between the most and the fewest meetings of a pair, and the patterns.
    """
    rng = Random(seed)
    patterns = [rng.sample(range(racers), lanes) for _ in range(runs)]
    uses = Counter(shifted(a, b, -1) for pattern in patterns for a, b in permutations(pattern, 2))

    def distances(spot: int, others: Sequence[int]) -> list[int]:
        return [
            gap for other in others for gap in (shifted(spot, other, -1), shifted(other, spot, -1))
        ]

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
