"""A roster file on the form for a tournament, with what the organiser has said about it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pydantic import BaseModel

from companion.engine.errors import Unreadable
from companion.tournament.rosters.choices import (
    EXTRAS,
    NO_COLUMN,
    Choices,
    Lines,
    RosterQuestion,
    Row,
    WhichColumns,
    WhichLines,
    WhichSheet,
)
from companion.tournament.rosters.racers import Roster, read_roster
from companion.ui.web.home.game_draft import Upload

_ROWS_SHOWN, _MOST_COLUMNS = 3, 60


class RosterChoices(NamedTuple):
    """What the form offers for saying how a roster is to be read."""

    question: str = ""
    sheets: Sequence[str] = ()
    columns: Mapping[str, str] = {}
    """Each column's number, with its first cells."""
    chosen: Mapping[str, str] = {}
    """The column for "name", "last name", "number", "group" and "car"."""
    lines: Sequence[Row] = ()
    """Those that may or may not be racers."""
    spellings: Mapping[str, str] = {}


class RosterDraft(BaseModel):
    """It is read again after each answer."""

    upload: str
    choices: Choices = Choices()
    notes: list[str] = []
    is_read: bool = False
    """False while there is a question about it."""

    def read(self, upload: Upload) -> Roster | RosterQuestion:
        try:
            return read_roster(upload.data, upload.name, self.choices)
        except RosterQuestion as question:
            return question

    def choose(self, upload: Upload, name: str, value: str, line: int) -> None:
        """`name` says what is chosen. For a line, `value` is whether it is a racer."""
        choices = self.choices
        if name == "sheet":
            others = [sheet for sheet in choices.sheets if sheet != value]
            self.choices = Choices(sheets=others if value in choices.sheets else [*others, value])
        elif name == "encoding":
            self.choices = choices._replace(encoding=value)
        elif name == "line" and isinstance(question := self.read(upload), WhichLines):
            lines = Lines(line, line, question.sheet)
            kept, skipped = ([lines], []) if value == "yes" else ([], [lines])
            self.choices = choices._replace(
                kept=[*choices.kept, *kept], skipped=[*choices.skipped, *skipped]
            )
        elif name in ("name", "last name", *EXTRAS):
            columns = {**self.offer(upload).chosen, name: value}
            names = [columns.get(part, NO_COLUMN) for part in ("name", "last name")]
            self.choices = choices._replace(
                names=[column for column in names if column != NO_COLUMN],
                number=columns.get("number"),
                group=columns.get("group"),
                car=columns.get("car"),
            )
        else:
            raise Unreadable("That is no longer asked about the roster.")

    def offer(self, upload: Upload) -> RosterChoices:
        match found := self.read(upload):
            case WhichSheet():
                return RosterChoices(str(found), [sheet.name for sheet in found.sheets])
            case WhichColumns():
                return RosterChoices(str(found), columns=_columns(list(found.rows)))
            case WhichLines():
                return RosterChoices(str(found), lines=found.rows)
        assert isinstance(found, Roster)
        places = dict(zip(("name", "last name"), found.columns.names, strict=False))
        places |= {extra: getattr(found.columns, extra) for extra in EXTRAS}
        return RosterChoices(
            sheets=[sheet.name for sheet in found.sheets] if found.sheets[1:] else [],
            columns=_columns(list(found.rows)),
            chosen={key: NO_COLUMN if n is None else str(n + 1) for key, n in places.items()},
            spellings=found.spellings if len(found.spellings) > 1 else {},
        )


def _columns(rows: list[Row]) -> dict[str, str]:
    cells = {n: [row.cell(n) for row in rows if row.cell(n)] for n in range(_MOST_COLUMNS)}
    return {str(n + 1): ", ".join(own[:_ROWS_SHOWN])[:60] for n, own in cells.items() if own}
