"""One tournament in the log, and adding decisions to it."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from itertools import islice

from companion.app.tournaments.racer_locks import RacerLocks
from companion.engine.errors import Illegal
from companion.store import tournaments as rows
from companion.store.errors import Damaged
from companion.store.lock import Busy
from companion.store.log import Log, adapter
from companion.store.rows import timestamp
from companion.tournament.changes import Change, Decision, Entered, Planned, Raced, Withdrawn
from companion.tournament.scheduling.planner import replan
from companion.tournament.state import Lineup, Tournament

_LOOK_AHEAD = 50
"""How many heats are tried for one that can be on deck."""


def read_decisions(bodies: Sequence[str]) -> list[Decision]:
    # One by one, because a row takes twenty times its size in memory while it is being read.
    return list(map(adapter(Decision).validate_json, bodies))


def _refereed_in(decision: Decision) -> Raced | None:
    first = decision.changes[0] if decision.changes else None
    return first if isinstance(first, Raced) and first.game else None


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
        check: Callable[[Tournament, Tournament], None] | None = None,
    ) -> None:
        """Add a decision. `check` is first given the states before and after it, and may raise."""
        with self.log.transaction():
            before = self.state
            changes = changes_for(before)
            has_come_or_gone = any(isinstance(one, Entered | Withdrawn) for one in changes)
            planned = replan(before, changes, self._called_heats() if has_come_or_gone else ())
            decision = Decision(timestamp(), label, tuple(planned))
            if check:
                check(before, before.after(decision.changes, decision.at))
            self.append(decision)

    def last_entered(self) -> tuple[int, Decision] | None:
        """The newest row that stands and is no refereed heat, with its number."""
        return next((one for one in self._standing() if not _refereed_in(one[1])), None)

    def undo(self, number: int | None = None) -> str:
        """Take back the newest decision that stands, and return its label.

        With the `number` that `last_entered` gave, refereed heats may have come after it.
        """
        with self.log.transaction():
            state, newest = self.state, next(self._standing(), None)
            if newest is None:
                raise Illegal("There is nothing to undo: this is the start.", "nothing_to_undo")
            if number is None and (raced := _refereed_in(newest[1])):
                raise Illegal(
                    f"The last thing was heat {raced.heat}, which the companion refereed.",
                    "refereed_heat",
                    game_id=self.log.id_of(raced.game),
                )
            row, last = self.last_entered() or newest
            if number not in (None, row):
                raise Illegal("Something else has been entered since, so nothing was undone.")
            undoing = Decision(timestamp(), "", undoes=row)
            self._check_undo(state, undoing, is_newest=row == newest[0])
            self.append(undoing)
        return last.label

    def append(self, decision: Decision) -> None:
        body = adapter(Decision).dump_json(decision).decode()
        rows.add_decision(self.log, self.id, len(self.decisions) + 1, body)

    def call_heat(self, wanted: int | None = None) -> Lineup | None:
        """The next heat whose racers no other table has. They are this table's until released.

        The heat with the number `wanted` is tried first.
        """
        busy: set[int] = set()
        with self.log.transaction():
            self.release_racers()
            queue = self.state.queue()
            for lineup in sorted(queue, key=lambda o: o.heat.number != wanted) if wanted else queue:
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

    def _standing(self) -> Iterator[tuple[int, Decision]]:
        """The rows after the first that have not been undone, with their numbers, newest first."""
        _ = self.state  # Reads the newest decisions.
        undone = {decision.undoes for decision in self.decisions}
        for number in range(len(self.decisions), 1, -1):
            if number not in undone and not self.decisions[number - 1].undoes:
                yield number, self.decisions[number - 1]

    def _check_undo(self, now: Tournament, undoing: Decision, *, is_newest: bool) -> None:
        """Refuses it if a heat that is under way, or was refereed since, depends on the row."""
        label = self.decisions[undoing.undoes - 1].label
        too_late = Illegal(f"Heats have been raced since, so it is too late to take back {label}.")
        try:
            after = Tournament.replay([*self.decisions, undoing])
            changed = [one for n, one in now.lineups.items() if after.lineups.get(n) != one]
        except (LookupError, ValueError):
            raise too_late from None
        self.check_free([racer for one in changed if one.status == "begun" for racer in one.racers])
        later = [one for number, one in self._standing() if number > undoing.undoes]
        raced = {raced.heat for raced in map(_refereed_in, later) if raced}
        has_planned = any(isinstance(one, Planned) for row in later for one in row.changes)
        if not is_newest and (has_planned or any(one.heat.number in raced for one in changed)):
            raise too_late

    def _called_heats(self) -> list[int]:
        """The heats whose racers all stand at a table."""
        called, taken = [], set[int]()
        for lineup in self.state.queue()[:_LOOK_AHEAD]:
            if taken.isdisjoint(lineup.racers) and self._locks.are_all_taken(lineup.racers):
                called.append(lineup.heat.number)
                taken.update(lineup.racers)
        return called

    def _refuse_if_busy(self, racer: int | None) -> None:
        if racer is not None:
            name = self.state.name(racer)
            raise Busy(f"{name} is racing at another table: finish or quit that heat first.")

    def _time_of(self, index: int) -> datetime:
        _ = self.state  # Reads the newest decisions.
        return datetime.fromisoformat(self.decisions[index].at)
