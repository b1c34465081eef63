"""Reading the small files that people bring, and writing the files that they ask for."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from companion.engine.decoding import decode
from companion.engine.errors import Illegal, Unreadable

LARGEST_FILE = 1024 * 1024


def read_small_file(file: Path, named: str) -> str:
    """`named` is how an error speaks of it, such as "rules file club.toml"."""
    try:
        with file.open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise Unreadable(f"The {named} cannot be read: {reason}.") from None
    if len(data) > LARGEST_FILE:
        raise Unreadable(f"The {named} is over 1 MB, so it is not read: give a smaller one.")
    # Text copied from a web page brings no-break spaces, which nobody can see.
    return decode(data).replace("\xa0", " ")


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
