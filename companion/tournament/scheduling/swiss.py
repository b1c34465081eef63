"""One Swiss round: racers with similar scores meet, and rematches are avoided if possible."""

from collections import Counter
from collections.abc import Collection, Sequence

from companion.tournament.scheduling.quality import Lanes, meetings
from companion.tournament.scheduling.remaining import even_lanes

_SEARCH_STEPS = 50_000
_BYES_TRIED = 8

Meetings = Counter[tuple[int, int]]


def usual_rounds(racers: int) -> int:
    """Enough rounds that only one racer can win them all."""
    return max(racers - 1, 1).bit_length()


def pair(
    ranked: Sequence[int], run: Sequence[Lanes], had_byes: Collection[int], lanes: int
) -> tuple[list[Lanes], int | None]:
    """The heats, and who has a bye. With more than two lanes there are short heats instead."""
    met, byes = meetings(run), list[int | None]([None])
    if len(ranked) == 1 or (lanes == 2 and len(ranked) % 2):
        byes = [racer for racer in reversed(ranked) if racer not in had_byes] or [ranked[-1]]
    for bye in byes[:_BYES_TRIED] if lanes == 2 else ():
        if (
            heats := _pair_without_rematches([racer for racer in ranked if racer != bye], met)
        ) is not None:
            return even_lanes(heats, run), bye
    rest = [racer for racer in ranked if racer != byes[0]]
    return even_lanes(_group_with_fewest_rematches(rest, met, lanes), run), byes[0]


def _pair_without_rematches(ranked: list[int], met: Meetings) -> list[Lanes] | None:
    """Pair each racer with the next best whom they have not met, by backtracking. None if stuck."""
    left, made, start = list(ranked), list[tuple[int, int, int]](), 1
    for _ in range(_SEARCH_STEPS):
        if not left:
            return [(one, other) for one, other, _ in made]
        new = (n for n in range(start, len(left)) if not _times(met, left[0], left[n]))
        if (index := next(new, None)) is not None:
            other = left.pop(index)
            made.append((left.pop(0), other, index))
            start = 1
        elif made:
            one, other, index = made.pop()
            left.insert(0, one)
            left.insert(index, other)
            start = index + 1
        else:
            break
    return None


def _group_with_fewest_rematches(ranked: list[int], met: Meetings, lanes: int) -> list[Lanes]:
    heats = []
    while ranked:
        size, heat = -(-len(ranked) // -(-len(ranked) // lanes)), [ranked.pop(0)]
        while len(heat) < size:
            known = [sum(_times(met, one, other) for other in heat) for one in ranked[: 2 * lanes]]
            heat.append(ranked.pop(known.index(min(known))))
        heats.append(tuple(heat))
    return heats


def _times(met: Meetings, one: int, other: int) -> int:
    return met[min(one, other), max(one, other)]
