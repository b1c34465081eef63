"""Which columns hold the racers' names, numbers, groups and cars.

A column is taken as the names only if no other could be.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.errors import Unreadable
from companion.engine.text import fold, listed, quoted, squashed, whole_number
from companion.tournament.rosters import cells
from companion.tournament.rosters.cells import mostly
from companion.tournament.rosters.choices import EXTRAS, NO_COLUMN, Choices, Row, WhichColumns
from companion.tournament.rosters.headings import (
    MOST_HEADINGS,
    NAME_PARTS,
    Heading,
    Holds,
    read_heading,
)
from companion.tournament.rosters.workbooks import column_number

_SAMPLE_ROWS, _MOST_LISTED = 200, 12


class Columns(NamedTuple):
    """Counted from 0."""

    names: tuple[int, ...]
    number: int | None = None
    group: int | None = None
    car: int | None = None


class _Column(NamedTuple):
    """A column's heading, and a sample of its cells that are not blank."""

    place: int
    title: str
    heading: Heading
    values: list[str]

    @property
    def could_hold_names(self) -> bool:
        return mostly(cells.could_be_a_name, self.values)

    @property
    def looks_like_names(self) -> bool:
        is_like_names = mostly(cells.looks_like_a_name, self.values)
        return is_like_names and not cells.look_like_groups(self.values)

    @property
    def has_full_names(self) -> bool:
        return mostly(cells.has_several_words, self.values)

    @property
    def has_numbers(self) -> bool:
        return mostly(cells.is_number, self.values)


def choose_columns(headings: Row | None, body: Sequence[Row], choices: Choices) -> Columns:
    """Raises `WhichColumns` if the names could be in several places."""
    if not (columns := _columns(headings, body)):
        return Columns(())
    chosen = _chosen_extras(columns, choices)
    if choices.names:
        names = [_find(columns, wanted) for wanted in choices.names]
    else:
        free = [one for one in columns if one.place not in chosen.values()]
        found = _by_headings(free) if headings else _by_looks(free, body)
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


class _Candidates(NamedTuple):
    """The columns that give the name if it is certain, and otherwise those to choose from."""

    columns: list[_Column]
    is_certain: bool = False


def _columns(headings: Row | None, body: Sequence[Row]) -> list[_Column]:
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
            columns.append(_Column(place, title, read_heading(title), values))
    return columns


def _by_headings(columns: Sequence[_Column]) -> _Candidates:
    named = [one for one in columns if one.heading.holds in NAME_PARTS]
    # Racers may be called by numbers, but not if there are names too.
    usable = [one for one in named if one.could_hold_names]
    unclear = [one for one in columns if _is_unclear(one)]
    if not usable and not unclear:
        usable = [one for one in named if one.has_numbers or not one.values]
    if the_racers := [one for one in usable if one.heading.is_the_racers]:
        rivals = [one for one in unclear if one.heading.is_the_racers]
        plain = [one for one in usable if one not in the_racers]
        # "Surname" completes "Child's first name", and "Child's name" over first names.
        lacks_a_part = len(the_racers) == 1 and not the_racers[0].has_full_names
        if lacks_a_part and len(plain) == 1 and plain[0].heading.holds != "name":
            the_racers += [one for one in plain if one.heading.holds != the_racers[0].heading.holds]
        if not rivals and (whole := _one_name(the_racers)):
            return _Candidates(whole, is_certain=True)
    elif not unclear and (whole := _one_name(usable)):
        return _Candidates(whole, is_certain=True)
    elif not usable and len(unclear) == 1:
        return _Candidates(unclear, is_certain=True)
    candidates = sorted(usable + unclear)
    return _Candidates(candidates or [one for one in columns if one.could_hold_names])


def _is_unclear(column: _Column) -> bool:
    """Whether it could hold the racers' names, although its heading does not say so."""
    if column.heading.holds == "some name":
        return column.could_hold_names
    return column.heading.holds == "unknown" and column.looks_like_names


