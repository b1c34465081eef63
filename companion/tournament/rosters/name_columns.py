"""Which columns hold the racers' names. One is taken only if no other could be."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.text import fold
from companion.tournament.rosters import cells
from companion.tournament.rosters.cells import mostly
from companion.tournament.rosters.choices import Row
from companion.tournament.rosters.headings import NAME_PARTS, Heading


class Column(NamedTuple):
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


class Candidates(NamedTuple):
    """The columns that give the name if it is certain, and otherwise those to choose from."""

    columns: list[Column]
    is_certain: bool = False


def names_by_headings(columns: Sequence[Column]) -> Candidates:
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
            return Candidates(whole, is_certain=True)
    elif not unclear and (whole := _one_name(usable)):
        return Candidates(whole, is_certain=True)
    elif not usable and len(unclear) == 1:
        return Candidates(unclear, is_certain=True)
    candidates = sorted(usable + unclear)
    return Candidates(candidates or [one for one in columns if one.could_hold_names])


def _is_unclear(column: Column) -> bool:
    """Whether it could hold the racers' names, although its heading does not say so."""
    if column.heading.holds == "some name":
        return column.could_hold_names
    return column.heading.holds == "unknown" and column.looks_like_names


def _one_name(columns: Sequence[Column]) -> list[Column]:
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


def _is_within(part: Column, whole: Column) -> bool:
    pairs = list(zip(part.values, whole.values, strict=False))
    within = [fold(one) in fold(full) and cells.has_several_words(full) for one, full in pairs]
    return 2 * sum(within) > len(pairs)


def names_by_looks(columns: Sequence[Column], body: Sequence[Row]) -> Candidates:
    """For a table without headings."""
    texts = [one for one in columns if one.could_hold_names]
    if len(texts) < 2:
        only = texts or [one for one in columns if one.has_numbers and len(columns) == 1]
        return Candidates(only, is_certain=bool(only))
    names = [one for one in texts if not cells.look_like_groups(one.values)]
    names = names or [one for one in texts if len(set(one.values)) == len(one.values)]
    if len(names) == 2 and names[1].place == names[0].place + 1:
        # "Berg, Mia" has the last name first, but "Mia,Berg" is a table.
        is_turned = len(columns) == 2 and mostly(lambda text: ", " in text, [r.text for r in body])
        is_one_name = all(one.looks_like_names and not one.has_full_names for one in names)
        if is_one_name:
            return Candidates(names, is_certain=not is_turned)
    if len(names) == 1 and (surnames := _could_be_shared_surnames(names[0], texts)):
        return Candidates([*names, surnames])
    if len(names) > 1:
        names = [one for one in names if one.looks_like_names or one is names[0]]
    return Candidates(names or texts, is_certain=len(names) == 1)


def _could_be_shared_surnames(first_names: Column, texts: Sequence[Column]) -> Column | None:
    """Brothers and sisters make a column of surnames repeat itself, as one of groups does."""
    for column in texts:
        if column.place == first_names.place + 1 and not first_names.has_full_names:
            is_no_group = not mostly(cells.is_a_usual_group, column.values)
            is_singular = not mostly(lambda cell: re.search(r"[^s]s$", cell), column.values)
            return column if is_no_group and is_singular and not column.has_full_names else None
    return None
