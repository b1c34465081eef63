"""Writing an export to the file that a command line names, or to standard output."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from companion.app.writing import write_file
from companion.engine.errors import Illegal
from companion.ui.cli.options import SharedOptions
from companion.ui.terminal.printing import say, warn


def write_out(
    shared: SharedOptions,
    file: Path | None,
    parts: Iterable[str],
    keeps_earlier: Callable[[], bool] = lambda: False,
) -> None:
    """`keeps_earlier` is as for `write_file`."""
    if file is None or str(file) == "-":
        _check_standard_output(shared.log_path)
        sys.stdout.buffer.writelines(part.encode() for part in parts)
        sys.stdout.flush()
        return
    if earlier := write_file(file, parts, shared.log_path, keeps_earlier):
        warn(f"The earlier {file} may hold more, so it is kept as {earlier.name}.")
    if file.is_file() and not shared.as_json:
        say(f"Wrote {file}.")


def _check_standard_output(log_path: Path) -> None:
    with suppress(OSError):
        if os.path.samestat(os.fstat(sys.stdout.fileno()), log_path.stat()):
            raise Illegal("The output would go into the log itself.", "file_is_the_log")
