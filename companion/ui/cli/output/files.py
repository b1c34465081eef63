"""Writing an export to the file that a command line names, or to standard output."""

import sys
from collections.abc import Iterable
from pathlib import Path

from companion.app.files import write_file
from companion.ui.cli.options import SharedOptions
from companion.ui.terminal.printing import say


def write_out(shared: SharedOptions, file: Path | None, parts: Iterable[str]) -> None:
    if file is None or str(file) == "-":
        sys.stdout.buffer.writelines(part.encode() for part in parts)
        sys.stdout.flush()
        return
    write_file(file, parts, shared.log_path)
    if file.is_file() and not shared.as_json:
        say(f"Wrote {file}.")
