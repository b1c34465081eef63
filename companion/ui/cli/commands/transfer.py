"""`export` and `import`: moving a whole log to another machine."""

import codecs
import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from companion.app.transfer import export_log, import_log
from companion.engine.errors import Illegal, Unreadable
from companion.engine.text import counted
from companion.store.log import Log
from companion.ui.cli.options import FOR_THE_LOG, SharedOptions, with_options
from companion.ui.cli.output.files import write_out
from companion.ui.cli.output.json_lines import write_json
from companion.ui.terminal.printing import say

_WHAT_HAPPENED = {
    "added": "added",
    "continued": "brought up to date",
    "forked": "added as a second copy, having gone on differently here",
    "known": "here already",
}


@with_options(*FOR_THE_LOG)
def export(
    shared: SharedOptions, file: Annotated[Path | None, typer.Argument(metavar="[FILE]")] = None
) -> None:
    """Write the whole log to a file, for another machine."""
    if file is None and sys.stdout.isatty():
        raise Illegal("Name a file to write, like companion export games.jsonl.")
    with Log(shared.log_path, writing=False) as log:
        write_out(shared, file, export_log(log))


@with_options(*FOR_THE_LOG)
def import_(shared: SharedOptions, file: Path) -> None:
    """Add an exported log to this one. What is here already is left alone."""
    try:
        with sys.stdin.buffer if str(file) == "-" else file.open("rb") as stream:
            assert isinstance(stream, io.BufferedReader)
            # An export is ASCII, but Windows PowerShell's > saves it as UTF-16.
            is_wide = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            lines = io.TextIOWrapper(stream, "utf-16" if is_wide else "utf-8-sig", "replace")
            with Log(shared.log_path) as log:
                counts = import_log(log, lines, str(file))
    except OSError as error:
        raise Unreadable(f"The file {file} cannot be read: {error.strerror}.") from None
    if shared.as_json:
        by_kind = {
            f"{kind}s": {how: counts[kind, how] for how in _WHAT_HAPPENED}
            for kind in ("game", "tournament")
        }
        write_json([{"type": "import", **by_kind}])
    else:
        told = [f"{counted(n, kind)} {_WHAT_HAPPENED[how]}." for (kind, how), n in counts.items()]
        say(*told or ["That log is empty."])
