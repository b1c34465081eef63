"""`--format` and `--output`, for the commands that export a tournament or a season."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from companion.engine.errors import Illegal
from companion.ui.cli.options import SharedOptions
from companion.ui.cli.output.files import write_out

FileFormat = Literal["csv", "json", "html"]
FormatOption = Annotated[
    FileFormat | None, typer.Option("--format", help="Default: by the file's ending, or else csv.")
]
OutputOption = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE")]
_ENDINGS: dict[str, FileFormat] = {".json": "json", ".html": "html", ".htm": "html"}


def chosen_format(shared: SharedOptions, form: FileFormat | None, file: Path | None) -> FileFormat:
    if file:
        return form or _ENDINGS.get(file.suffix.lower(), "csv")
    if shared.as_json and form not in (None, "json"):
        raise Illegal(f"--json prints only JSON: give --output FILE for the {form}.")
    return form or ("json" if shared.as_json else "csv")


def write_export(shared: SharedOptions, form: FileFormat, file: Path | None, text: str) -> None:
    # Excel takes a file for UTF-8 only if it starts with this mark.
    write_out(shared, file, ["\ufeff", text] if file and form == "csv" else [text])
