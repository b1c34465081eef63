"""A tournament as the text of a file: CSV, JSON, or one page to print."""

import json
from typing import Literal

from companion.app.tournaments.stored import StoredTournament
from companion.engine.errors import Illegal
from companion.ui.cli.output.formats import FileFormat
from companion.ui.cli.output.tournaments import schedule_record, standings_record
from companion.ui.text import exports, tournaments
from companion.ui.text.printed import PRINTED_PARTS, PrintedPart, printed_page
from companion.ui.text.tournaments import SHEETS

What = Literal["standings", "schedule", "heats", "roster", PrintedPart]


def as_text(tournament: StoredTournament, form: FileFormat, what: What | None) -> str:
    """`what` is the table of a CSV file, or the one part to print. JSON holds everything."""
    state = tournament.state
    part = next((one for one in PRINTED_PARTS if one == what), None)
    if form == "html":
        return printed_page(tournament, part)
    if part:
        raise Illegal(
            f"The {part} can only be printed: give --format html, or a file like {part}.html."
        )
    if form == "csv":
        return exports.as_csv(SHEETS[what or "standings"](state))
    heats = tournaments.heats_sheet(state)
    runs = [dict(zip(map(str.lower, heats.headings), row, strict=True)) for row in heats.rows]
    record = {**standings_record(tournament.id, state), **schedule_record(tournament.id, state)}
    return json.dumps(record | {"type": "tournament", "runs": runs}) + "\n"
