"""Opening the log's file, so that what is written survives a crash."""

import errno
import os
import re
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from companion.store import side_files
from companion.store.backups import back_up_before
from companion.store.errors import LogError, is_damage
from companion.store.schema import FORMAT, definitions, format_of, migrate, proper_definitions

BUSY_SECONDS = 5
_TEXT = partial(str, encoding="utf-8", errors="replace")
"""A damaged letter then fails its own row's checksum, and not the whole query."""


def open_for_writing(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    if _is_read_only(path):
        raise PermissionError(errno.EACCES, "read-only")
    with _closed_on_failure(_connect(path, "mode=rwc")) as connection:
        found = format_of(connection, path)  # A file that is not ours must not be touched at all.
        if 0 < found < FORMAT:
            back_up_before(connection, path, "upgrade")
        _use_wal(connection)
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # macOS: flush the drive's cache too.
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA cache_size = -256")  # KiB. Rows are written, and seldom read.
        migrate(connection, path)
    return connection


def open_for_reading(path: Path) -> sqlite3.Connection:
    """Works in a read-only folder too. A log that is absent is empty, and is not created."""
    if not path.exists():
        return open_temporary()
    # `immutable` needs no side files, but would miss the moves in a WAL.
    is_whole = not _has_wal(path)
    if is_whole and _is_read_only(path):
        return _open_existing(path, "immutable=1")
    try:
        return _open_existing(path, "mode=rw")
    except sqlite3.OperationalError as error:
        no_room = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL)
        if not (is_whole and error.sqlite_errorcode & 0xFF in no_room):
            raise
        return _open_existing(path, "immutable=1")


def open_temporary() -> sqlite3.Connection:
    """An empty log that is gone when it is closed. It is in memory for as long as it is small."""
    connection = _temporary_database()
    migrate(connection, Path())
    return connection


class _Salvaged(sqlite3.Connection):
    """A connection to the readable rows of a damaged log."""


def is_sound(connection: sqlite3.Connection) -> bool:
    """Whether its pages, its indexes and the definitions of its tables are as they should be."""
    try:
        if isinstance(connection, _Salvaged) or not _has_proper_definitions(connection, FORMAT):
            return False
        return connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        return False


def salvaged(damaged: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    """A temporary log with every row that can still be read. Raises `LogError` if none can."""
    from companion.store import salvage  # A sound log never needs it.

    with ExitStack() as stack, _closed_on_failure(_temporary_database(_Salvaged)) as copy:
        migrate(copy, path)
        version = format_of(damaged, path)
        if not _has_proper_definitions(damaged, version):
            original, damaged = damaged, stack.enter_context(closing(_temporary_database()))
            original.backup(damaged)
            _read_despite_damage(damaged)
            if not salvage.mend_definitions(damaged, proper_definitions(version)):
                raise LogError(f"The start of the log {path} is damaged.", "log_unreadable")
        salvage.copy_readable_rows(damaged, copy)
    return copy


def _has_proper_definitions(connection: sqlite3.Connection, version: int) -> bool:
    def without_spaces(found: Mapping[int, object]) -> set[str]:
        return {re.sub(r"\s|\\n", "", str(one)) for one in found.values()}

    return without_spaces(proper_definitions(version)) <= without_spaces(definitions(connection))


def repair(path: Path) -> Path:
    """Build the file anew from its readable rows. Returns where the damaged file is kept."""
    if _is_read_only(path):
        raise PermissionError(errno.EACCES, "read-only")
    with closing(_connect(path, "mode=rw")) as connection:
        _read_despite_damage(connection)
        format_of(connection, path)
        # Keeps every other program out, so that no move comes in between reading and writing.
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        connection.executescript("BEGIN EXCLUSIVE; COMMIT")
        with closing(salvaged(connection, path)) as copy:
            kept = back_up_before(connection, path, "repair")
            copy.backup(connection)
    return kept


def _temporary_database(kind: type[sqlite3.Connection] = sqlite3.Connection) -> sqlite3.Connection:
    connection = sqlite3.connect("", isolation_level=None, factory=kind)
    connection.text_factory = _TEXT
    return connection


def _read_despite_damage(connection: sqlite3.Connection) -> None:
    # With this, SQLite also opens a file that is cut short, or has a damaged table definition.
    connection.execute("PRAGMA writable_schema = ON")


def _has_wal(path: Path) -> bool:
    try:
        return side_files.side_file(path, "-wal").stat().st_size > 0
    except FileNotFoundError:
        return False


def _is_read_only(path: Path) -> bool:
    """Asked first, since SQLite would leave read-only side files that block writing later."""
    places = [place for place in (path, path.resolve().parent) if place.exists()]
    return not all(os.access(place, os.W_OK) for place in places)


def _connect(path: Path, options: str) -> sqlite3.Connection:
    side_files.check_name(path)
    # SQLite takes a Windows share only as a path, not as the URI's host.
    uri = path.resolve().as_uri()
    uri = uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)
    uri = f"{uri}?{options}"
    connection = sqlite3.connect(uri, timeout=BUSY_SECONDS, isolation_level=None, uri=True)
    connection.text_factory = _TEXT
    return connection


@contextmanager
def _closed_on_failure(connection: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    try:
        yield connection
    except BaseException:
        connection.close()
        raise


def _open_existing(path: Path, options: str) -> sqlite3.Connection:
    with _closed_on_failure(_connect(path, options)) as connection:
        _read_despite_damage(connection)
        if (found := format_of(connection, path)) == FORMAT:
            return connection
    with closing(connection):  # Reading must change no file, so a copy is upgraded.
        if not _has_proper_definitions(connection, found):
            return salvaged(connection, path)
        try:
            with _closed_on_failure(_temporary_database()) as copy:
                connection.backup(copy)
                migrate(copy, path)
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
            return salvaged(connection, path)
    return copy


def _use_wal(connection: sqlite3.Connection) -> None:
    # Changing the journal mode does not wait for a table that is creating the same log.
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
