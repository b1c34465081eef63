"""What an organiser can say about a roster file, and the questions that reading one can raise."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from companion.engine.errors import Ambiguous

Extra = Literal["number", "group", "car"]
EXTRAS: tuple[Extra, ...] = ("number", "group", "car")
NO_COLUMN = "none"


class Lines(NamedTuple):
    """Some lines of a file, from `first` to `last`."""

    first: int
    last: int
    sheet: str = ""
    """Empty for every sheet."""


class Choices(NamedTuple):
    """Whatever is left empty is worked out from the file, or else asked.

    A column is given by its heading, by its number or letter from the left, or as `NO_COLUMN`.
    """

    encoding: str | None = None
    sheets: Sequence[str] = ()
    names: Sequence[str] = ()
    """The columns that are joined to give a name, such as the first name and the last name."""
    number: str | None = None
    group: str | None = None
    car: str | None = None
    skipped: Sequence[Lines] = ()
    """Lines that are no racers."""
    kept: Sequence[Lines] = ()
    """Lines that are racers, whatever they look like."""


NO_CHOICES = Choices()


class Row(NamedTuple):
    """A row that is not empty. Its cells are trimmed, and it has no empty ones at the end."""

    line: int
    cells: tuple[str, ...]
    text: str = ""
    """The line as it stands in a text file."""

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def shown(self) -> str:
        return " ".join(", ".join(self.filled).split())


class Sheet(NamedTuple):
    """A sheet of a workbook, or the whole of a text file."""

    name: str
    rows: Sequence[Row]
    is_hidden: bool = False


class RosterQuestion(Ambiguous):
    """A roster that could be read in more than one way. One more choice answers it."""


class WhichSheet(RosterQuestion):
    """Several sheets could hold the racers."""

    def __init__(self, text: str, sheets: Sequence[Sheet], likeliest: Sheet) -> None:
        super().__init__(text, "which_sheet")
        self.sheets = sheets
        self.likeliest = likeliest


class WhichColumns(RosterQuestion):
    """It is not certain which columns hold the racers' names."""

    def __init__(self, text: str, rows: Sequence[Row]) -> None:
        super().__init__(text, "which_columns")
        self.rows = rows
        """From the headings on."""


class WhichLines(RosterQuestion):
    """Some lines could be racers, or could be titles or headings."""

    def __init__(self, text: str, sheet: str, rows: Sequence[Row]) -> None:
        lines = ",".join(f"{sheet}:{row.line}" if sheet else str(row.line) for row in rows)
        super().__init__(text, "which_lines", lines=lines)
        self.sheet = sheet
        self.rows = rows
