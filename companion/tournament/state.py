"""The state of a tournament, built up from its stored changes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal, NamedTuple, cast

from companion.engine.text import fold, visible
from companion.tournament import changes
from companion.tournament.changes import (
    Change,
    Decision,
    Heat,
    Places,
    RaceOff,
    Racer,
    TournamentRules,
)

Status = Literal["waiting", "ready", "begun", "played", "walkover", "unneeded"]
Part = Literal["main", "final", "race-off"]
_PARTS: dict[str, Part] = {"final": "final", "race-off": "race-off"}
"""By a heat's stage. Every other stage belongs to the main part."""
_KEEP_THE_SCHEDULE = (changes.Raced, changes.Voided, changes.Postponed, changes.Renamed)


class Run(NamedTuple):
    """One running of a heat. A heat has several if it was rerun or its result was corrected."""

    heat: int
    lanes: tuple[int, ...]
    places: Places
    game: str
    at: str
    part: Part
    is_void: bool = False


class Lineup(NamedTuple):
    """A heat with its status and its racers. A lane is None until an earlier heat fills it."""

    heat: Heat
    lanes: tuple[int | None, ...]
    status: Status
    run: Run | None = None
    order: tuple[int, ...] = ()
    """Once it is decided: everybody by place, with those who withdrew last.

    From the heat that decides a series on, this is the order of the whole series.
    """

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
        self.byes: dict[tuple[str, int], int | None] = {}
        """Who sits out, by the group and the Swiss round."""
        self.postponed: list[int] = []
        self.cancelled: set[int] = set()
        """The numbers of the heats that were removed for good."""
        self.race_offs: tuple[RaceOff, ...] = ()
        self.left_early: set[int] = set()
        """The withdrawn racers whose heats count for nobody."""
        self.absent: list[Racer] = []
        """Those on the list who have not come."""
        self.squads: dict[str, Any] = {}
        """By name, also for those who have not come."""
        self.original_names: dict[int, str] = {}
        """For each racer who has been renamed, the name that the rules' settings know them by."""
        self.group = ""
        """Set in a copy that has only one group's heats."""
        self._numbers_elsewhere: set[int] = set()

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

    def after(self, more: Sequence[Change], at: str = "") -> "Tournament":
        later = Tournament(self.rules)
        for name in vars(later):
            setattr(later, name, copy(getattr(self, name)))
        for change in more:
            later._apply(change, at)
        # A result changes few lineups, so those that are worked out already are used again.
        if "lineups" in vars(self) and all(isinstance(one, _KEEP_THE_SCHEDULE) for one in more):
            raced = [one.heat for one in more if isinstance(one, changes.Raced | changes.Voided)]
            later._next_heats = self._next_heats
            later.lineups = later._updated(self.lineups, raced)
        return later

    def parts_by_group(self) -> Iterator["Tournament"]:
        """For each group that races alone, a copy with just its heats. Otherwise this itself."""
        return map(self.of_group, self.groups) if self.rules.by_group else iter([self])

    def of_group(self, group: str) -> "Tournament":
        if not group:
            return self
        part = self.after([changes.Planned((), race_offs=())])
        part.group = group
        part.heats = {number: heat for number, heat in self.heats.items() if heat.group == group}
        part.byes = {key: racer for key, racer in self.byes.items() if key[0] == group}
        part._numbers_elsewhere = self.heats.keys() - part.heats.keys()
        return part

    def name(self, racer: int) -> str:
        return self.racers[racer].name

    @cached_property
    def racers_by_name(self) -> Mapping[str, list[int]]:
        """The racers' ids by their folded names."""
        found = defaultdict[str, list[int]](list)
        for index, racer in enumerate(self.racers):
            found[fold(racer.name)].append(index)
        return dict(found)

    @cached_property
    def groups(self) -> Mapping[str, list[int]]:
        """Each group's racers, in the order in which the groups first appear."""
        found = defaultdict[str, list[int]](list)
        for index, racer in enumerate(self.racers):
            if racer.group:
                found[racer.group].append(index)
        return dict(found)

    @property
    def everybody(self) -> Sequence[int]:
        """With those who have withdrawn."""
        return self.groups.get(self.group, []) if self.group else range(len(self.racers))

    @property
    def active(self) -> list[int]:
        return [racer for racer in self.everybody if racer not in self.withdrawn]

    @property
    def seeded(self) -> list[int]:
        """The active racers in the order of the lots or the roster. Latecomers are last."""
        lots = {racer: index for index, racer in enumerate(self.rules.lots)}
        return sorted(self.active, key=lambda racer: lots.get(racer, racer))

    @property
    def is_bracket(self) -> bool:
        return self.rules.format in ("single", "double")

    @cached_property
    def lineups(self) -> dict[int, Lineup]:
        """Each heat's lineup by its number, in the order of the schedule."""
        ordered = sorted(self.heats.values(), key=attrgetter("round"))
        for_medals = {n for one in self.race_offs if one.purpose == "medal" for n in one.heats}
        rank = {"race-off": 1, "final": 2}
        ordered.sort(key=lambda heat: 3 if heat.number in for_medals else rank.get(heat.stage, 0))
        # In a long tournament, most heats that are still to come stand just as they were drawn.
        present = set(self.active)
        known = {
            heat.number: Lineup(heat, cast(tuple[int, ...], heat.slots), "ready")
            for heat in ordered
            if present.issuperset(heat.slots)
            and len(heat.slots) > 1
            and not (heat.repeats or heat.earlier or heat.number in self.runs)
        }
        self._work_out([number for number in self.heats if number not in known], known)
        return {heat.number: known[heat.number] for heat in ordered}

    def stage(self, *, final: bool) -> list[Lineup]:
        """The heats of the final, or the main heats. A race-off is neither."""
        if final:
            return [one for one in self.lineups.values() if one.heat.stage == "final"]
        return [one for one in self.lineups.values() if one.heat.stage not in _PARTS]

    def race_off_heats(self, purpose: changes.RaceOffFor) -> list[Lineup]:
        own = (one for one in self.race_offs if one.purpose == purpose)
        return [self.lineups[number] for one in own for number in one.heats]

    def counts(self, lineup: Lineup) -> bool:
        """False for a heat with somebody who went home too early."""
        return self.left_early.isdisjoint(lineup.lanes)

    @cached_property
    def heats_left(self) -> int:
        return sum(lineup.is_open for lineup in self.lineups.values())

    def queue(self) -> list[Lineup]:
        """What can be raced now: heats that were begun first, and postponed ones last."""
        late = {heat: index for index, heat in enumerate(self.postponed, 1)}
        heats = [one for one in self.lineups.values() if one.status == "begun"]
        heats += [one for one in self.lineups.values() if one.status == "ready"]
        return sorted(heats, key=lambda one: late.get(one.heat.number, 0)) if late else heats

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
        taken = (self.heats.keys() - set(freed)) | self.cancelled | self._numbers_elsewhere
        number = 0
        while True:
            number += 1
            if number not in taken:
                yield number

    def lineup_of(self, heat: Heat, known: Mapping[int, Lineup]) -> Lineup:
        """Who races in a heat, and how it stands. `known` has the heats that it waits for."""
        lineup = self._single_lineup(heat, known)
        if not heat.earlier or None in lineup.lanes or lineup.status == "unneeded":
            return lineup
        return _in_series(lineup, [known[number] for number in heat.earlier])

    def _single_lineup(self, heat: Heat, known: Mapping[int, Lineup]) -> Lineup:
        # Most heats of a long tournament were simply run as they were drawn.
        for run in self.runs.get(heat.number, ())[-1:]:
            if run.lanes == heat.slots and run.places and _counts_for(run, heat):
                return Lineup(heat, run.lanes, "played", run, sum(run.places, ()))
        seated = [racer_in(slot, known) for slot in heat.slots]
        everybody = tuple(racer for racer in seated if racer is not None)
        if len(everybody) < len(seated):
            return Lineup(heat, tuple(seated), "waiting")
        if heat.repeats and known[heat.repeats].order[0] == self._unbeaten(heat, known):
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
            gone = sorted({*everybody} - {*present}, key=self._left_at.__getitem__, reverse=True)
            return Lineup(heat, everybody, "walkover", None, (*present, *gone))
        return Lineup(heat, present, "ready")

    @cached_property
    def _left_at(self) -> dict[int, int]:
        """For each racer who has withdrawn, how many left before them."""
        return {racer: index for index, racer in enumerate(self.withdrawn)}

    @cached_property
    def _next_heats(self) -> dict[int, list[int]]:
        """For each heat that others take racers from, the numbers of those others."""
        found = defaultdict[int, list[int]](list)
        for heat in self.heats.values():
            for number in _waits_for(heat):
                found[number].append(heat.number)
        return dict(found)

    def _updated(self, lineups: dict[int, Lineup], raced: list[int]) -> dict[int, Lineup]:
        """These lineups, with the `raced` heats and all that follow from them worked out again."""
        known, stale = dict(lineups), [number for number in raced if number in lineups]
        for number in stale:  # The list grows meanwhile.
            if known.pop(number, None):
                stale += self._next_heats.get(number, ())
        self._work_out(stale, known)
        return lineups | {number: known[number] for number in stale}

    def _work_out(self, numbers: Iterable[int], known: dict[int, Lineup]) -> None:
        """Add these heats' lineups to `known`, each after the heats that it takes racers from."""
        stack = list(numbers)[::-1]
        while stack:
            heat = self.heats[stack[-1]]
            if missing := [number for number in _waits_for(heat) if number not in known]:
                stack += missing
                if len(stack) > 10 * len(self.heats):
                    raise ValueError("heats wait for each other")
            else:
                known[stack.pop()] = self.lineup_of(heat, known)

    def _unbeaten(self, heat: Heat, known: Mapping[int, Lineup]) -> int | None:
        return racer_in(self.heats[heat.repeats].slots[0], known)

    def _apply(self, change: Change, at: str) -> None:
        match change:
            case changes.Raced(heat, lanes, places, game):
                others = self.runs.get(heat, ())
                if game and others:
                    others = tuple([run for run in others if run.game != game])
                run = Run(heat, lanes, places, game, at, _part_of(self.heats[heat]))
                self.runs[heat] = (*others, run)
            case TournamentRules():
                self.rules = change
            case changes.Entered(racers):
                self.racers += racers
                if self.absent:
                    arrived = {visible(racer.name) for racer in racers}
                    self.absent = [one for one in self.absent if visible(one.name) not in arrived]
            case changes.Expected(racers):
                self.absent += racers
            case changes.SquadChosen(name, squad):
                self.squads[name] = squad
            case changes.Renamed():
                self._rename(change)
            case changes.Withdrawn(racer, is_back, results_count):
                self.withdrawn.pop(racer, None)
                self.left_early.discard(racer)
                if not is_back:
                    self.withdrawn[racer] = None
                if not results_count:
                    self.left_early.add(racer)
            case changes.Planned():
                self._plan(change)
            case changes.Voided(heat):
                self.runs[heat] = tuple(run._replace(is_void=True) for run in self.runs[heat])
            case changes.Postponed(heat):
                self.postponed = [*(other for other in self.postponed if other != heat), heat]

    def _rename(self, change: changes.Renamed) -> None:
        old = self.racers[change.racer]
        number = old.number if change.number is None else change.number
        group = old.group if change.group is None else change.group
        self.racers[change.racer] = Racer(change.name, number, group, old.car)
        self.original_names.setdefault(change.racer, old.name)
        if old.name in self.squads:
            self.squads[change.name] = self.squads.pop(old.name)

    def _plan(self, plan: changes.Planned) -> None:
        self.cancelled.update(plan.cancelled)
        if self.postponed:
            self.postponed = [number for number in self.postponed if number not in self.cancelled]
            self.postponed = self._postponed_among(plan.heats, set(plan.removed))
        for number in (*plan.removed, *plan.cancelled):
            del self.heats[number]
        self.heats.update((heat.number, heat) for heat in plan.heats)
        self.byes |= {(plan.group, number): racer for number, racer in plan.byes}
        if plan.race_offs is not None:
            self.race_offs = plan.race_offs

    def _postponed_among(self, new: Sequence[Heat], removed: set[int]) -> list[int]:
        """If a postponed heat is removed, its racers' first new heats are postponed."""
        late = [slot for n in self.postponed if n in removed for slot in self.heats[n].slots]
        first = {slot: heat.number for heat in reversed(new) for slot in heat.slots} if late else {}
        kept = [number for number in self.postponed if number not in removed]
        return [*dict.fromkeys(kept + [first[slot] for slot in late if slot in first])]


