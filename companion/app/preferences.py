"""Small files beside the log, for what is convenient to remember but is no part of any game."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from companion.engine.errors import Illegal
from companion.store.side_files import side_file


def read_preferences(log_path: Path, ending: str) -> dict[str, object]:
    """Empty if the file is missing or damaged, since everything in it has a default."""
    with suppress(OSError, ValueError, RecursionError):
        found = json.loads(side_file(log_path, ending).read_bytes())
        if isinstance(found, dict):
            return found
    return {}


def write_preferences(log_path: Path, ending: str, values: Mapping[str, object]) -> None:
    """Raises `Illegal` if the file cannot be written. The earlier one then stays."""
    from companion.app.writing import replace_file  # A game at the terminal only reads.

    file = side_file(log_path, ending)
    try:
        replace_file(file, [json.dumps(values, indent=1)])
    except OSError as error:
        raise Illegal(f"{file} cannot be written: {error.strerror}.", "cannot_write") from None
