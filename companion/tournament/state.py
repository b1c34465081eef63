"""The state of a tournament, built up from its stored changes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import Literal, NamedTuple

from companion.tournament import changes
from companion.tournament.changes import Change, Decision, Heat, Places, Racer, TournamentRules

Status = Literal["waiting", "ready", "begun", "played", "walkover", "unneeded"]


class Run(NamedTuple):
    """One running of a heat. A heat has several if it was rerun or its result was corrected."""

    heat: int
    lanes: tuple[int, ...]
    places: Places
    game: str
    at: str
    is_final: bool
    is_void: bool = False


class Lineup(NamedTuple):
    """A heat with its status and its racers. A lane is None until an earlier heat fills it."""

    heat: Heat
    lanes: tuple[int | None, ...]
    status: Status
    run: Run | None = None
    order: tuple[int, ...] = ()
    """Once it is decided: everybody by place, with those who withdrew last."""

    @property
    def racers(self) -> tuple[int, ...]:
        return tuple(racer for racer in self.lanes if racer is not None)

    @property
    def is_open(self) -> bool:
        return self.status in ("waiting", "ready", "begun")


class Tournament:
    """A tournament's rules, racers, schedule and results. `after` gives a changed copy."""

    def __init__(self, rules: TournamentRules) -> None:
        self.rules = rules
        self.racers: list[Racer] = []
        self.withdrawn: dict[int, None] = {}
        """The ids of the racers who have withdrawn, in the order in which they left."""
        self.heats: dict[int, Heat] = {}
        self.runs: dict[int, tuple[Run, ...]] = {}
        """Every run of each heat, including those that no longer count."""
        self.byes: dict[int, int | None] = {}
        self.postponed: list[int] = []

    @classmethod
    def replay(cls, decisions: Sequence[Decision]) -> "Tournament":
        rules = decisions[0].changes[0]
        if not isinstance(rules, TournamentRules):
            raise ValueError("a tournament starts with its rules")
        tournament, undone = cls(rules), {decision.undoes for decision in decisions}
        for number, decision in enumerate(decisions, 1):
            for change in decision.changes if number not in undone else ():
                tournament._apply(change, decision.at)
        return tournament

    def after(self, more: Iterable[Change], at: str = "") -> "Tournament":
        later = Tournament(self.rules)
        for name in vars(later):
            setattr(later, name, copy(getattr(self, name)))
        for change in more:
            later._apply(change, at)
        return later

    def name(self, racer: int) -> str:
        return self.racers[racer].name

    @property
    def active(self) -> list[int]:
        return [racer for racer in range(len(self.racers)) if racer not in self.withdrawn]

    @property
    def is_bracket(self) -> bool:
        return self.rules.format in ("single", "double")

    @cached_property
    def lineups(self) -> dict[int, Lineup]:
        """Each heat's lineup by its number, in the order of the schedule."""
        known: dict[int, Lineup] = {}
        stack = list(reversed(self.heats))
        while stack:
            heat = self.heats[stack[-1]]
            if missing := [s[0] for s in heat.slots if type(s) is tuple and s[0] not in known]:
                stack += missing
            else:
                known[stack.pop()] = self._lineup(heat, known)
            if len(stack) > 10 * len(self.heats):
                raise ValueError("heats wait for each other")
        ordered = sorted(self.heats.values(), key=lambda heat: (heat.stage == "final", heat.round))
        return {heat.number: known[heat.number] for heat in ordered}

    def stage(self, *, final: bool) -> list[Lineup]:
        return [one for one in self.lineups.values() if (one.heat.stage == "final") == final]

    @property
    def heats_left(self) -> int:
        return sum(lineup.is_open for lineup in self.lineups.values())

    def queue(self) -> list[Lineup]:
        """What can be raced now: heats that were begun first, and postponed ones last."""
        late = {heat: index for index, heat in enumerate(self.postponed, 1)}
        ready = (one for one in self.lineups.values() if one.status in ("ready", "begun"))
        return sorted(ready, key=lambda one: (late.get(one.heat.number, 0), one.status != "begun"))

    def races(self) -> Counter[int]:
        """How many races each racer has begun or finished, not counting the final."""
        return Counter(
            racer
            for lineup in self.stage(final=False)
            if lineup.run
            for racer in lineup.racers
            if racer not in lineup.heat.guests
        )

    def free_numbers(self, freed: Iterable[int] = ()) -> Iterator[int]:
        """Heat numbers that are unused or `freed`, lowest first.

        So a final that is drawn again gets its old numbers, and keeps any results that still fit.
        """
        taken, number = self.heats.keys() - set(freed), 0
        while True:
            number += 1
            if number not in taken:
                yield number

    def _lineup(self, heat: Heat, known: dict[int, Lineup]) -> Lineup:
        # Most heats of a long tournament were simply run as they were drawn.
        for run in self.runs.get(heat.number, ())[-1:]:
            if run.lanes == heat.slots and run.places and _counts_for(run, heat):
                return Lineup(heat, run.lanes, "played", run, sum(run.places, ()))
        seated = [
            slot if isinstance(slot, int) else (known[slot[0]].order[slot[1] :] or (None,))[0]
            for slot in heat.slots
        ]
        everybody = tuple(racer for racer in seated if racer is not None)
        if len(everybody) < len(seated):
            return Lineup(heat, tuple(seated), "waiting")
        if heat.repeats and everybody[0] == self._unbeaten(heat, known):
            return Lineup(heat, everybody, "unneeded")
        present = (
            tuple(r for r in everybody if r not in self.withdrawn) if self.withdrawn else everybody
        )
        for run in reversed(self.runs.get(heat.number, ())):
            if not _counts_for(run, heat):
                continue
            if run.lanes == everybody or set(present) <= set(run.lanes) <= set(everybody):
                if not run.places:
                    return Lineup(heat, run.lanes, "begun", run)
                return Lineup(
                    heat,
                    run.lanes,
                    "played",
                    run,
                    _with_the_rest_last(sum(run.places, ()), everybody),
                )
        if len(present) < 2:
            # The last to withdraw ranks first, so a second withdrawal reverses no walkover.
            gone = tuple(racer for racer in reversed(self.withdrawn) if racer in everybody)
            return Lineup(heat, everybody, "walkover", None, present + gone)
        return Lineup(heat, present, "ready")

    def _unbeaten(self, heat: Heat, known: dict[int, Lineup]) -> int:
        slot = self.heats[heat.repeats].slots[0]
        return slot if isinstance(slot, int) else known[slot[0]].order[slot[1]]

    def _apply(self, change: Change, at: str) -> None:
        match change:
            case changes.Raced(heat, lanes, places, game):
                others = self.runs.get(heat, ())
                if game and others:
                    others = tuple([run for run in others if run.game != game])
                run = Run(heat, lanes, places, game, at, self.heats[heat].stage == "final")
                self.runs[heat] = (*others, run)
            case TournamentRules():
                self.rules = change
            case changes.Entered(racers):
                self.racers += racers
            case changes.Renamed(racer, name):
                self.racers[racer] = self.racers[racer]._replace(name=name)
            case changes.Withdrawn(racer, is_back):
                self.withdrawn.pop(racer, None)
                if not is_back:
                    self.withdrawn[racer] = None
            case changes.Planned(heats, removed, byes):
                late = [r for n in self.postponed if n in removed for r in self.heats[n].slots]
                for number in removed:
                    del self.heats[number]
                self.heats |= {heat.number: heat for heat in heats}
                # If a postponed heat is removed, its racers' first new heats are postponed.
                firsts = [next((h.number for h in heats if r in h.slots), 0) for r in late]
                kept = [heat for heat in self.postponed if heat not in removed]
                self.postponed = [*dict.fromkeys(filter(None, kept + firsts))]
                self.byes |= dict(byes)
            case changes.Voided(heat):
                self.runs[heat] = tuple(run._replace(is_void=True) for run in self.runs[heat])
            case changes.Postponed(heat):
                self.postponed = [*(other for other in self.postponed if other != heat), heat]


def _counts_for(run: Run, heat: Heat) -> bool:
    return not run.is_void and run.is_final == (heat.stage == "final")


def _with_the_rest_last(first: tuple[int, ...], everybody: tuple[int, ...]) -> tuple[int, ...]:
    return first if len(first) == len(everybody) else tuple(dict.fromkeys(first + everybody))
