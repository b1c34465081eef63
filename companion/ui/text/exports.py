"""Tables as CSV, and pages to print. Names stay text in both."""

import csv
import io
import unicodedata

from companion.app.dates import date_in_words
from companion.engine.text import DIRECTION_CONTROLS
from companion.tournament.rosters.names import FORMULA
from companion.ui.text.tournaments import Cell, Grid


def as_csv(sheet: Grid) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_csv_cell, row) for row in (sheet.headings, *sheet.rows))
    return text.getvalue()


def as_html(template: str, *, style_sheet: str = "", **context: object) -> str:
    """A page that needs no other file, unless it is given the address of its `style_sheet`."""
    from jinja2 import Environment, PackageLoader, StrictUndefined  # Slow to load.

    templates = Environment(
        loader=PackageLoader("companion.ui.text"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: plain_cell(value) if type(value) is str else value,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters["date_in_words"] = date_in_words
    return templates.get_template(template).render(style_sheet=style_sheet, **context)


def _csv_cell(cell: Cell) -> Cell:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    if not isinstance(cell, str):
        return cell
    text = plain_cell(cell)
    return f"'{text}" if FORMULA.match(text) else text


def plain_cell(cell: Cell) -> str:
    """The cell as text that cannot start a line, or change the direction of what follows it."""
    text = "".join(char for char in str(cell) if char not in DIRECTION_CONTROLS)
    return "".join(" " if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in text)
