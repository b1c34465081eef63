"""Getting the readable rows out of a log whose pages or indexes are damaged."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import Any

from companion.store.checksums import checksum_of
from companion.store.rows import EntryRow
from companion.store.schema import definitions

_TABLES = (
    "players", "games", "seats", "results", "entries", "devices", "tournaments", "decisions",
    "record_changes",
)  # fmt: skip
"""Results come before entries, because an entry's checksum covers its result."""
_LONGEST_GAP = 5000
"""After this many row ids in a row that cannot be found, a table is taken to have ended."""
_STAND_INS = {
    "entries": (
        "SELECT rowid, game_id, number FROM entries INDEXED BY sqlite_autoindex_entries_1",
        "INSERT OR IGNORE INTO entries VALUES (?, ?, ?, '', '', '', NULL, NULL, 0, '', -1, -1)",
    ),
    "decisions": (
        "SELECT rowid, tournament_id, number FROM decisions"
        " INDEXED BY sqlite_autoindex_decisions_1",
        "INSERT OR IGNORE INTO decisions VALUES (?, ?, ?, '', -1, -1)",
    ),
}
"""How to ask an index which rows there were, and how to add an empty row for one that is lost."""


def mend_definitions(copy: sqlite3.Connection, proper: Mapping[int, Sequence[str | None]]) -> bool:
    """Write the tables' definitions anew, in a copy of a log. False if a whole table is lost."""
    places = {row[1]: place for place, row in definitions(copy).items()}
    known = {row[1] for row in proper.values()}
    misnamed = {place for name, place in places.items() if name not in known}
    sql = "UPDATE sqlite_master SET (type, name, tbl_name, sql) = (?, ?, ?, ?) WHERE rowid = ?"
    for usual_place, (kind, name, *rest) in proper.items():
        if name in places or usual_place in misnamed:
            copy.execute(sql, (kind, name, *rest, places.get(str(name), usual_place)))
        elif kind == "table" and name not in ("players", "devices"):
            return False
    copy.execute("PRAGMA writable_schema = RESET")  # Reads them again.
    copy.execute("PRAGMA writable_schema = ON")
    return True


def copy_readable_rows(damaged: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    """Fill an empty log. What has lost a row stays damaged there, and does not seem shorter."""
    copy.execute("BEGIN")
    for table in _TABLES:
        columns = [row[1] for row in copy.execute(f"PRAGMA table_info({table})")]
        for row_id, *values in _readable_rows(damaged, table):
            names = ", ".join(["rowid", *columns[: len(values)]])
            sql = f"INSERT OR IGNORE INTO {table} ({names}) VALUES (?{', ?' * len(values)})"
            with suppress(sqlite3.DatabaseError):
                if not _fails_its_checksum(copy, table, values):
                    copy.execute(sql, (row_id, *values))
    for ask_index, add_empty_row in _STAND_INS.values():
        for key in _until_damage(damaged, ask_index):
            with suppress(sqlite3.DatabaseError):
                copy.execute(add_empty_row, key)
    copy.execute("COMMIT")


def _readable_rows(damaged: sqlite3.Connection, table: str) -> Iterator[Sequence[Any]]:
    """Reads the table from its start, and then asks for each row that this did not reach."""
    select, seen = f"SELECT rowid, * FROM {table} NOT INDEXED", set()
    for row in _until_damage(damaged, select):
        seen.add(row[0])
        yield row
    last_found = 0
    for row_id in count(1):
        if row_id in seen:
            last_found = row_id
        elif row_id > last_found + _LONGEST_GAP:
            return
        else:
            for row in _until_damage(damaged, f"{select} WHERE rowid = ?", row_id):
                last_found = row_id
                yield row


def _until_damage(damaged: sqlite3.Connection, sql: str, *parameters: int) -> Iterator[Any]:
    with suppress(sqlite3.DatabaseError, UnicodeDecodeError, MemoryError):
        yield from damaged.execute(sql, parameters)


def _fails_its_checksum(copy: sqlite3.Connection, table: str, values: Sequence[Any]) -> bool:
    """Such a row may name the wrong game or tournament, and would spoil that one too."""
    match table, values:
        case "entries", [row_id, game_id, number, *fields, int(stored)] if len(fields) == 8:
            sql = "SELECT body, checksum FROM results WHERE entry_id = ?"
            result = copy.execute(sql, (row_id,)).fetchone() or (None, None)
            return EntryRow(*fields, *result).checksum_at(game_id, number) != stored
        case "decisions", [_, tournament_id, number, _, checksum, int(stored)]:
            return checksum_of(tournament_id, number, checksum) != stored
    return False
