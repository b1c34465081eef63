"""Copies of the log, kept in a folder beside it."""

import sqlite3
from contextlib import closing, suppress
from datetime import date, datetime
from pathlib import Path
from uuid import uuid4

from companion.store.side_files import side_file

DAYS_KEPT = 7
_DAILY = "????-??-??.db"


def backups_of(log: Path) -> list[Path]:
    """The newest comes last. A file that was kept because it was damaged is not among them."""
    copies = side_file(log, ".backups").glob("*.db")
    sound = (copy for copy in copies if not copy.stem.endswith("before-repair"))
    return sorted(sound, key=lambda copy: copy.stat().st_mtime)


def back_up_daily(connection: sqlite3.Connection, log: Path, today: date) -> None:
    """Make today's copy unless it exists, and remove the oldest. A failure must not stop play."""
    copy = side_file(log, ".backups") / f"{today}.db"
    with suppress(OSError, sqlite3.Error):
        if not copy.exists() and _has_anything(connection):
            _copy(connection, copy)
            # Today's is never removed, even if the clock was once ahead.
            others = sorted(set(copy.parent.glob(_DAILY)) - {copy})
            for old in others[: -(DAYS_KEPT - 1)]:
                old.unlink()


def back_up_before(connection: sqlite3.Connection, log: Path, change: str) -> Path:
    """A copy that is never removed. `change` goes into its name."""
    name = f"{datetime.now():%Y-%m-%d-%H%M%S}-before-{change}.db"
    copy = side_file(log, ".backups") / name
    _copy(connection, copy)
    return copy


def _has_anything(connection: sqlite3.Connection) -> bool:
    sql = "SELECT EXISTS (SELECT 1 FROM games) OR EXISTS (SELECT 1 FROM tournaments)"
    return bool(connection.execute(sql).fetchone()[0])


def _copy(connection: sqlite3.Connection, copy: Path) -> None:
    """The copy gets its name only when it is whole."""
    copy.parent.mkdir(exist_ok=True)
    draft = copy.with_name(f".{uuid4().hex}")
    try:
        with closing(sqlite3.connect(draft)) as target:
            target.execute("PRAGMA journal_mode = OFF")
            connection.backup(target)
        draft.replace(copy)
    finally:
        draft.unlink(missing_ok=True)
