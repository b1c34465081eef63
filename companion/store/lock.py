"""Locks that keep a game, or a racer, at one table at a time."""

from contextlib import suppress
from pathlib import Path

from companion.store.errors import LogError, explained


class Busy(LogError):
    """Another table, in this program or in another, has the game or the racer."""

    default_code = "busy"


class Lock:
    """A lock that the operating system holds, so that it is freed if the program is killed.

    It is a `ReadWriteLock`, which locks through SQLite as earlier releases do. A plain `FileLock`
    would not keep those out.
    """

    def __init__(self, log_path: Path, name: str, *, keeps_file: bool) -> None:
        """Takes the lock or raises `Busy`.

        Removing the file is not atomic, so a lock that tables compete for has to keep it.
        """
        import filelock  # Slow to load, and the commands that only read take no lock.

        self._keeps_file = keeps_file
        self._path = Path(f"{log_path.resolve()}.locks") / name
        with explained(log_path):
            self._lock = filelock.ReadWriteLock(self._path, blocking=False, is_singleton=False)
            try:
                self._lock.acquire_write()
            except filelock.Timeout:
                self._lock.close()
                raise Busy("That is in use at another table.") from None

    def release(self) -> None:
        self._lock.close()
        # Should two tables slip in around this, the entries' unique numbers stop the second.
        if not self._keeps_file:
            with suppress(OSError):
                self._path.unlink()
