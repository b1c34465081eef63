"""One Swiss round: racers with similar scores meet, and rematches are avoided if possible."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from companion.tournament.scheduling.quality import Lanes, meetings
from companion.tournament.scheduling.remaining import even_lanes

_SEARCH_STEPS = 50_000
_BYES_TRIED = 8
_NOBODY = -1

Meetings = Counter[tuple[int, int]]
Pairs = set[tuple[int, int]]


def usual_rounds(racers: int) -> int:
    """Enough rounds that only one racer can win them all."""
    return max(racers - 1, 1).bit_length()


def pair(
    ranked: Sequence[int],
    run: Sequence[Lanes],
    had_byes: Collection[int],
    lanes: int,
    later_rounds: int = 0,
) -> tuple[list[Lanes], int | None]:
    """The heats, and who has a bye. With more than two lanes there are short heats instead.

    Of the pairings with no rematch, it takes the first that lets the later rounds do without too.
    """
    met, byes = meetings(run), list[int | None]([None])
    if len(ranked) == 1 or (lanes == 2 and len(ranked) % 2):
        byes = [racer for racer in reversed(ranked) if racer not in had_byes] or [ranked[-1]]
    # To sit out counts as meeting one more racer, so that nobody does it twice.
    field = [*ranked, _NOBODY] if len(ranked) % 2 else list(ranked)
    taken = {*met, *((_NOBODY, racer) for racer in had_byes)}
    first, look_ahead = None, _Search()
    for bye in byes[:_BYES_TRIED] if lanes == 2 else ():
        for heats in _Search().pairings([racer for racer in ranked if racer != bye], taken):
            first = first or (heats, bye)
            sitting_out = [] if bye is None else [(_NOBODY, bye)]
            if look_ahead.can_finish(field, taken | _pairs(heats + sitting_out), later_rounds):
                return even_lanes(heats, run), bye
            if not look_ahead.steps_left:
                break
    if first:
        return even_lanes(first[0], run), first[1]
    rest = [racer for racer in ranked if racer != byes[0]]
    return even_lanes(_group_with_fewest_rematches(rest, met, lanes), run), byes[0]


class _Search:
    """Looks for pairings with no rematch, and gives up after a fixed number of steps."""

    def __init__(self) -> None:
        self.steps_left = _SEARCH_STEPS

    def pairings(self, ranked: Sequence[int], taken: Pairs) -> Iterator[list[Lanes]]:
        """Each racer gets the next best whom they have not met. The closest pairing comes first."""
        left, made, start = list(ranked), list[tuple[int, int, int]](), 1
        while self.steps_left:
            self.steps_left -= 1
            if not left:
                yield [(one, other) for one, other, _ in made]
            new = (n for n in range(start, len(left)) if _pair(left[0], left[n]) not in taken)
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
                return

    def can_finish(self, field: Sequence[int], taken: Pairs, rounds: int) -> bool:
        """Whether that many more rounds can be paired with no rematch."""
        rivals = Counter(racer for pair in taken for racer in pair)
        most = max((rivals[racer] for racer in field), default=0)
        # By Dirac's theorem, a round can be paired if everybody is still new to half the field.
        if rounds <= 0 or len(field) - most - rounds >= len(field) / 2:
            return True
        return any(
            self.can_finish(field, taken | _pairs(heats), rounds - 1)
            for heats in self.pairings(field, taken)
        )


def _pair(one: int, other: int) -> tuple[int, int]:
    return min(one, other), max(one, other)


def _pairs(heats: Sequence[Lanes]) -> Pairs:
    return {_pair(*heat) for heat in heats}


def _group_with_fewest_rematches(ranked: list[int], met: Meetings, lanes: int) -> list[Lanes]:
    heats = []
    while ranked:
        size, heat = -(-len(ranked) // -(-len(ranked) // lanes)), [ranked.pop(0)]
        while len(heat) < size:
            known = [sum(met[_pair(one, other)] for other in heat) for one in ranked[: 2 * lanes]]
            heat.append(ranked.pop(known.index(min(known))))
        heats.append(tuple(heat))
    return heats
