"""What can go wrong with the log, in words that say what to do."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class LogError(Exception):
    pass


def damaged(path: Path, detail: str) -> LogError:
    return LogError(
        f"The log {path} is damaged ({detail}) and was left as it is: "
        "restore a backup, or use another log with --db FILE."
    )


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
_ADVICE = {
    sqlite3.SQLITE_FULL: "The disk that holds the log {path} is full: free some space.",
    sqlite3.SQLITE_IOERR: "The log {path} cannot be written or read ({error}): "
    "check that its disk is there and is not full.",
    sqlite3.SQLITE_READONLY: "The log {path} or its folder is read-only: "
    "make it writable, or use another log with --db FILE.",
    sqlite3.SQLITE_CANTOPEN: "The log {path} cannot be opened: "
    "give --db a file in a folder that is not read-only or full.",
    sqlite3.SQLITE_BUSY: "Another program keeps the log {path} locked: close that program.",
    sqlite3.SQLITE_CONSTRAINT: "Another program has changed this game in {path}: "
    "quit, then resume it.",
    sqlite3.SQLITE_NOTADB: "{path} is damaged or is not a companion log, and was left as it is: "
    "restore a backup, or use another log with --db FILE.",
}


def _explain(path: Path, code: int, error: Exception) -> LogError:
    if code in _ADVICE:
        return LogError(_ADVICE[code].format(path=path, error=error))
    return damaged(path, str(error))
