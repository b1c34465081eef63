"""A logged tournament, which several tables may change at once."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import islice
from typing import Self
from uuid import uuid4

from companion.engine.errors import Illegal, Unreadable
from companion.engine.text import fold, quoted
from companion.store import tournaments as rows
from companion.store.errors import LogError, damaged
from companion.store.lock import Busy
from companion.store.log import Log, adapter
from companion.store.rows import timestamp
from companion.tournament.changes import Change, Decision, Raced, TournamentRules
from companion.tournament.scheduling.planner import replan
from companion.tournament.state import Lineup, Tournament
from companion.tournament.wording import AffectedHeat, touches

_LOOK_AHEAD = 50

Agrees = Callable[[Sequence[AffectedHeat]], bool]


class Unconfirmed(Illegal):
    def __init__(self, touched: Sequence[AffectedHeat]) -> None:
        super().__init__("Nothing has changed. To go ahead, add --yes.")
        self.touched = touched


def read_decisions(bodies: Sequence[str]) -> list[Decision]:
    decisions: list[Decision] = adapter(list[Decision]).validate_json(f"[{','.join(bodies)}]")
    return decisions


class Meeting:
    def __init__(self, log: Log, identity: tuple[int, str]) -> None:
        self.log = log
        self.id, self.uuid = identity
        self.decisions: list[Decision] = []
        self._state: Tournament | None = None
        self._held: set[int] = set()

    @classmethod
    def found(cls, log: Log, rules: TournamentRules, entries: Sequence[Change]) -> Self:
        changes, uuid = (rules, *replan(Tournament(rules), entries)), str(uuid4())
        with log.transaction():
            meeting = cls(log, (rows.add_tournament(log, uuid), uuid))
            meeting._append(decision := Decision(timestamp(), "", changes))
        meeting.decisions, meeting._state = [decision], Tournament.replay([decision])
        return meeting

    @classmethod
    def every(cls, log: Log) -> list[Self]:
        return [cls(log, identity) for identity in rows.tournaments(log)]

    @classmethod
    def find(cls, log: Log, which: str | None) -> Self:
        """By id or title, or else the one that changed last."""
        if not (meetings := cls.every(log)[::-1]):
            raise LogError("There is no tournament yet: start one with companion tournament new.")
        found = next((one for one in meetings if which in (None, str(one.id))), None)
        titled = (one for one in meetings if fold(one.state.rules.title) == fold(which or ""))
        if found := found or next(titled, None):
            return found
        raise Unreadable(f"There is no tournament {quoted(which or '')}: see tournament list.")

    @property
    def state(self) -> Tournament:
        """With whatever other tables have added."""
        try:
            if new := rows.decisions(self.log, self.id, len(self.decisions)):
                self.decisions += (more := read_decisions(new))
                if self._state and len(more) == 1 and not more[0].undoes:
                    self._state = self._state.after(more[0].changes, more[0].at)
                else:
                    self._state = Tournament.replay(self.decisions)
            if self._state is None:
                raise ValueError("it has no rows")
        except (ValueError, LookupError):
            raise damaged(self.log.path, f"tournament {self.id} cannot be read") from None
        return self._state

    @property
    def changed_at(self) -> datetime:
        return datetime.fromisoformat(self.decisions[-1].at)

    def decide(
        self,
        label: str,
        make: Callable[[Tournament], Sequence[Change]],
        agrees: Agrees = lambda touched: True,
        about: int = 0,
    ) -> list[AffectedHeat]:
        """Returns the pairings that it changed, besides heat `about`. `agrees` must not wait."""
        with self.log.transaction():
            before = self.state
            decision = Decision(timestamp(), label, tuple(replan(before, make(before))))
            touched = touches(before, before.after(decision.changes, decision.at), about)
            if touched and not agrees(touched):
                raise Unconfirmed(touched)
            self._append(decision)
        return touched

    def undo(self) -> str:
        """Takes back the newest decision that stands, and returns its label."""
        with self.log.transaction():
            state, undone = self.state, {decision.undoes for decision in self.decisions}
            number, last = next(
                (number, decision)
                for number, decision in reversed(list(enumerate(self.decisions, 1)))
                if number not in undone and not decision.undoes
            )
            if number == 1:
                raise Illegal("There is nothing to undo: this is the start.")
            if isinstance(raced := last.changes[0], Raced) and raced.game:
                raise Illegal(
                    f"The last thing was heat {raced.heat}, which the companion refereed. Correct "
                    f"it with companion resume {self.log.id_of(raced.game)}, or record or rerun it."
                )
            self.check_free([r for one in state.queue() if one.run for r in one.racers])
            self._append(Decision(timestamp(), "", undoes=number))
        return last.label

    def call(self) -> Lineup | None:
        """The next heat whose racers no other table has. They are this table's until `let_go`."""
        self.let_go()
        busy: set[int] = set()
        with self.log.transaction():
            for lineup in self.state.queue():
                if busy.isdisjoint(lineup.racers):
                    if (taken := self._hold(lineup.racers)) is None:
                        return lineup
                    busy.add(taken)
                    self.let_go()
        return None

    def on_deck(self, called: Lineup | None) -> Lineup | None:
        others = (one for one in self.state.queue() if not called or one.heat != called.heat)
        for lineup in islice((one for one in others if not one.run), _LOOK_AHEAD):
            with suppress(Busy):
                self.check_free(lineup.racers)
                return lineup
        return None

    def hold(self, racers: Sequence[int]) -> None:
        if (taken := self._hold(racers)) is not None:
            name = self.state.name(taken)
            raise Busy(f"{name} is racing at another table: finish or quit that heat first.")

    def check_free(self, racers: Sequence[int]) -> None:
        held = frozenset(self._held)
        with self.log.transaction():  # Or a table that is calling a heat might find them taken.
            try:
                self.hold(racers)
            finally:
                self.let_go(held)

    def let_go(self, keep: frozenset[int] = frozenset()) -> None:
        for racer in self._held - keep:
            self.log.unlock(f"{self.uuid}-{racer}")
        self._held &= keep

    def _hold(self, racers: Sequence[int]) -> int | None:
        """Returns one whom another table has, if any. A kill frees them."""
        for racer in racers:
            if racer in self._held:
                continue
            try:
                self.log.lock(f"{self.uuid}-{racer}", keeps_file=True)
            except Busy:
                return racer
            self._held.add(racer)
        return None

    def _append(self, decision: Decision) -> None:
        body = adapter(Decision).dump_json(decision).decode()
        rows.add_decision(self.log, self.id, len(self.decisions) + 1, body)
