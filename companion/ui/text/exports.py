"""A tournament as CSV, and as one page to print. Names stay text in both."""

import csv
import io
import unicodedata
from collections.abc import Mapping

from companion.engine.text import DIRECTION_CONTROLS
from companion.tournament.rosters.names import FORMULA
from companion.tournament.standings import scoring
from companion.tournament.state import Tournament
from companion.tournament.wording import summary
from companion.ui.text.bracket_drawing import BracketDrawing, draw_bracket
from companion.ui.text.tournaments import Cell, Grid, schedule_sheet, standings_sheet

_BRACKET_STAGES = {"Bracket": ("main", "grand"), "Second chance": ("losers",), "Final": ("final",)}


def as_csv(sheet: Grid) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_csv_cell, row) for row in (sheet.headings, *sheet.rows))
    return text.getvalue()


def as_html(state: Tournament, achievements: Mapping[int, str]) -> str:
    """A page with the standings, any achievements and brackets, and every heat."""
    from jinja2 import Environment, PackageLoader, StrictUndefined  # Slow to load.

    templates = Environment(
        loader=PackageLoader("companion.ui.text"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters["visible"] = _visible
    achievement_rows = [(state.name(racer), text) for racer, text in achievements.items()]
    return templates.get_template("tournament.html").render(
        title=state.rules.title,
        summary=summary(state),
        standings=standings_sheet(state),
        scoring=scoring(state),
        achievements=Grid(("Name", "Achievement"), achievement_rows),
        brackets=_brackets(state),
        heats=schedule_sheet(state),
    )


def _brackets(state: Tournament) -> dict[str, BracketDrawing]:
    """A drawing of each part of the tournament that is a knockout, by its heading."""
    drawings = {}
    for heading, stages in _BRACKET_STAGES.items():
        lineups = [one for one in state.lineups.values() if one.heat.stage in stages]
        if lineups and (state.is_bracket or "final" in stages):
            drawings[heading] = draw_bracket(state, lineups)
    return drawings


def _csv_cell(cell: Cell) -> Cell:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    if not isinstance(cell, str):
        return cell
    text = _visible(cell)
    return f"'{text}" if FORMULA.match(text) else text


def _visible(cell: Cell) -> str:
    """The cell as text that cannot start a line, or change the direction of what follows it."""
    text = "".join(char for char in str(cell) if char not in DIRECTION_CONTROLS)
    return "".join(" " if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in text)
