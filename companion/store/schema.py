"""The log's tables, and upgrading a log from an older format."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path

from companion.store.checksums import game_checksum
from companion.store.errors import LogError

APPLICATION_ID = 0x436F6D70  # "Comp"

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
    (
        # Rows from the older formats have no row_checksum, and their games are marked as upgraded.
        "ALTER TABLE games ADD COLUMN checksum INTEGER",
        "ALTER TABLE games ADD COLUMN is_upgraded INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE entries ADD COLUMN row_checksum INTEGER",
        "ALTER TABLE decisions ADD COLUMN row_checksum INTEGER",
    ),
    (
        """CREATE TABLE record_changes (
            id INTEGER PRIMARY KEY,
            uuid TEXT NOT NULL,
            at TEXT NOT NULL,
            body TEXT NOT NULL,
            checksum INTEGER NOT NULL
        )""",
    ),
)
FORMAT = len(MIGRATIONS)


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    """Within another, it is part of that one."""
    if connection.in_transaction:
        yield
        return
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def format_of(connection: sqlite3.Connection, path: Path) -> int:
    owner, version, objects = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != APPLICATION_ID and (owner or version or objects):
        raise LogError(f"{path} is another program's database.", "log_foreign")
    if version > FORMAT:
        raise LogError(
            f"The log {path} was written by a newer companion (format {version}; "
            f"this one reads up to {FORMAT}): upgrade the companion."
        )
    return int(version)


def definitions(connection: sqlite3.Connection) -> dict[int, tuple[str, str, str, str | None]]:
    """The type, name, table and SQL of each table and index, by its place in the list of them."""
    rows = connection.execute("SELECT rowid, type, name, tbl_name, sql FROM sqlite_master")
    return {row[0]: row[1:] for row in rows}


def proper_definitions(version: int) -> dict[int, tuple[str, str, str, str | None]]:
    """Those of a sound log in this format."""
    with closing(sqlite3.connect(":memory:")) as empty:
        for statement in chain.from_iterable(MIGRATIONS[:version]):
            empty.execute(statement)
        return definitions(empty)


def migrate(connection: sqlite3.Connection, path: Path) -> None:
    """Bring a log up to the newest format, in one transaction."""
    if format_of(connection, path) == FORMAT:
        return
    # Read first, because SQLite refuses to write in a transaction that has met a damaged page.
    checksums = list(_game_checksums(connection))
    with transaction(connection):
        for statements in MIGRATIONS[format_of(connection, path) :]:
            for statement in statements:
                connection.execute(statement)
        sql = "UPDATE games SET checksum = ? WHERE id = ? AND is_upgraded AND checksum IS NULL"
        connection.executemany(sql, checksums)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {FORMAT}")


def _game_checksums(connection: sqlite3.Connection) -> Iterator[tuple[int, int]]:
    """A checksum and an id for each game, as far as the games can be read."""
    games = "SELECT id, uuid, game, rules_version, settings, seed, started_at FROM games"
    seats = "SELECT name, player FROM seats WHERE game_id = ? ORDER BY seat"
    with suppress(sqlite3.DatabaseError):
        for game_id, uuid, *header in connection.execute(games):
            yield game_checksum(uuid, header, connection.execute(seats, (game_id,))), game_id
