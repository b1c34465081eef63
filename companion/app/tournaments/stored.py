"""One tournament in the log, and adding decisions to it."""

from collections.abc import Callable, Sequence
from datetime import datetime
from itertools import islice

from companion.app.tournaments.racer_locks import RacerLocks
from companion.engine.errors import Illegal
from companion.referee.messages import Notice
from companion.store import tournaments as rows
from companion.store.errors import Damaged
from companion.store.lock import Busy
from companion.store.log import Log, adapter
from companion.store.rows import timestamp
from companion.tournament.changes import Change, Decision, Raced
from companion.tournament.scheduling.planner import replan
from companion.tournament.state import Lineup, Tournament
from companion.tournament.wording import AffectedHeat, affected_heats

_LOOK_AHEAD = 50
"""How many heats are tried for one that can be on deck."""


class NeedsYes(Illegal):
    """A decision was not made, because it changes later heats and nobody has agreed to that."""

    default_code = "needs_yes"

    def __init__(self, affected: Sequence[AffectedHeat]) -> None:
        super().__init__("Nothing has changed.", affected=tuple(affected))
        self.affected = tuple(affected)

    def notice(self) -> Notice:
        details = tuple(heat.text for heat in self.affected)
        return Notice("tournament", "That changes later heats:", details)


def read_decisions(bodies: Sequence[str]) -> list[Decision]:
    # One by one, because a row takes twenty times its size in memory while it is being read.
    return list(map(adapter(Decision).validate_json, bodies))


class StoredTournament:
    """One tournament in the log, as one table sees it. Other tables may change it at any time."""

    def __init__(self, log: Log, identity: tuple[int, str]) -> None:
        self.log = log
        self.id, self.uuid = identity
        self.decisions: list[Decision] = []
        self._state: Tournament | None = None
        self._locks = RacerLocks(log, self.uuid)

    @property
    def state(self) -> Tournament:
        """Up to date with the log. It is the same object for as long as nothing changes."""
        try:
            if bodies := rows.decisions(self.log, self.id, len(self.decisions)):
                new = read_decisions(bodies)
                self.decisions += new
                if self._state and len(new) == 1 and not new[0].undoes:
                    self._state = self._state.after(new[0].changes, new[0].at)
                else:
                    self._state = Tournament.replay(self.decisions)
            if self._state is None:
                raise ValueError("it has no rows")
        except (ValueError, LookupError):
            raise Damaged(self.log.path, "tournament", self.id, "its rows do not fit") from None
        return self._state

    @property
    def started_at(self) -> datetime:
        return self._time_of(0)

    @property
    def changed_at(self) -> datetime:
        return self._time_of(-1)

    def decide(
        self,
        label: str,
        changes_for: Callable[[Tournament], Sequence[Change]],
        check: Callable[[list[AffectedHeat]], None] = lambda affected: None,
        own_heat: int = 0,
    ) -> list[AffectedHeat]:
        """Add a decision, and return the heats other than `own_heat` that it changes.

        `check` is given those heats first, and may raise to stop it.
        """
        with self.log.transaction():
            before = self.state
            decision = Decision(timestamp(), label, tuple(replan(before, changes_for(before))))
            affected = affected_heats(before, before.after(decision.changes, decision.at), own_heat)
            check(affected)
            self.append(decision)
        return affected

    def undo(self) -> str:
        """Take back the newest decision that stands, and return its label."""
        with self.log.transaction():
            state, undone = self.state, {decision.undoes for decision in self.decisions}
            number, last = next(
                (number, decision)
                for number, decision in reversed(list(enumerate(self.decisions, 1)))
                if number not in undone and not decision.undoes
            )
            if number == 1:
                raise Illegal("There is nothing to undo: this is the start.", "nothing_to_undo")
            if isinstance(raced := last.changes[0], Raced) and raced.game:
                raise Illegal(
                    f"The last thing was heat {raced.heat}, which the companion refereed.",
                    "refereed_heat",
                    game_id=self.log.id_of(raced.game),
                )
            self.check_free([racer for one in state.queue() if one.run for racer in one.racers])
            self.append(Decision(timestamp(), "", undoes=number))
        return last.label

    def append(self, decision: Decision) -> None:
        body = adapter(Decision).dump_json(decision).decode()
        rows.add_decision(self.log, self.id, len(self.decisions) + 1, body)

    def call_heat(self) -> Lineup | None:
        """The next heat whose racers no other table has. They are this table's until released."""
        busy: set[int] = set()
        with self.log.transaction():
            self.release_racers()
            for lineup in self.state.queue():
                if busy.isdisjoint(lineup.racers):
                    if (elsewhere := self._locks.take(lineup.racers)) is None:
                        return lineup
                    busy.add(elsewhere)
        return None

    def on_deck(self, called: Lineup | None = None) -> Lineup | None:
        """The heat that is likely to come after the one that is called or under way."""
        others = (one for one in self.state.queue() if not called or one.heat != called.heat)
        candidates = list(islice((one for one in others if not one.run), _LOOK_AHEAD))
        with self.log.transaction():
            free = (one for one in candidates if self._locks.find_busy(one.racers) is None)
            return next(free, None)

    def take_racers(self, racers: Sequence[int]) -> None:
        """Raises `Busy` if another table has one of them."""
        with self.log.transaction():
            self._refuse_if_busy(self._locks.take(racers))

    def check_free(self, racers: Sequence[int]) -> None:
        """Raises `Busy` if another table has one of them."""
        with self.log.transaction():
            self._refuse_if_busy(self._locks.find_busy(racers))

    def release_racers(self) -> None:
        self._locks.release_all()

    def _refuse_if_busy(self, racer: int | None) -> None:
        if racer is not None:
            name = self.state.name(racer)
            raise Busy(f"{name} is racing at another table: finish or quit that heat first.")

    def _time_of(self, index: int) -> datetime:
        _ = self.state  # Reads the newest decisions.
        return datetime.fromisoformat(self.decisions[index].at)
