"""What can go wrong with the log."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from companion.engine.errors import Problem

RowKind = Literal["game", "tournament", "record change"]


class LogError(Problem):
    """The log cannot be read or written, or does not hold what was asked for."""

    default_code = "log_failed"


class Damaged(LogError):
    """One game, tournament or record change cannot be read. Nothing else is affected."""

    default_code = "log_damaged"

    def __init__(self, path: Path, kind: RowKind, number: int, detail: str) -> None:
        super().__init__(f"In the log {path}, {kind} {number} is damaged ({detail}).")
        self.kind = kind
        self.number = number
        self.detail = detail


def is_damage(error: sqlite3.Error) -> bool:
    """Whether a page, an index or a table's definition is damaged."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_TOOBIG)


def damaged(path: Path, detail: str) -> LogError:
    return LogError(f"The log {path} is damaged ({detail}) and was left as it is.", "log_damaged")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the failures of SQLite and the file system into a `LogError`."""
    try:
        yield
    except sqlite3.Error as error:
        raise _explain(path, getattr(error, "sqlite_errorcode", 0) & 0xFF, error) from error
    except UnicodeDecodeError as error:
        raise damaged(path, "unreadable text") from error
    except OSError as error:
        code = _SQLITE_CODES.get(error.errno or 0, sqlite3.SQLITE_CANTOPEN)
        raise _explain(path, code, error) from error


_SQLITE_CODES = {
    errno.ENOSPC: sqlite3.SQLITE_FULL,
    errno.EROFS: sqlite3.SQLITE_READONLY,
    errno.EACCES: sqlite3.SQLITE_READONLY,
    errno.EPERM: sqlite3.SQLITE_READONLY,
}
_EXPLANATIONS = {
    sqlite3.SQLITE_FULL: (
        "log_full",
        "The disk that holds the log {path} is full: free some space.",
    ),
    sqlite3.SQLITE_IOERR: (
        "log_unreachable",
        "The log {path} cannot be written or read ({error}): "
        "check that its disk is there and is not full.",
    ),
    sqlite3.SQLITE_READONLY: ("log_read_only", "The log {path} or its folder is read-only."),
    sqlite3.SQLITE_CANTOPEN: ("log_cannot_open", "The log {path} cannot be opened."),
    sqlite3.SQLITE_BUSY: (
        "log_locked",
        "Another program keeps the log {path} locked: close that program.",
    ),
    sqlite3.SQLITE_CONSTRAINT: (
        "game_changed",
        "Another program has changed this game in {path}: quit, then resume it.",
    ),
    sqlite3.SQLITE_NOTADB: (
        "log_unreadable",
        "{path} is damaged or is not a companion log, and was left as it is.",
    ),
}
"""For each of SQLite's error codes: our code, and the sentence."""


def _explain(path: Path, sqlite_code: int, error: Exception) -> LogError:
    if sqlite_code not in _EXPLANATIONS:
        return damaged(path, str(error))
    code, text = _EXPLANATIONS[sqlite_code]
    return LogError(text.format(path=path, error=error), code)
