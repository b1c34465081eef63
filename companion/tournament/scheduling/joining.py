"""Makes sure that a schedule does not fall apart into sets of racers who never meet."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from companion.tournament.scheduling.ordering import in_fair_order
from companion.tournament.scheduling.quality import Lanes

_ATTEMPTS = 20


def separate_parts(heats: Sequence[Lanes]) -> list[list[int]]:
    """The heats' indexes, in parts that have no racer in common."""
    heats_of = defaultdict[int, list[int]](list)
    for index, heat in enumerate(heats):
        for racer in heat:
            heats_of[racer].append(index)
    parts, seen = [], set[int]()
    for first in range(len(heats)):
        if first not in seen:
            part = [first]
            seen.add(first)
            for index in part:  # The list grows meanwhile.
                linked = {n for racer in heats[index] for n in heats_of.pop(racer, ())} - seen
                seen |= linked
                part += sorted(linked)
            parts.append(part)
    return parts


def joined(heats: Sequence[Lanes]) -> list[Lanes]:
    """The heats, with one racer of each part moved into a heat of the next, in the same lane.

    So everybody keeps their lanes and their number of races. With one race each, nothing helps.
    """
    best, parts, rng = list(heats), separate_parts(heats), Random(0)
    for _ in range(_ATTEMPTS):
        if len(parts) < 2 or len(parts) == len(heats):
            break
        tried, chosen = list(best), [rng.choice(part) for part in parts]
        for index, giver in zip(chosen, chosen[1:] + chosen[:1], strict=True):
            tried[index] = (best[giver][0], *best[index][1:])
        if len(fewer := separate_parts(tried)) < len(parts):
            best, parts = tried, fewer
    return best if best == list(heats) else in_fair_order(best)
