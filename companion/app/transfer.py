"""Moving a whole log to another machine, and writing any export to a file."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from companion.app.tournaments.stored import read_decisions
from companion.engine.errors import Illegal, Unreadable
from companion.store import transfer
from companion.store.log import Log
from companion.tournament.standings import standings
from companion.tournament.state import Tournament


def export_log(log: Log) -> Iterator[str]:
    """The export's lines, each with its line end."""
    return (f"{line}\n" for line in transfer.export_lines(log))


def import_log(log: Log, lines: Iterable[str], file_name: str) -> Counter[tuple[str, str]]:
    """Add all of an export, or nothing.

    Counts by kind ("game" or "tournament") and by what became of each: "added", "continued",
    "forked" or "known".
    """
    try:
        return transfer.import_lines(log, lines, _check_tournament)
    except Unreadable as trouble:
        raise Unreadable(f"The file {file_name} {trouble}", "bad_export") from None


def write_file(file: Path, parts: Iterable[str], log_path: Path) -> None:
    """A file is replaced only by a whole one, and the log never."""
    target = file.resolve()
    if str(target).removesuffix("-wal").removesuffix("-shm") == str(log_path.resolve()):
        raise Illegal(f"{file} is the log itself: name another file.", "file_is_the_log")
    is_special = target.exists() and not target.is_file()
    draft = file if is_special else target.with_name(f".{target.name}.{os.getpid()}")
    try:
        with draft.open("wb") as stream:
            stream.writelines(part.encode() for part in parts)
        if not is_special:
            draft.replace(target)
    except OSError as error:
        raise Illegal(f"{file} cannot be written: {error.strerror}.", "cannot_write") from None
    finally:
        if not is_special:
            with suppress(OSError):
                draft.unlink()


def _check_tournament(bodies: Sequence[str]) -> None:
    """Rows that do not fit together show when the standings are worked out."""
    state = Tournament.replay(read_decisions(bodies))
    for row in standings(state):
        state.name(row.racer)
