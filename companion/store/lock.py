"""Locks that keep a game, or a racer, at one table at a time."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from companion.store.errors import LogError, explained


class Busy(LogError):
    """Another table, in this program or in another, has the game or the racer."""

    default_code = "busy"


class Lock:
    """An exclusive SQLite transaction on an empty file. It is freed if the program is killed.

    Earlier releases lock in the same way, and have to be kept out. filelock's `FileLock` would not
    keep them out, and its `ReadWriteLock` can need hard links, which a USB stick does not have.
    """

    def __init__(self, log_path: Path, name: str, *, keeps_file: bool) -> None:
        """Takes the lock or raises `Busy`.

        Removing the file is not atomic, so a lock that tables compete for has to keep it.
        """
        self._keeps_file = keeps_file
        self._path = Path(f"{log_path.resolve()}.locks") / name
        with explained(log_path):
            self._path.parent.mkdir(exist_ok=True)
            self._connection = sqlite3.connect(self._path, timeout=0, isolation_level=None)
            try:
                self._connection.execute("PRAGMA journal_mode = OFF")
                self._connection.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                self._connection.close()
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                    raise
                raise Busy("That is in use at another table.") from None

    def release(self) -> None:
        self._connection.close()
        # Should two tables slip in around this, the entries' unique numbers stop the second.
        if not self._keeps_file:
            with suppress(OSError):
                self._path.unlink()
