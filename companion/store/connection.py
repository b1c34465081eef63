"""One connection to the log's file: queries, transactions, locks and the daily copy."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any, Self

from companion.store import database, schema
from companion.store.backups import back_up_daily
from companion.store.errors import explained, is_damage
from companion.store.lock import Lock


class Connection:
    """Each table has its own, and uses it from one thread."""

    def __init__(self, path: Path | None, *, writing: bool = True) -> None:
        """Without a path, the log is temporary and is gone at the end."""
        self.path = path or Path(":memory:")
        self.is_kept = path is not None
        self._is_writing = writing
        self._locks: dict[str, Lock] = {}
        self._backed_up_on: date | None = None
        self._salvage: tuple[object, sqlite3.Connection] | None = None
        """A copy of the readable rows, after what tells whether the log has changed since."""
        with explained(self.path):
            if path is None:
                self._db = database.open_temporary()
            elif writing:
                self._db = database.open_for_writing(path)
            else:
                self._db = database.open_for_reading(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        for name in list(self._locks):
            self.unlock(name)
        if self._backed_up_on:  # A new log had nothing to copy when it was first written to.
            back_up_daily(self._db, self.path, self._backed_up_on)
        if self._salvage:
            self._salvage[1].close()
        self._db.close()

    def lock(self, name: str, *, keeps_file: bool = False) -> None:
        """Keep every other table out until `unlock`, or until the log is closed.

        Raises `Busy` if it is locked already, even through this same connection.
        """
        if self.is_kept:
            self._locks[name] = Lock(self.path, name, keeps_file=keeps_file)

    def unlock(self, name: str) -> None:
        if lock := self._locks.pop(name, None):
            lock.release()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, with other writers kept out meanwhile."""
        is_new_day = self._backed_up_on != (today := date.today())
        if is_new_day and self.is_kept and self._is_writing and not self._db.in_transaction:
            self._backed_up_on = today
            back_up_daily(self._db, self.path, today)
        with explained(self.path), schema.transaction(self._db):
            yield

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """What is read meanwhile is of one moment."""
        self.write("BEGIN")
        try:
            yield
        finally:
            self._db.rollback()

    def write(self, sql: str, *parameters: object) -> int:
        """Returns the id of the row that was added."""
        with explained(self.path):
            return self._db.execute(sql, parameters).lastrowid or 0

    def query(self, sql: str, *parameters: object) -> list[Any]:
        """If it meets a damaged page, it is answered from the rows that can still be read."""
        with explained(self.path):
            try:
                return self._db.execute(sql, parameters).fetchall()
            except sqlite3.Error as error:
                if not is_damage(error):
                    raise
            return self._readable_rows().execute(sql, parameters).fetchall()

    def version(self) -> int:
        """A number that changes whenever another connection has added to the log."""
        with explained(self.path):
            return int(self._db.execute("PRAGMA data_version").fetchone()[0])

    def check_pages(self) -> bool:
        """Whether the file's pages and indexes are sound. This reads the whole file.

        A damaged index can hide a row without any error. So if they are not, a connection that
        only reads uses the readable rows from then on.
        """
        with explained(self.path):
            if database.is_sound(self._db):
                return True
            if not self._is_writing:
                damaged, self._db = self._db, database.salvaged(self._db, self.path)
                damaged.close()
        return False

    def _readable_rows(self) -> sqlite3.Connection:
        now = (self.version(), self._db.total_changes)
        if self._salvage and self._salvage[0] != now:
            self._salvage[1].close()
            self._salvage = None
        self._salvage = self._salvage or (now, database.salvaged(self._db, self.path))
        return self._salvage[1]
