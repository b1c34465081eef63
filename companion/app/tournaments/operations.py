"""Carrying out an organiser's actions."""

from collections.abc import Callable, Sequence
from typing import assert_never

from companion.app.tournaments import actions
from companion.app.tournaments.actions import TournamentAction
from companion.app.tournaments.squads import checked_squad, squad_labels
from companion.app.tournaments.stored import StoredTournament
from companion.engine.agreement import Consequence, check_agreed
from companion.engine.errors import Illegal
from companion.engine.text import fold, listed, quoted
from companion.referee.messages import Notice
from companion.tournament import decisions, wording
from companion.tournament.changes import Change, Places, SquadChosen
from companion.tournament.consequences import affected_heats, overturned
from companion.tournament.sheet_changes import amendments
from companion.tournament.state import Lineup, Tournament

ChangesFor = Callable[[Tournament], Sequence[Change]]


def change_tournament(
    tournament: StoredTournament, action: TournamentAction, agreed: Sequence[str] = ()
) -> Notice:
    """Carry an action out, and say what was done.

    Raises `NeedsYes` if it changes later heats or a decided result, or begins a new group.
    """
    operations = _Operations(tournament, agreed)
    match action:
        case actions.RecordHeat(heat, places):
            return operations.record(heat, places)
        case actions.RerunHeat(heat):
            return operations.rerun(heat)
        case actions.PostponeHeat(heat):
            return operations.postpone(heat)
        case actions.AddRacers():
            return operations.add(action)
        case actions.DropRacers(racers):
            return operations.drop(list(dict.fromkeys(racers)))
        case actions.RenameRacer():
            return operations.rename(action)
        case actions.ChooseSquad(racer, squad):
            return operations.choose_squad(racer, squad)
        case actions.RaceOffTies():
            return operations.race_off()
        case actions.SetFinal(size, cut_short):
            return operations.set_final(size, cut_short)
        case actions.PickFinalists(racers):
            return operations.pick_finalists(racers)
        case actions.UndoDecision(number):
            return _done(f"Took back {tournament.undo(number)}.")
        case _:
            assert_never(action)


def heat_changed(number: int) -> Illegal:
    return Illegal(f"Heat {number} has just been changed somewhere else.", "heat_changed")


def _done(text: str, *details: str) -> Notice:
    return Notice("tournament", text, tuple(filter(None, details)))


