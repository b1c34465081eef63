"""Which columns hold the racers' names, numbers, groups and cars."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.errors import Unreadable
from companion.engine.text import fold, listed, quoted, squashed, whole_number
from companion.tournament.rosters import cells
from companion.tournament.rosters.cells import mostly
from companion.tournament.rosters.choices import EXTRAS, NO_COLUMN, Choices, Row, WhichColumns
from companion.tournament.rosters.headings import (
    MOST_HEADINGS,
    Holds,
    read_heading,
)
from companion.tournament.rosters.name_columns import Column, names_by_headings, names_by_looks
from companion.tournament.rosters.workbooks import column_number

_SAMPLE_ROWS, _MOST_LISTED = 200, 12


class Columns(NamedTuple):
    """Counted from 0."""

    names: tuple[int, ...]
    number: int | None = None
    group: int | None = None
    car: int | None = None


def choose_columns(headings: Row | None, body: Sequence[Row], choices: Choices) -> Columns:
    """Raises `WhichColumns` if the names could be in several places."""
    if not (columns := _columns(headings, body)):
        return Columns(())
    chosen = _chosen_extras(columns, choices)
    if choices.names:
        names = [_find(columns, wanted) for wanted in choices.names]
    else:
        free = [one for one in columns if one.place not in chosen.values()]
        found = names_by_headings(free) if headings else names_by_looks(free, body)
        if not found.is_certain:
            rows = [headings, *body] if headings else body
            raise WhichColumns(_which_column(found.columns or columns), rows)
        names = found.columns
    taken = {*(one.place for one in names), *chosen.values()}
    others = [one for one in columns if one.place not in taken]
    guessed = _extras_by_headings(others)
    if all(one.heading.holds == "unknown" for one in names):  # The headings are of little help.
        looks = _extras_by_looks([one for one in others if one.heading.holds == "unknown"])
        guessed = looks | {extra: place for extra, place in guessed.items() if place is not None}
    return Columns(tuple(one.place for one in names), **(guessed | chosen))


def label(headings: Row | None, column: int) -> str:
    """Such as '"Den"', or "column 4" if it has no heading."""
    title = " ".join(headings.cell(column).split()) if headings else ""
    return quoted(title) if title else f"column {column + 1}"


def _columns(headings: Row | None, body: Sequence[Row]) -> list[Column]:
    sample = body[:_SAMPLE_ROWS]
    # A title between the rows would pass for a value of its column.
    full = [row for row in sample if len(row.filled) > 1]
    sample = full if 2 * len(full) > len(sample) else sample
    width = max(len(row.cells) for row in (*sample, *filter(None, [headings])))
    columns = []
    for place in range(min(width, MOST_HEADINGS)):
        title = headings.cell(place) if headings else ""
        values = [row.cell(place) for row in sample if not cells.is_blank(row.cell(place))]
        if title or values:
            columns.append(Column(place, title, read_heading(title), values))
    return columns


def _extras_by_headings(columns: Sequence[Column]) -> dict[str, int | None]:
    def first(*kinds: Holds, has_numbers: bool | None = None) -> int | None:
        fitting = (one for kind in kinds for one in columns if one.heading.holds == kind)
        return next((one.place for one in fitting if has_numbers in (None, one.has_numbers)), None)

    # Telephone and membership numbers are longer.
    short = [one for one in columns if not mostly(lambda cell: len(cell) > 6, one.values)]
    numbers = [one for one in short if one.heading.holds == "number"]
    # Of "No." and "Car number", the first only counts the rows.
    number = max(numbers, key=lambda one: " " in one.title, default=None)
    return {
        "number": number.place if number else first("car", has_numbers=True),
        "group": first("group", "looser group"),
        "car": first("car", has_numbers=False),
    }


def _extras_by_looks(columns: Sequence[Column]) -> dict[str, int | None]:
    groups = (one for one in columns if one.could_hold_names and cells.look_like_groups(one.values))
    return {
        "number": next((one.place for one in columns if one.has_numbers), None),
        "group": next((one.place for one in groups), None),
    }


def _chosen_extras(columns: Sequence[Column], choices: Choices) -> dict[str, int | None]:
    given = {extra: wanted for extra in EXTRAS if (wanted := getattr(choices, extra)) is not None}
    return {
        extra: None if fold(wanted) in (NO_COLUMN, "") else _find(columns, wanted).place
        for extra, wanted in given.items()
    }


def _find(columns: Sequence[Column], wanted: str) -> Column:
    """By its heading, or else by its number or its letter."""
    titled = [one for one in columns if one.title and fold(one.title) == fold(wanted)]
    key = squashed(wanted)
    titled = titled or [one for one in columns if key and squashed(one.title) == key]
    if len(titled) > 1:
        places = listed((one.place + 1 for one in titled), "or")
        raise Unreadable(f"has several columns called {quoted(wanted)}: give {places} instead.")
    is_letter = wanted.isascii() and wanted.isalpha() and len(wanted) <= 2
    number = column_number(wanted) if is_letter else whole_number(wanted)
    for column in titled or [one for one in columns if one.place + 1 == number]:
        return column
    raise Unreadable(f"has no column {quoted(wanted)}. It has {_listed(columns, 'and')}.")


def _which_column(candidates: Sequence[Column]) -> str:
    places = _listed(candidates, "or")
    return f"does not make it clear where the racers' names are. They could be in {places}."


def _listed(columns: Sequence[Column], joiner: str) -> str:
    def described(one: Column) -> str:
        title = f' "{" ".join(one.title.split())[:80]}"' if one.title else ""
        example = f" ({quoted(one.values[0])[1:-1]})" if one.values else ""
        return f"column {one.place + 1}{title}{example}"

    more = ["others"] if len(columns) > _MOST_LISTED else []
    return listed([*map(described, columns[:_MOST_LISTED]), *more], joiner)
