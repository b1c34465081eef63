"""The ways in which people write names into a list."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from companion.engine.errors import Unreadable
from companion.tournament.rosters import cells
from companion.tournament.rosters.cells import mostly
from companion.tournament.rosters.choices import Row
from companion.tournament.rosters.headings import read_heading
from companion.tournament.rosters.titles import is_a_title

FORMULA = re.compile(r"'*[=+\-@#\t\r]")
"""How a cell starts that a spreadsheet would take for a formula, or we for a comment.

Exports put an apostrophe before such a cell, and reading a roster takes it off again.
"""
_BULLET = re.compile(r"(#?\d+ ?[.):-]|#\d+ |[^\w\s'\"] )\s*(?=[^\W\d]|[\"'])")


def text_of(*parts: str) -> str:
    """Some cells as one line of text."""
    return " ".join(" ".join(map(_unescaped, parts)).split())


def tidied(names: list[str]) -> tuple[list[str], bool]:
    """Without the bullets of a list. Also says whether they were turned from "Last, First"."""
    if all(map(_BULLET.match, names)):
        names = [_BULLET.sub("", name, count=1) for name in names]
    elif all(name.startswith(f"{number} ") for number, name in enumerate(names, 1)):
        names = [name.partition(" ")[2] for name in names]
    if sum(name.count(",") == 1 for name in names) <= 0.7 * len(names):
        return names, False
    parts = (name.partition(",") for name in names)
    return [f"{first.strip()} {last.strip()}".strip() for last, _, first in parts], True


def rejoined(headings: Row, body: Sequence[Row]) -> list[Row]:
    """Put "Berg, Mia" together again, where it was typed without quotation marks."""
    found = (n for n, cell in enumerate(headings.cells) if read_heading(cell).holds == "name")
    at = next(found, None)
    if at is None or ", " in headings.text:
        return list(body)

    def is_split(row: Row) -> bool:
        is_too_long = len(row.cells) > max(len(headings.cells), headings.text.count(",") + 1)
        return is_too_long and f"{row.cell(at)}, {row.cell(at + 1)}" in row.text

    split = [row for row in body if is_split(row)]
    seconds = [row.cell(at + 1) for row in split]
    is_another_column = len(split) > 1 and mostly(
        cells.has_several_words, [r.cell(at) for r in split]
    )
    if (
        is_another_column
        or cells.look_like_groups(seconds)
        or not all(map(cells.looks_like_a_name, seconds))
    ):
        return list(body)
    return [
        row._replace(
            cells=(*row.cells[:at], ", ".join(row.cells[at : at + 2]), *row.cells[at + 2 :])
        )
        if is_split(row)
        else row
        for row in body
    ]


def one_to_a_row(body: Sequence[Row]) -> list[Row]:
    """For a list without headings: "Mia, Tom, Ana" on one line is three racers.

    Raises `Unreadable` if only a few lines have several cells.
    """
    wide = [row for row in body if len(row.filled) > 1 and not is_a_title(row.shown)]
    narrow = [row for row in body if len(row.filled) == 1 and not is_a_title(row.shown)]
    if len(wide) == 1 and not narrow and _is_a_list(wide[0]):
        return [
            part
            for row in body
            for part in ([Row(row.line, (cell,)) for cell in row.filled] if row in wide else [row])
        ]
    if len(narrow) > len(wide):
        for row in wide:
            if row.text and sum(map(cells.looks_like_a_name, row.filled)) > 1:
                raise Unreadable(
                    f"has one name on most lines, but several cells in line {row.line}: "
                    "put that name in quotation marks, or each name on a line of its own."
                )
        # What is left are sentences with a comma in them.
        sentences = {row for row in body if len(row.filled) > 1 and ", " in row.text}
        return [row._replace(cells=(row.shown,)) if row in sentences else row for row in body]
    return list(body)


def _is_a_list(row: Row) -> bool:
    is_long = len(row.filled) > 2 or (
        ", " in row.text and all(map(cells.has_several_words, row.filled))
    )
    return is_long and all(map(cells.could_be_a_name, row.filled))


def _unescaped(cell: str) -> str:
    if cell.startswith("'") and FORMULA.match(cell):
        return cell[1:]
    return unquote(cell) if "%20" in cell else cell
