"""A tournament as the text of a file: CSV, JSON, or one page to print."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from companion.app.tournaments.stored import StoredTournament
from companion.app.tournaments.views import achievements_in
from companion.tournament.state import Tournament
from companion.ui.cli.output.tournaments import schedule_record, standings_record
from companion.ui.text import exports, tournaments

FileFormat = Literal["csv", "json", "html"]
SheetName = Literal["standings", "schedule", "heats", "roster"]
_SHEETS: dict[SheetName, Callable[[Tournament], tournaments.Grid]] = {
    "standings": tournaments.standings_sheet,
    "schedule": tournaments.schedule_sheet,
    "heats": tournaments.heats_sheet,
    "roster": tournaments.roster_sheet,
}
_ENDINGS: dict[str, FileFormat] = {".json": "json", ".html": "html", ".htm": "html"}


def format_of(file: Path) -> FileFormat:
    return _ENDINGS.get(file.suffix.lower(), "csv")


def as_text(tournament: StoredTournament, form: FileFormat, sheet: SheetName) -> str:
    """`sheet` says which table a CSV file holds. The other formats hold everything."""
    state = tournament.state
    if form == "html":
        return exports.as_html(state, achievements_in(tournament))
    if form == "csv":
        return exports.as_csv(_SHEETS[sheet](state))
    heats = tournaments.heats_sheet(state)
    runs = [dict(zip(map(str.lower, heats.headings), row, strict=True)) for row in heats.rows]
    record = {**standings_record(tournament.id, state), **schedule_record(tournament.id, state)}
    return json.dumps(record | {"type": "tournament", "runs": runs}) + "\n"
