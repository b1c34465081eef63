"""Carrying out an organiser's actions."""

from collections.abc import Callable, Sequence
from typing import assert_never

from companion.app.tournaments import actions
from companion.app.tournaments.actions import TournamentAction
from companion.app.tournaments.stored import NeedsYes, StoredTournament
from companion.engine.errors import Illegal
from companion.engine.text import listed
from companion.referee.messages import Notice
from companion.tournament import decisions, wording
from companion.tournament.changes import Change, Places, Racer
from companion.tournament.state import Lineup, Tournament
from companion.tournament.wording import AffectedHeat


def change_tournament(
    tournament: StoredTournament, action: TournamentAction, agreed: Sequence[AffectedHeat] = ()
) -> Notice:
    """Carry an action out, and say what was done.

    Raises `NeedsYes` if it changes later heats. To go ahead, call it again with those as `agreed`.
    """
    operations = _Operations(tournament, agreed)
    match action:
        case actions.RecordHeat(heat, places):
            return operations.record(heat, places)
        case actions.RerunHeat(heat):
            return operations.rerun(heat)
        case actions.PostponeHeat(heat):
            return operations.postpone(heat)
        case actions.AddRacers(new_racers):
            return operations.add(new_racers)
        case actions.DropRacers(racers):
            return operations.drop(list(dict.fromkeys(racers)))
        case actions.RenameRacer(racer, name):
            return operations.rename(racer, name)
        case actions.SetFinal(size, cut_short):
            return operations.set_final(size, cut_short)
        case actions.PickFinalists(racers):
            return operations.pick_finalists(racers)
        case actions.UndoDecision():
            return _done(f"Took back {tournament.undo()}.")
        case _:
            assert_never(action)


def heat_changed(number: int) -> Illegal:
    return Illegal(f"Heat {number} has just been changed at another table.", "heat_changed")


def _done(text: str, *details: str) -> Notice:
    return Notice("tournament", text, tuple(filter(None, details)))


class _Operations:
    """One method for each action, with what the organiser has agreed to."""

    def __init__(self, tournament: StoredTournament, agreed: Sequence[AffectedHeat]) -> None:
        self._tournament = tournament
        self._agreed = list(agreed)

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

    def add(self, racers: Sequence[Racer]) -> Notice:
        if not racers:
            raise Illegal("Nobody is named.", "nobody_named")
        notes = decisions.enter(self._tournament.state, racers)[1]
        names = listed(racer.name for racer in racers)
        self._reschedule(f"adding {names}", lambda now: decisions.enter(now, racers)[0])
        return _done(f"Added {names}.", *notes, wording.fairness(self._tournament.state))

    def drop(self, racers: Sequence[int]) -> Notice:
        def changes_for(now: Tournament) -> list[Change]:
            racing = {racer for one in now.queue() if one.run for racer in one.racers}
            self._tournament.check_free([racer for racer in racers if racer in racing])
            return decisions.withdraw(now, *racers)

        names = self._names(racers)
        self._reschedule(f"withdrawing {names}", changes_for)
        fairness = wording.fairness(self._tournament.state)
        return _done(f"Withdrew {names}. Every result so far stands.", fairness)

    def rename(self, racer: int, name: str) -> Notice:
        old = self._names([racer])
        self._reschedule(f"renaming {old}", lambda now: decisions.rename(now, racer, name))
        return _done(f"{old} is now {self._names([racer])}.")

    def set_final(self, size: int, cut_short: bool) -> Notice:
        self._reschedule(
            "the final", lambda now: decisions.set_final(now, size, cut_short=cut_short)
        )
        text = f"The best {size} go to the final." if size else "There is no final."
        first = sum(lineup.is_open for lineup in self._tournament.state.stage(final=False))
        if cut_short and first:
            text += f" Heats still to run first, so that all have raced equally often: {first}."
        return _done(text)

    def pick_finalists(self, racers: Sequence[int]) -> Notice:
        names = self._names(racers)
        self._reschedule("the picked final", lambda now: decisions.pick_final(now, racers))
        return _done(f"The final is for {names}.")

    def _names(self, racers: Sequence[int]) -> str:
        state = self._tournament.state
        if not racers or not all(0 <= racer < len(state.racers) for racer in racers):
            raise Illegal("There is no such racer in this tournament.", "no_such_racer")
        return listed(map(state.name, racers))

    def _change_heat(
        self, label: str, heat: Lineup, changes_for: Callable[[Tournament], Sequence[Change]]
    ) -> None:
        """Every later heat whose racers change needs the organiser's yes."""

        def if_unchanged(now: Tournament) -> Sequence[Change]:
            current = now.lineups.get(heat.heat.number)
            if current and current.status == "begun":
                self._tournament.check_free(current.racers)
            if current != heat:
                raise heat_changed(heat.heat.number)
            return changes_for(now)

        self._tournament.decide(label, if_unchanged, self._check_agreed, heat.heat.number)

    def _reschedule(
        self, label: str, changes_for: Callable[[Tournament], Sequence[Change]]
    ) -> None:
        """Heats that are still to be run are expected to change. Only a lost result needs a yes."""
        self._tournament.decide(
            label,
            changes_for,
            lambda affected: self._check_agreed([one for one in affected if one.was_finished]),
        )

    def _check_agreed(self, affected: list[AffectedHeat]) -> None:
        if affected and affected != self._agreed:
            raise NeedsYes(affected)
