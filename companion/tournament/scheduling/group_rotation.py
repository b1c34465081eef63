"""Schedules for the few numbers of racers that rotating the whole field cannot mix evenly.

The racers are split into equal groups. A pattern is one heat, and it gives further heats when each
racer in it is replaced by the next one of their group. Each lane gets each group equally often.
"""

from collections import Counter
from itertools import permutations
from math import exp
from random import Random

from companion.tournament.scheduling.quality import Lanes

_STEPS = 30_000
_TEMPERATURE = 0.55
_LARGEST_FIELD = 64


def rotate_in_groups(racers: int, lanes: int, runs: int) -> list[Lanes] | None:
    """Heats in which no pair meets more than once more than another, or None if none are found."""
    counts = [groups for groups in range(2, 7) if racers % groups == 0 and racers <= _LARGEST_FIELD]
    for groups in sorted(counts, key=lambda groups: racers // groups % 2 == 0)[:3]:
        size = racers // groups
        if patterns := _search(size, groups, lanes, runs):
            return [
                tuple(racer - racer % size + (racer + turn) % size for racer in pattern)
                for pattern in patterns
                for turn in range(size)
            ]
    return None


def _search(size: int, groups: int, lanes: int, runs: int) -> list[list[int]] | None:
    """Look for patterns that mix the racers evenly, by simulated annealing."""
    rng, racers = Random(0), range(size * groups)
    kinds = [
        [(a // size * groups + b // size) * size + (a - b) % size for b in racers] for a in racers
    ]
    fewest = runs * lanes * (lanes - 1) // (len(racers) - 1)
    patterns = [
        [(number + lane) % groups * size + lane // groups for lane in range(lanes)]
        for number in range(runs * groups)
    ]
    uses = Counter(kinds[a][b] for pattern in patterns for a, b in permutations(pattern, 2))
    flaw = [max(fewest - n, n - fewest - 1, 0) for n in range(len(patterns) * lanes * lanes)]
    flaws = sum(flaw[uses[kind]] for kind in {kinds[a][b] for a, b in permutations(racers, 2)})

    def seat(pattern: list[int], lane: int, racer: int) -> int:
        """Put the racer into that lane, and return the change in the number of flaws."""
        change, old = 0, pattern[lane]
        for other in pattern:
            if other != old:
                for one, step in ((old, -1), (racer, 1)):
                    for kind in (kinds[one][other], kinds[other][one]):
                        change += flaw[uses[kind] + step] - flaw[uses[kind]]
                        uses[kind] += step
        pattern[lane] = racer
        return change

    for _ in range(_STEPS):
        if not flaws:
            return patterns
        lane, (one, other) = rng.randrange(lanes), rng.sample(patterns, 2)
        old, traded = one[lane], other[lane]
        moves = [(one, old, old - old % size + rng.randrange(size))]
        if rng.random() < 0.3:
            moves = [(one, old, traded), (other, traded, old)]
        if not any(new in pattern for pattern, _, new in moves):
            change = sum(seat(pattern, lane, new) for pattern, _, new in moves)
            if change <= 0 or rng.random() < exp(-change / _TEMPERATURE):
                flaws += change
            else:
                for pattern, before, _ in moves:
                    seat(pattern, lane, before)
    return None