class _Operations:
    """One method for each action, with what the organiser has agreed to."""

    def __init__(self, tournament: StoredTournament, agreed: Sequence[str]) -> None:
        self._tournament = tournament
        self._agreed = agreed

    def record(self, heat: Lineup, places: Places) -> Notice:
        state = self._tournament.state
        decisions.check_runnable(heat)
        if sorted(sum(places, ())) != sorted(heat.racers) or not all(places):
            raise Illegal(f"Each racer of heat {heat.heat.number} needs one place.", "bad_places")
        label = f"heat {heat.heat.number}: {wording.in_order(state, places)}"
        self._change_heat(label, heat, lambda now: decisions.record(now, heat, places))
        if heat.status == "played":
            return _done(f"Recorded {label}. It was {wording.result(state, heat)}.")
        return _done(f"Recorded {label}.")

    def rerun(self, heat: Lineup) -> Notice:
        number = heat.heat.number
        self._change_heat(
            f"the rerun of heat {number}", heat, lambda now: decisions.void(now, heat)
        )
        return _done(f"Heat {number} will be raced again. Its first run stays in the log.")

    def postpone(self, heat: Lineup) -> Notice:
        number = heat.heat.number
        self._change_heat(f"putting heat {number} off", heat, lambda now: decisions.postpone(heat))
        return _done(f"Heat {number} will be raced later.")

    def add(self, action: actions.AddRacers) -> Notice:
        state = self._tournament.state
        if not action.racers:
            raise Illegal("Nobody is named.", "nobody_named")
        racers = decisions.with_known_details(state, action.racers)
        if action.asks_about_new_groups:
            self._check_groups([racer.group for racer in racers])
        notes = decisions.enter(state, racers)[1]
        squads = {fold(name): squad for name, squad in action.squads.items()}

        def changes_for(now: Tournament) -> list[Change]:
            entries = decisions.enter(now, racers)[0]
            after, back = now.after(entries), set(now.withdrawn)
            for index, racer in enumerate(after.racers):
                if (index >= len(now.racers) or index in back) and fold(racer.name) in squads:
                    squad = checked_squad(now.rules, racer.name, squads[fold(racer.name)])
                    entries.append(SquadChosen(racer.name, squad))
            return entries

        self._reschedule(f"adding {listed(racer.name for racer in racers)}", changes_for)
        return self._with_changes(f"Added {listed(map(wording.full_label, racers))}.", *notes)

    def drop(self, racers: Sequence[int]) -> Notice:
        def changes_for(now: Tournament) -> list[Change]:
            racing = {racer for one in now.queue() if one.run for racer in one.racers}
            self._tournament.check_free([racer for racer in racers if racer in racing])
            return decisions.withdraw(now, *racers)

        names = self._names(racers)
        self._reschedule(f"withdrawing {names}", changes_for)
        state = self._tournament.state
        if not (early := [racer for racer in racers if racer in state.left_early]):
            return self._with_changes(f"Withdrew {names}. Every result so far stands.")
        why = f"Results against {self._names(early)} do not count: under half those heats were run."
        return self._with_changes(
            f"Withdrew {names}. {why if state.races().keys() & early else ''}"
        )

    def rename(self, action: actions.RenameRacer) -> Notice:
        name, old = self._names([action.racer]), self._tournament.state.racers[action.racer]
        number, group = (
            None if text is None else decisions.checked_detail(text)
            for text in (action.number, action.group)
        )
        self._check_groups([group or ""])
        self._reschedule(
            f"renaming {name}",
            lambda now: decisions.rename(now, action.racer, action.name, number, group),
        )
        new = self._tournament.state.racers[action.racer]
        spell = wording.label if old.group == new.group else wording.full_label
        return _done(f"{spell(old)} is now {spell(new)}.")

    def choose_squad(self, racer: int, squad: object) -> Notice:
        name = self._names([racer])
        chosen = SquadChosen(name, checked_squad(self._tournament.state.rules, name, squad))
        self._tournament.decide(f"{name}'s squad", lambda now: [chosen])
        labels = squad_labels(self._tournament.state, name) or ["the usual squad"]
        return _done(f"From the next heat on, {name} has {listed(labels)}.")

    def race_off(self) -> Notice:
        self._reschedule("the race-off", decisions.race_off)
        state = self._tournament.state
        due = (one for one in state.race_offs if state.lineups[one.heats[0]].is_open)
        ties = "; ".join(listed(map(state.name, one.racers)) for one in due)
        return _done(f"There is a race-off: {ties}.")

    def set_final(self, size: int, cut_short: bool) -> Notice:
        self._reschedule(
            "the final", lambda now: decisions.set_final(now, size, cut_short=cut_short)
        )
        text = f"The best {size} go to the final." if size else "There is no final."
        first = sum(lineup.is_open for lineup in self._tournament.state.stage(final=False))
        if cut_short and first:
            text += f" Heats still to run first, so that all have raced equally often: {first}."
        return self._with_changes(text)

    def pick_finalists(self, racers: Sequence[int]) -> Notice:
        names = self._names(racers)
        self._reschedule("the picked final", lambda now: decisions.pick_final(now, racers))
        return _done(f"The final is for {names}.")

    def _names(self, racers: Sequence[int]) -> str:
        state = self._tournament.state
        if not racers or not all(0 <= racer < len(state.racers) for racer in racers):
            raise Illegal("There is no such racer in this tournament.", "no_such_racer")
        return listed(map(state.name, racers))

    def _check_groups(self, wanted: Sequence[str]) -> None:
        state = self._tournament.state
        known = [*state.groups, *(racer.group for racer in state.absent if racer.group)]
        new = [one for one in dict.fromkeys(wanted) if one and fold(one) not in map(fold, known)]
        if known and new:
            text = f"It would be a new group, beside {listed(dict.fromkeys(known))}."
            heading = f"There is no group {listed(map(quoted, new), 'or')}."
            check_agreed(heading, [Consequence(text)], self._agreed)

    def _with_changes(self, text: str, *notes: str) -> Notice:
        """With what the decision that was just made has changed in the printed heats."""
        state, rows = self._tournament.state, self._tournament.decisions
        own = [one for one in amendments(rows, state) if one.at == rows[-1].at]
        changes = own[-1].changes if own else []
        details = (*notes, *(one.text for one in changes), wording.fairness(state))
        data = {"changes": [one._asdict() for one in changes]}
        return _done(text.rstrip(), *details)._replace(data=data)

    def _change_heat(self, label: str, heat: Lineup, changes_for: ChangesFor) -> None:
        """Every later heat whose racers change needs the organiser's yes."""

        def if_unchanged(now: Tournament) -> Sequence[Change]:
            current = now.lineups.get(heat.heat.number)
            if current and current.status == "begun":
                self._tournament.check_free(current.racers)
            if current != heat:
                raise heat_changed(heat.heat.number)
            return changes_for(now)

        def check(before: Tournament, after: Tournament) -> None:
            self._check_agreed(affected_heats(before, after, heat.heat.number), before, after)

        self._tournament.decide(label, if_unchanged, check)

    def _reschedule(self, label: str, changes_for: ChangesFor) -> None:
        """Heats that are still to be run are expected to change. Only a lost result needs a yes."""

        def check(before: Tournament, after: Tournament) -> None:
            lost = [one for one in affected_heats(before, after, 0) if one.changes_a_result]
            self._check_agreed(lost, before, after)

        self._tournament.decide(label, changes_for, check)

    def _check_agreed(
        self, heats: list[Consequence], before: Tournament, after: Tournament
    ) -> None:
        titles = overturned(before, after)
        heading = "That changes a decided result:" if titles else "That changes later heats:"
        check_agreed(heading, titles + heats, self._agreed)
