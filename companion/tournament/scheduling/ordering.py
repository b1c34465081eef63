"""An order of heats in which racers rest between them, and take their turns evenly."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from companion.tournament.scheduling.quality import Lanes

_WINDOW = 60
_TIRED = 1 << 32
"""What it costs that a racer has just raced. That is more than any number of races so far."""
_REPAIR_STEPS = 40_000


def in_fair_order(heats: Sequence[Lanes], after: Lanes = ()) -> list[Lanes]:
    """Reorder heats, so that racers who have rested and have raced least go next.

    `after` is the heat that was run just before these.
    """
    # The window holds the next few heats by their index. Each costs what its racers cost together.
    window, heats_of = dict[int, int](), defaultdict[int, set[int]](set)
    cost_of, ordered = Counter(dict.fromkeys(after, _TIRED)), [after]

    def admit(index: int) -> None:
        window[index] = sum(map(cost_of.__getitem__, heats[index]))
        for racer in heats[index]:
            heats_of[racer].add(index)

    def add_cost(racer: int, more: int) -> None:
        cost_of[racer] += more
        for index in heats_of[racer]:
            window[index] += more

    for index in range(min(_WINDOW, len(heats))):
        admit(index)
    for coming in range(_WINDOW, _WINDOW + len(heats)):
        chosen = min(window, key=window.__getitem__)
        for racer in ordered[-1]:
            add_cost(racer, -_TIRED)
        for racer in heats[chosen]:
            heats_of[racer].remove(chosen)
            add_cost(racer, _TIRED + 1)
        del window[chosen]
        ordered.append(heats[chosen])
        if coming < len(heats):
            admit(coming)
    return with_rests(ordered[1:], after)


def with_rests(heats: Sequence[Lanes], after: Lanes = ()) -> list[Lanes]:
    """Reorder heats so that few racers have two in a row, by reversing parts of the order."""
    order, rng, work = [after, *heats, ()], Random(0), 0

    def shared(one: int, other: int) -> int:
        return len(set(order[one]).intersection(order[other]))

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