def racer_in(slot: changes.Slot, lineups: Mapping[int, Lineup]) -> int | None:
    """None while the slot waits for a heat's result."""
    return slot if isinstance(slot, int) else (lineups[slot[0]].order[slot[1] :] or (None,))[0]


def series_wins(heats: Iterable[Lineup]) -> Counter[int]:
    """How many of these heats of a series each racer has won, by racing or by a walkover."""
    decided = (one for one in heats if one.status in ("played", "walkover"))
    return Counter(one.run.places[0][0] if one.run else one.order[0] for one in decided)


def _in_series(lineup: Lineup, earlier: list[Lineup]) -> Lineup:
    """A series' heats are raced one after another, and only until it is decided."""
    heat, lanes = lineup.heat, lineup.lanes
    for leader, won in series_wins(earlier).most_common(1):
        if won > heat.best_of // 2:
            order = _with_the_rest_last((leader,), lineup.racers)
            return Lineup(heat, lanes, "unneeded", None, order)
    # A later result stays while an earlier heat is run again, but decides nothing meanwhile.
    if any(one.is_open for one in earlier):
        return lineup._replace(order=()) if lineup.run else Lineup(heat, lanes, "waiting")
    wins = series_wins([*earlier, lineup])
    if lineup.order and max(wins.values()) > heat.best_of // 2:
        return lineup._replace(order=tuple(sorted(lineup.order, key=lambda racer: -wins[racer])))
    return lineup


def _waits_for(heat: Heat) -> list[int]:
    return [*(slot[0] for slot in heat.slots if type(slot) is tuple), *heat.earlier]


def _part_of(heat: Heat) -> Part:
    return _PARTS.get(heat.stage, "main")


def _counts_for(run: Run, heat: Heat) -> bool:
    return not run.is_void and run.part == _part_of(heat)


def _with_the_rest_last(first: tuple[int, ...], everybody: tuple[int, ...]) -> tuple[int, ...]:
    return first if len(first) == len(everybody) else tuple(dict.fromkeys(first + everybody))
