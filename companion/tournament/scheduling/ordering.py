"""An order of heats in which racers rest between them, and take their turns evenly."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from random import Random

from companion.tournament.scheduling.quality import Lanes

_WINDOW = 60
_REPAIR_STEPS = 40_000


def in_fair_order(heats: Sequence[Lanes], after: Lanes = ()) -> list[Lanes]:
    """Reorder heats, so that racers who have rested and have raced least go next.

    `after` is the heat that was run just before these.
    """
    coming, races, ordered = iter(heats), Counter[int](), [after]
    window = list(islice(coming, _WINDOW))
    while window:
        tired = set(ordered[-1])
        costs = [(len(tired.intersection(h)), sum(map(races.__getitem__, h))) for h in window]
        ordered.append(window.pop(costs.index(min(costs))))
        races.update(ordered[-1])
        window += islice(coming, 1)
    return with_rests(ordered[1:], after)


def with_rests(heats: Sequence[Lanes], after: Lanes = ()) -> list[Lanes]:
    """Reorder heats so that few racers have two in a row, by reversing parts of the order."""
    order, rng, work = [after, *heats, ()], Random(0), 0
    masks = {heat: sum(1 << racer for racer in heat) for heat in order}

    def shared(one: int, other: int) -> int:
        return (masks[order[one]] & masks[order[other]]).bit_count()

    gaps = range(len(order) - 1)
    best: tuple[int, list[Lanes]] | None = None
    while True:
        bad = [gap for gap in gaps for _ in range(shared(gap, gap + 1))]
        if best is None or len(bad) < best[0]:
            best = len(bad), order[1:-1]
        work += 2 * len(order) + 100
        if not bad or work > _REPAIR_STEPS or len(heats) < 2:
            return best[1]
        gap = rng.choice(bad)
        changes = [
            (shared(gap, far) + shared(gap + 1, far + 1) - shared(far, far + 1), rng.random(), far)
            for far in gaps
            if abs(far - gap) > 1
        ]
        change, _, far = min(changes, default=(0, 0, gap))
        if change > shared(gap, gap + 1):
            far = rng.choice(gaps)  # No reversal helps, so try a random one.
        left, right = sorted((gap, far))
        order[left + 1 : right + 1] = order[right:left:-1]
