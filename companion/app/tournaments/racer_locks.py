"""Keeping each racer at one table at a time."""

from collections.abc import Iterable

from companion.store.lock import Busy
from companion.store.log import Log


class RacerLocks:
    """The racers of a tournament whom one table has. No other table can call them meanwhile.

    Use it inside a transaction of the log. Otherwise two tables that call a heat at the same moment
    could each take one of its racers, and both give up.
    """

    def __init__(self, log: Log, tournament_uuid: str) -> None:
        self._log = log
        self._uuid = tournament_uuid
        self._held: set[int] = set()

    def take(self, racers: Iterable[int]) -> int | None:
        """Take them all, or none. Returns one whom another table has, or None if all are taken."""
        before = set(self._held)
        for racer in set(racers) - before:
            try:
                self._log.lock(f"{self._uuid}-{racer}", keeps_file=True)
            except Busy:
                self._release(self._held - before)
                return racer
            self._held.add(racer)
        return None

    def find_busy(self, racers: Iterable[int]) -> int | None:
        """One of them whom another table has, if there is one."""
        before = set(self._held)
        busy = self.take(racers)
        self._release(self._held - before)
        return busy

    def are_all_taken(self, racers: Iterable[int]) -> bool:
        """Whether each of them is at some table, which may be this one."""
        return all(one in self._held or self.find_busy([one]) is not None for one in racers)

    def release_all(self) -> None:
        self._release(set(self._held))

    def _release(self, racers: set[int]) -> None:
        for racer in racers:
            self._log.unlock(f"{self._uuid}-{racer}")
        self._held -= racers
