"""Reading the small files that people bring."""

from pathlib import Path

from companion.engine.decoding import decode
from companion.engine.errors import Unreadable, file_error_reason

LARGEST_FILE = 1024 * 1024


def read_small_file(file: Path, named: str) -> str:
    """`named` is how an error speaks of it, such as "rules file club.toml"."""
    try:
        with file.open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        reason = file_error_reason(error)
        raise Unreadable(f"The {named} cannot be read: {reason}.") from None
    if len(data) > LARGEST_FILE:
        raise Unreadable(f"The {named} is over 1 MB, so it is not read: give a smaller one.")
    return text_of(data)


def text_of(data: bytes) -> str:
    # Text copied from a web page brings no-break spaces, which nobody can see.
    return decode(data).replace("\xa0", " ")
