"""Writing the files that people ask for: whole or not at all, and never over a log."""

import os
import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from uuid import uuid4

from companion.engine.errors import Illegal
from companion.store.side_files import why_protected


def write_file(
    file: Path,
    parts: Iterable[str],
    log_path: Path,
    keeps_earlier: Callable[[], bool] = lambda: False,
) -> Path | None:
    """Raises `Illegal` if it must not or cannot be written.

    `keeps_earlier` is asked after the last part. If it says yes and the file exists, that file is
    kept under another name, which is returned.
    """
    try:
        if reason := why_protected(file, log_path):
            raise Illegal(f"{file} {reason}: name another file.", "file_is_the_log")
        if file.exists() and not file.is_file():  # A device or a pipe cannot be replaced.
            with file.open("wb") as stream:
                stream.writelines(part.encode() for part in parts)
            return None
        return replace_file(file.resolve(), parts, keeps_earlier)
    except BrokenPipeError:
        raise
    except (OSError, RuntimeError) as error:  # Python 3.11 raises the latter for a loop of links.
        reason = str(getattr(error, "strerror", error))
        raise Illegal(f"{file} cannot be written: {reason}.", "cannot_write") from None


def replace_file(
    file: Path, parts: Iterable[str], keeps_earlier: Callable[[], bool] = lambda: False
) -> Path | None:
    """As `write_file`, for a file of the companion's own. Raises `OSError`."""
    draft, earlier = file.with_name(f".companion-{uuid4().hex}"), None
    try:
        with draft.open("xb") as stream:
            with suppress(OSError):  # A private file stays private.
                shutil.copymode(file, draft)
            stream.writelines(part.encode() for part in parts)
            stream.flush()
            os.fsync(stream.fileno())
        if file.exists() and file.stat().st_size and keeps_earlier():
            names = (file.with_stem(f"{file.stem}.earlier-{number}") for number in count(1))
            earlier = file.rename(next(name for name in names if not name.exists()))
        draft.replace(file)
    finally:
        with suppress(OSError):
            draft.unlink()
    return earlier
