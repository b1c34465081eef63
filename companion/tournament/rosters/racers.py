"""From a roster file to its racers. What is not certain raises a `RosterQuestion`."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.engine.errors import Refused, Unreadable
from companion.engine.text import fold, listed, quoted, whole_number
from companion.tournament.changes import Racer
from companion.tournament.decisions import MOST_RACERS
from companion.tournament.rosters.cells import (
    has_several_words,
    is_a_usual_group,
    looks_like_a_name,
    mostly,
)
from companion.tournament.rosters.choices import NO_CHOICES, Choices, Row, Sheet, WhichSheet
from companion.tournament.rosters.columns import Columns
from companion.tournament.rosters.files import TOO_MANY_RACERS, check_size, read_file
from companion.tournament.rosters.headings import has_a_name_heading
from companion.tournament.rosters.spellings import spellings
from companion.tournament.rosters.tables import Entry, Table


class Roster(NamedTuple):
    """The racers that a file names, and how it was read."""

    entries: Sequence[Entry]
    notes: Sequence[str]
    """For the organiser: which sheet and columns were read, and which lines were left out."""
    rows: Sequence[Row]
    """The first table, with its headings."""
    columns: Columns
    sheets: Sequence[Sheet]
    """All that could be chosen. A text file has none."""
    spellings: dict[str, str]
    """If the encoding is not Unicode: one cell as it reads in each likely encoding.

    The encoding that was used comes first.
    """

    @property
    def racers(self) -> list[Racer]:
        return [entry.racer for entry in self.entries]


def read_roster(data: bytes, label: str, choices: Choices = NO_CHOICES) -> Roster:
    """Read a roster file's bytes. `label` is what notes and errors call the file."""
    try:
        sheets, encoding = read_file(data, choices.encoding)
        chosen = _choose_sheets(sheets, choices)
        tables = [_table(sheet, choices, is_one_of_several=len(chosen) > 1) for sheet in chosen]
        entries = [entry for table in tables for entry in table.entries]
        if len(entries) > MOST_RACERS:
            raise Unreadable(TOO_MANY_RACERS)
        if not entries:
            places = [column + 1 for table in tables[:1] for column in table.columns.names]
            raise Unreadable(f"has no names in {f'column {listed(places)}' if places else 'it'}.")
    except Refused as trouble:
        trouble.args = (f"The roster {label} {trouble}",)
        raise
    if len(chosen) > 1 and choices.group is None and not any(one.racer.group for one in entries):
        entries = [one._replace(racer=one.racer._replace(group=one.sheet)) for one in entries]
    if encoding:
        notes = [f"Read {label} as text in {encoding}.", *tables[0].notes]
        others = spellings(data, encoding)
    else:
        notes, others = _about_sheets(label, sheets, chosen, tables), {}
    return Roster(
        entries, notes, tables[0].rows, tables[0].columns, [] if encoding else sheets, others
    )


def _table(sheet: Sheet, choices: Choices, *, is_one_of_several: bool = False) -> Table:
    try:
        check_size(sheet)
        return Table(sheet, choices, is_one_of_several=is_one_of_several)
    except Refused as trouble:
        if sheet.name:
            trouble.args = (f"(sheet {quoted(sheet.name)}) {trouble}",)
        raise


def _choose_sheets(sheets: Sequence[Sheet], choices: Choices) -> list[Sheet]:
    if choices.sheets:
        named = (_find_sheet(sheets, wanted) for wanted in choices.sheets)
        return list({sheet.name: sheet for sheet in named}.values())
    visible = [sheet for sheet in sheets if not sheet.is_hidden]
    if len(visible) < 2:
        return visible
    found = {sheet.name: _racers_on(sheet) for sheet in visible}
    possible = [sheet for sheet in visible if _could_hold_racers(sheet, found[sheet.name])]
    if possible and all(
        _is_a_copy(found[one.name], found[possible[0].name]) for one in possible[1:]
    ):
        return possible[:1]
    possible = possible or visible
    which = listed((f'"{sheet.name}"' for sheet in possible), "or")
    raise WhichSheet(f"could have its racers on the sheet {which}.", visible, possible[0])


def _racers_on(sheet: Sheet) -> list[Racer] | None:
    """None if it cannot be read without a question."""
    with suppress(Refused):
        return [entry.racer for entry in _table(sheet, NO_CHOICES).entries]
    return None


def _could_hold_racers(sheet: Sheet, racers: Sequence[Racer] | None) -> bool:
    if racers != [] and any(map(has_a_name_heading, sheet.rows[:30])):
        return True
    if racers is None:
        return sum(any(map(looks_like_a_name, row.filled)) for row in sheet.rows[:200]) > 1
    names = [racer.name.rstrip("0123456789") for racer in racers]
    is_enough = len(names) > 1 or any(map(has_several_words, names))
    return is_enough and mostly(looks_like_a_name, names) and not mostly(is_a_usual_group, names)


def _is_a_copy(racers: Sequence[Racer] | None, original: Sequence[Racer] | None) -> bool:
    """Whether it has the same names and numbers in the same order, perhaps with other accents."""

    def plain(some: Sequence[Racer]) -> list[tuple[object, str]]:
        return [
            (one.name.encode("ascii", "ignore").strip() or one.name, one.number) for one in some
        ]

    return racers is not None and original is not None and plain(racers) == plain(original)


def _find_sheet(sheets: Sequence[Sheet], wanted: str) -> Sheet:
    """By its name, or else by its number among the sheets that are visible and not empty."""
    if not any(sheet.name for sheet in sheets):
        raise Unreadable("has no sheets to choose from.")
    visible = [sheet for sheet in sheets if not sheet.is_hidden]
    by_name = (sheet for sheet in sheets if fold(sheet.name) == fold(wanted))
    by_number = (sheet for number, sheet in enumerate(visible, 1) if number == whole_number(wanted))
    if found := next(by_name, None) or next(by_number, None):
        return found
    known = listed(f'"{sheet.name}"' for sheet in sheets)
    raise Unreadable(f"has no sheet {quoted(wanted)} with anything on it. It has {known}.")


def _about_sheets(
    label: str, sheets: Sequence[Sheet], chosen: Sequence[Sheet], tables: Sequence[Table]
) -> list[str]:
    read = [sheet.name for sheet in chosen]
    plural = "s" if len(read) > 1 else ""
    notes = [f"Read {label} as the sheet{plural} {listed(map(quoted, read))}."]
    if others := [sheet.name for sheet in sheets if sheet.name not in read]:
        notes.append(f"Its other sheets are not read: {listed(map(quoted, others))}.")
    for name, table in zip(read, tables, strict=True):
        notes += (f"{name}: {note}" if plural else note for note in table.notes)
    return notes