def _one_name(columns: Sequence[_Column]) -> list[_Column]:
    """The columns in the order of a name, if together they are one person's name."""
    by_part = {one.heading.holds: one for one in columns}
    if len(by_part) < len(columns):
        return []
    name, first, last = (by_part.get(part) for part in NAME_PARTS)
    parts = list(filter(None, (first, last)))
    if name is None or not parts:
        return [name] if name else parts
    if all(_is_within(part, name) for part in parts):
        return parts if len(parts) > 1 else [name]
    # Beside "Vorname", "Name" is the last name. Beside "Surname", it is the first.
    is_a_part = not name.has_full_names or (last and not name.heading.is_weak)
    return [first or name, last or name] if len(parts) == 1 and is_a_part else []


def _is_within(part: _Column, whole: _Column) -> bool:
    pairs = list(zip(part.values, whole.values, strict=False))
    within = [fold(one) in fold(full) and cells.has_several_words(full) for one, full in pairs]
    return 2 * sum(within) > len(pairs)


def _by_looks(columns: Sequence[_Column], body: Sequence[Row]) -> _Candidates:
    texts = [one for one in columns if one.could_hold_names]
    if len(texts) < 2:
        only = texts or [one for one in columns if one.has_numbers and len(columns) == 1]
        return _Candidates(only, is_certain=bool(only))
    names = [one for one in texts if not cells.look_like_groups(one.values)]
    names = names or [one for one in texts if len(set(one.values)) == len(one.values)]
    if len(names) == 2 and names[1].place == names[0].place + 1:
        # "Berg, Mia" has the last name first, but "Mia,Berg" is a table.
        is_turned = len(columns) == 2 and mostly(lambda text: ", " in text, [r.text for r in body])
        is_one_name = all(one.looks_like_names and not one.has_full_names for one in names)
        if is_one_name:
            return _Candidates(names, is_certain=not is_turned)
    if len(names) == 1 and (surnames := _could_be_shared_surnames(names[0], texts)):
        return _Candidates([*names, surnames])
    if len(names) > 1:
        names = [one for one in names if one.looks_like_names or one is names[0]]
    return _Candidates(names or texts, is_certain=len(names) == 1)


def _could_be_shared_surnames(first_names: _Column, texts: Sequence[_Column]) -> _Column | None:
    """Brothers and sisters make a column of surnames repeat itself, as one of groups does."""
    for column in texts:
        if column.place == first_names.place + 1 and not first_names.has_full_names:
            is_no_group = not mostly(cells.is_a_usual_group, column.values)
            is_singular = not mostly(lambda cell: re.search(r"[^s]s$", cell), column.values)
            return column if is_no_group and is_singular and not column.has_full_names else None
    return None


def _extras_by_headings(columns: Sequence[_Column]) -> dict[str, int | None]:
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


def _extras_by_looks(columns: Sequence[_Column]) -> dict[str, int | None]:
    groups = (one for one in columns if one.could_hold_names and cells.look_like_groups(one.values))
    return {
        "number": next((one.place for one in columns if one.has_numbers), None),
        "group": next((one.place for one in groups), None),
    }


def _chosen_extras(columns: Sequence[_Column], choices: Choices) -> dict[str, int | None]:
    given = {extra: wanted for extra in EXTRAS if (wanted := getattr(choices, extra)) is not None}
    return {
        extra: None if fold(wanted) in (NO_COLUMN, "") else _find(columns, wanted).place
        for extra, wanted in given.items()
    }


def _find(columns: Sequence[_Column], wanted: str) -> _Column:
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


def _which_column(candidates: Sequence[_Column]) -> str:
    places = _listed(candidates, "or")
    return f"does not make it clear where the racers' names are. They could be in {places}."


def _listed(columns: Sequence[_Column], joiner: str) -> str:
    def described(one: _Column) -> str:
        title = f' "{" ".join(one.title.split())[:80]}"' if one.title else ""
        example = f" ({quoted(one.values[0])[1:-1]})" if one.values else ""
        return f"column {one.place + 1}{title}{example}"

    more = ["others"] if len(columns) > _MOST_LISTED else []
    return listed([*map(described, columns[:_MOST_LISTED]), *more], joiner)
