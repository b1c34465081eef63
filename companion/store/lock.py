"""One table to a game.

The lock is an exclusive SQLite transaction on an empty file: the operating system holds it,
so a kill frees it, and it works alike on Linux, macOS and Windows.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path

from companion.store.errors import LogError, explained


class GameBusy(LogError):
    pass


class GameLock:
    def __init__(self, log_path: Path, game_uuid: str, label: str, *, is_contested: bool) -> None:
        """The file of a lock that tables compete for stays, since removing it is not atomic."""
        self._is_contested = is_contested
        self._path = Path(f"{log_path.resolve()}.locks") / game_uuid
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
                raise GameBusy(
                    f"{label} is already open in another companion: play it there, or quit that."
                ) from None

    def release(self) -> None:
        self._connection.close()
        # Should two tables slip in around this, the entries' unique numbers stop the second.
        if not self._is_contested:
            with suppress(OSError):
                self._path.unlink()
