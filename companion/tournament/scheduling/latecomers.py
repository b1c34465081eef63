"""Fits latecomers into a knockout that has been drawn, with an extra heat for each."""

import heapq
from collections.abc import Collection, Sequence

from companion.engine.errors import Illegal
from companion.tournament.changes import Heat, Slot, Stage
from companion.tournament.scheduling.brackets import series
from companion.tournament.state import Tournament

_JUST_BEFORE = 1 / 1024
"""The part of a round by which an extra heat comes before the heat that its winner goes on to."""

_Opening = tuple[bool, bool, float, int, int]
"""A slot that can be raced for: whether its heat is due soon, whether it waits for a heat, its
round, its lane and its heat's number. The signs are such that the slot to take next is lowest."""


def play_in(
    tournament: Tournament, racers: Sequence[int], due_soon: Collection[int] = ()
) -> list[Heat]:
    """The new and changed heats. Each latecomer races for a bye's slot, or else the earliest.

    The heats that are `due_soon` are changed only if no other will do.
    """
    bracket, heats = _OpenBracket(tournament, due_soon), list[Heat]()
    for racer in racers:
        extra, changed = bracket.challenge(racer, "main")
        heats += extra + changed
        if tournament.rules.format == "double":
            extra, changed = bracket.challenge((extra[-1].number, 1), "losers")
            heats += extra + changed
    return heats


class _OpenBracket:
    """A bracket as latecomers change it, with the slots that they can race for in each stage."""

    def __init__(self, tournament: Tournament, due_soon: Collection[int]) -> None:
        self._tournament = tournament
        self._due_soon = set(due_soon)
        self._lineups = dict(tournament.lineups)
        self._numbers = tournament.free_numbers()
        self._openings: dict[Stage, list[_Opening]] = {"main": [], "losers": []}
        for lineup in tournament.stage(final=False):
            for lane in range(len(lineup.heat.slots)):
                self._offer(lineup.heat, lane)

    def challenge(self, newcomer: Slot, stage: Stage) -> tuple[list[Heat], list[Heat]]:
        """An extra series for one slot of the bracket, and the one that its winner goes on to.

        Most series are a single heat.
        """
        heat, lane = self._take(stage)
        holder = heat.slots[lane]
        pairing = Heat(0, (holder, newcomer), stage, heat.round - _JUST_BEFORE)
        extra = series(pairing, heat.best_of, self._numbers)
        winner = extra[-1].number, 0
        changed = [
            one._replace(slots=tuple(winner if slot == holder else slot for slot in one.slots))
            for one in (self._lineups[number].heat for number in (*heat.earlier, heat.number))
        ]
        for one in extra + changed:
            self._lineups[one.number] = self._tournament.lineup_of(one, self._lineups)
        self._offer(extra[-1], 0)
        self._offer(extra[-1], 1)
        self._offer(changed[-1], lane)
        return extra, changed

    def _offer(self, heat: Heat, lane: int) -> None:
        stage: Stage = "losers" if (heat.stage, lane) == ("grand", 1) else heat.stage
        if stage in self._openings and heat.ends_series and not (heat.repeats or heat.is_for_third):
            is_soon = not self._due_soon.isdisjoint((*heat.earlier, heat.number))
            waits = not isinstance(heat.slots[lane], int)
            opening = is_soon, waits, heat.round if waits else -heat.round, -lane, -heat.number
            heapq.heappush(self._openings[stage], opening)

    def _take(self, stage: Stage) -> tuple[Heat, int]:
        """The heat and the lane of the next slot to race for."""
        while self._openings[stage]:
            *_, lane, number = heapq.heappop(self._openings[stage])
            heat = self._lineups[-number].heat
            own = (self._lineups[one] for one in (*heat.earlier, heat.number))
            if all(lineup.status in ("ready", "waiting") for lineup in own):
                return heat, -lane
        raise Illegal("The bracket has gone too far for anybody to join it.")
