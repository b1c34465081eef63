"""Finding the ties for a medal or for the final, and the heats that settle them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from companion.tournament.changes import Heat, Planned, RaceOff, RaceOffFor, Slot, Ties
from companion.tournament.ranking import Ranking, places_in_final
from companion.tournament.state import Tournament

_MEDALS = (1, 2, 3)
_Tie = tuple[tuple[int, ...], tuple[int, ...]]
"""The racers, and the places among them that have to be separated from the next."""


def plan_race_offs(now: Tournament, purpose: RaceOffFor) -> Planned | None:
    """A race-off that has begun stays for as long as its racers are tied without it."""
    existing = [one for one in now.race_offs if one.purpose == purpose]
    if not (existing or _cuts(now, purpose)):
        return None
    others = [one for one in now.race_offs if one.purpose != purpose]
    kept, wanted = list[RaceOff](), list[_Tie]()
    if _is_due(now, purpose):
        for one in existing:
            if any(now.lineups[n].run for n in one.heats) and _is_tied(now, one, others + kept):
                kept.append(one)
        wanted = _ties(now, purpose, others + kept)
    kept += [one for one in existing if (one.racers, one.cuts) in wanted and one not in kept]
    removed = tuple(number for one in existing if one not in kept for number in one.heats)
    builder = _RaceOffBuilder(now.rules.lanes, now.free_numbers(removed))
    drawn = [(one.racers, one.cuts) for one in kept]
    kept += [builder.race_off(purpose, *tie) for tie in wanted if tie not in drawn]
    return Planned(tuple(builder.heats), removed, race_offs=(*others, *kept))


@lru_cache(maxsize=1)
def race_off_on_offer(tournament: Tournament) -> tuple[Ties, list[tuple[int, ...]]] | None:
    """The rule under which a tie would be raced off now, and the racers of each such tie."""
    if tournament.rules.ties == "race if level" or not _is_due(tournament, "final"):
        return None
    rules: list[Ties] = ["race if shared"]
    # Without the tie-breaks others might reach the final, so that is only for before it.
    if not any(lineup.run for lineup in tournament.stage(final=True)):
        rules.append("race if level")
    for rule in rules:
        tried = tournament.after([replace(tournament.rules, ties=rule)])
        purposes: tuple[RaceOffFor, ...] = ("final", "medal")
        for purpose in purposes:
            if _is_due(tried, purpose) and (ties := _ties(tried, purpose, tried.race_offs)):
                return rule, [racers for racers, _ in ties]
    return None


def _cuts(now: Tournament, purpose: RaceOffFor) -> tuple[int, ...]:
    """The places that must not be shared with the next."""
    rules = now.rules
    if rules.ties == "share":
        return (3,) if purpose == "medal" and rules.third_place else ()
    if purpose == "medal":
        return _MEDALS
    is_settled = rules.picked or any(lineup.run for lineup in now.stage(final=True))
    return (places_in_final(now),) if rules.final and not is_settled else ()


def _is_due(now: Tournament, purpose: RaceOffFor) -> bool:
    """Whether all that comes before such a race-off is over."""
    before = now.stage(final=False)
    if purpose == "medal":
        before += now.stage(final=True) + now.race_off_heats("final")
    return any(lineup.run for lineup in before) and not any(one.is_open for one in before)


def _levels(
    now: Tournament, purpose: RaceOffFor, settled: Sequence[RaceOff]
) -> list[list[set[int]]]:
    """For each field that is ranked by itself: its tied racers who are still there, best first."""
    ranking = Ranking(now, settled)
    fields = ranking.before_the_final() if purpose == "final" else [list(ranking.overall())]
    return [[set(level) - now.withdrawn.keys() for level, _ in levels] for levels in fields]


def _is_tied(now: Tournament, race_off: RaceOff, settled: Sequence[RaceOff]) -> bool:
    racers = set(race_off.racers) - now.withdrawn.keys()
    fields = _levels(now, race_off.purpose, settled)
    return not racers or any(racers in levels for levels in fields)


def _ties(now: Tournament, purpose: RaceOffFor, settled: Sequence[RaceOff]) -> list[_Tie]:
    """The ties that are left after the race-offs in `settled`, and are not being raced off."""
    own = (one for one in settled if one.purpose == purpose)
    under_way = [one for one in own if any(now.lineups[n].is_open for n in one.heats)]
    busy, seeds, ties = {racer for one in under_way for racer in one.racers}, now.seeded, []
    for levels in _levels(now, purpose, settled):
        ahead = 0
        for level in levels:
            cuts = tuple(c - ahead for c in _cuts(now, purpose) if ahead < c < ahead + len(level))
            if cuts and busy.isdisjoint(level):
                ties.append((tuple(racer for racer in seeds if racer in level), cuts))
            ahead += len(level)
    return ties[::-1]  # The race for first place comes last.


class _RaceOffBuilder:
    """Collects the heats of race-offs, and numbers them."""

    def __init__(self, lanes: int, numbers: Iterator[int]) -> None:
        self.heats: list[Heat] = []
        self._lanes = lanes
        self._numbers = numbers

    def race_off(
        self, purpose: RaceOffFor, racers: tuple[int, ...], cuts: tuple[int, ...]
    ) -> RaceOff:
        first = len(self.heats)
        places = self._separate(list(racers), cuts)
        numbers = tuple(heat.number for heat in self.heats[first:])
        return RaceOff(purpose, racers, cuts, numbers, tuple(places))

    def _separate(self, slots: list[Slot], cuts: Sequence[int]) -> list[tuple[Slot, ...]]:
        """Race until no place in `cuts` is shared with the next. Returns the places."""
        if not cuts:
            return [tuple(slots)]
        if len(slots) <= self._lanes:
            number, ends = self._heat(slots, cuts), (*cuts, len(slots))
            starts = zip((0, *cuts), ends, strict=True)
            return [tuple((number, place) for place in range(a, b)) for a, b in starts]
        # With two lanes and an odd number, the first of them waits for this round.
        waiting = slots[: len(slots) % 2] if self._lanes == 2 else []
        racing, upper, lower = slots[len(waiting) :], list[Slot](), list[Slot]()
        count = -(-len(racing) // self._lanes)
        for own in (racing[first::count] for first in range(count)):
            number, half = self._heat(own, [len(own) // 2]), len(own) // 2
            upper += [(number, place) for place in range(half)]
            lower += [(number, place) for place in range(half, len(own))]
        # Whoever waited joins those who race on, so that nobody gets a place without a race.
        (upper if cuts[0] <= len(upper) else lower).extend(waiting)
        below = self._separate(lower, [cut - len(upper) for cut in cuts if cut > len(upper)])
        return self._separate(upper, [cut for cut in cuts if cut < len(upper)]) + below

    def _heat(self, slots: Sequence[Slot], cuts: Sequence[int]) -> int:
        self.heats.append(Heat(next(self._numbers), tuple(slots), "race-off", cuts=tuple(cuts)))
        return self.heats[-1].number
