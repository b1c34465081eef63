"""Fits latecomers into a knockout that has begun, with an extra heat for each."""

import heapq
from collections.abc import Sequence

from companion.engine.errors import Illegal
from companion.tournament.changes import Heat, Slot, Stage
from companion.tournament.state import Tournament

_JUST_BEFORE = 1 / 1024
"""The part of a round by which an extra heat comes before the heat that its winner goes on to."""

_Opening = tuple[bool, float, int, int]
"""A slot that can be raced for: whether it waits for a heat, its round, its lane and its heat's
number. The signs are such that the slot to take next is the lowest."""


def play_in(tournament: Tournament, racers: Sequence[int]) -> list[Heat]:
    """The new and changed heats. Each latecomer races for a bye's slot, or else the earliest."""
    bracket, heats = _OpenBracket(tournament), list[Heat]()
    for racer in racers:
        extra, changed = bracket.challenge(racer, "main")
        heats += (extra, changed)
        if tournament.rules.format == "double":
            heats += bracket.challenge((extra.number, 1), "losers")
    return heats


class _OpenBracket:
    """A bracket as latecomers change it, with the slots that they can race for in each stage."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._lineups = dict(tournament.lineups)
        self._numbers = tournament.free_numbers()
        self._openings: dict[Stage, list[_Opening]] = {"main": [], "losers": []}
        for lineup in tournament.stage(final=False):
            for lane in range(len(lineup.heat.slots)):
                self._offer(lineup.heat, lane)

    def challenge(self, newcomer: Slot, stage: Stage) -> tuple[Heat, Heat]:
        """An extra heat for one slot of the bracket, and the heat that its winner goes on to."""
        heat, lane = self._take(stage)
        number = next(self._numbers)
        extra = Heat(number, (heat.slots[lane], newcomer), stage, heat.round - _JUST_BEFORE)
        changed = heat._replace(slots=(*heat.slots[:lane], (number, 0), *heat.slots[lane + 1 :]))
        for one in (extra, changed):
            self._lineups[one.number] = self._tournament.lineup_of(one, self._lineups)
        self._offer(extra, 0)
        self._offer(extra, 1)
        self._offer(changed, lane)
        return extra, changed

    def _offer(self, heat: Heat, lane: int) -> None:
        stage: Stage = "losers" if (heat.stage, lane) == ("grand", 1) else heat.stage
        if stage in self._openings and not heat.repeats:
            waits = not isinstance(heat.slots[lane], int)
            opening = waits, heat.round if waits else -heat.round, -lane, -heat.number
            heapq.heappush(self._openings[stage], opening)

    def _take(self, stage: Stage) -> tuple[Heat, int]:
        """The heat and the lane of the next slot to race for."""
        while self._openings[stage]:
            _, _, lane, number = heapq.heappop(self._openings[stage])
            if (lineup := self._lineups[-number]).status in ("ready", "waiting"):
                return lineup.heat, -lane
        raise Illegal("The bracket has gone too far for anybody to join it.")
