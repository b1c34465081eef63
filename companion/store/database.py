"""Opening the log's file: its schema, its version and its durability."""

import errno
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.store.errors import LogError

APPLICATION_ID = 0x436F6D70  # "Comp"
BUSY_SECONDS = 5

# Entry n turns format n into format n + 1. A released entry is never edited.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE players (
            uuid TEXT PRIMARY KEY,
            folded_name TEXT NOT NULL
        )""",
        "CREATE INDEX players_by_name ON players (folded_name)",
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            uuid TEXT NOT NULL UNIQUE,
            game TEXT NOT NULL,
            rules_version INTEGER NOT NULL,
            settings TEXT NOT NULL,
            seed TEXT NOT NULL,
            started_at TEXT NOT NULL
        )""",
        """CREATE TABLE seats (
            game_id INTEGER NOT NULL REFERENCES games,
            seat INTEGER NOT NULL,
            player TEXT NOT NULL REFERENCES players,
            name TEXT NOT NULL,
            PRIMARY KEY (game_id, seat)
        )""",
        """CREATE TABLE entries (
            id INTEGER PRIMARY KEY,
            game_id INTEGER NOT NULL REFERENCES games,
            number INTEGER NOT NULL,
            kind TEXT NOT NULL,
            at TEXT NOT NULL,
            source TEXT NOT NULL,
            prompt_id TEXT,
            receipt TEXT,
            moves INTEGER NOT NULL,
            body TEXT NOT NULL,
            checksum INTEGER NOT NULL,
            UNIQUE (game_id, number)
        )""",
        "CREATE INDEX entries_by_receipt ON entries (receipt) WHERE receipt IS NOT NULL",
        """CREATE TABLE results (
            entry_id INTEGER PRIMARY KEY REFERENCES entries,
            body TEXT NOT NULL,
            checksum INTEGER NOT NULL
        )""",
        """CREATE TABLE devices (
            id INTEGER PRIMARY KEY,
            address TEXT NOT NULL,
            at TEXT NOT NULL
        )""",
    ),
    (
        """CREATE TABLE tournaments (
            id INTEGER PRIMARY KEY,
            uuid TEXT NOT NULL UNIQUE
        )""",
        """CREATE TABLE decisions (
            id INTEGER PRIMARY KEY,
            tournament_id INTEGER NOT NULL REFERENCES tournaments,
            number INTEGER NOT NULL,
            body TEXT NOT NULL,
            checksum INTEGER NOT NULL,
            UNIQUE (tournament_id, number)
        )""",
    ),
)


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    """Within another, it is part of that one."""
    if connection.in_transaction:
        yield
        return
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def open_for_writing(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    if _is_read_only(path):
        raise PermissionError(errno.EACCES, "read-only")
    with _closed_on_failure(_connect(path, "mode=rwc")) as connection:
        _format_of(connection, path)  # A file that is not ours must not be touched at all.
        _use_wal(connection)
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # macOS: flush the drive's cache too.
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA cache_size = -256")  # KiB. Rows are written, and seldom read.
        _migrate(connection, path)
    return connection


def open_for_reading(path: Path) -> sqlite3.Connection:
    """Works in a read-only folder too. A log that is absent is empty, and is not created."""
    if not path.exists():
        return open_in_memory()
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


def open_in_memory() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", isolation_level=None)
    _migrate(connection, Path(":memory:"))
    return connection


def _has_wal(path: Path) -> bool:
    try:
        return Path(f"{path.resolve()}-wal").stat().st_size > 0
    except FileNotFoundError:
        return False


def _is_read_only(path: Path) -> bool:
    """Asked first, since SQLite would leave read-only side files that block writing later."""
    places = [place for place in (path, path.resolve().parent) if place.exists()]
    return not all(os.access(place, os.W_OK) for place in places)


def _connect(path: Path, options: str) -> sqlite3.Connection:
    # SQLite takes a Windows share only as a path, not as the URI's host.
    uri = path.resolve().as_uri()
    uri = uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)
    return sqlite3.connect(f"{uri}?{options}", timeout=BUSY_SECONDS, isolation_level=None, uri=True)


@contextmanager
def _closed_on_failure(connection: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    try:
        yield connection
    except BaseException:
        connection.close()
        raise


def _open_existing(path: Path, options: str) -> sqlite3.Connection:
    with _closed_on_failure(_connect(path, options)) as connection:
        if _format_of(connection, path) == len(MIGRATIONS):
            return connection
        copy = sqlite3.connect(":memory:", isolation_level=None)  # Reading must change no file.
        connection.backup(copy)
        connection.close()
        _migrate(copy, path)
    return copy


def _format_of(connection: sqlite3.Connection, path: Path) -> int:
    owner, version, objects = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != APPLICATION_ID and (owner or version or objects):
        raise LogError(f"{path} is another program's database.", "log_foreign")
    if version > len(MIGRATIONS):
        raise LogError(
            f"The log {path} was written by a newer companion (format {version}; "
            f"this one reads up to {len(MIGRATIONS)}): upgrade the companion."
        )
    return int(version)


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


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    if _format_of(connection, path) == len(MIGRATIONS):
        return
    with transaction(connection):
        for statements in MIGRATIONS[_format_of(connection, path) :]:
            for statement in statements:
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
