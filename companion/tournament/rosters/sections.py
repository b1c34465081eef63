"""Finding the headings in a sheet. A sheet that repeats them has several sections."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.text import fold
from companion.tournament.rosters import cells, vocabulary
from companion.tournament.rosters.cells import mostly
from companion.tournament.rosters.choices import Row
from companion.tournament.rosters.headings import (
    MOST_HEADINGS,
    are_headings,
    could_head_names,
    has_a_name_heading,
)
from companion.tournament.rosters.titles import has_only_title_words, is_a_title

COMMENT = re.compile(r"#(?!\d)|//|```")
_NAME_WITHOUT_SPACES = re.compile("姓名|氏名|名前|이름|성명")
_ROWS_ABOVE_HEADINGS = 30
_SAMPLE_ROWS = 200


class Section(NamedTuple):
    """Some rows with the headings that stand over them, if there are any."""

    headings: Row | None
    body: Sequence[Row]
    is_doubtful: bool = False
    """The headings are in no language that is known here, and could be a racer."""


class Layout(NamedTuple):
    """A sheet's sections, and the titles or notes above the first."""

    above: Sequence[Row]
    sections: Sequence[Section]


def find_layout(
    rows: Sequence[Row], racers: set[int], skipped: set[int], column_names: Sequence[str]
) -> Layout:
    """The user has said that some lines are racers, that some are not, and named some columns."""
    width = usual_width(rows)
    wanted = {fold(name) for name in column_names if not cells.is_number(name) and len(name) > 2}
    first = next(
        (
            index
            for index, row in enumerate(rows[:_ROWS_ABOVE_HEADINGS])
            if row.line not in racers and _starts_the_table(rows, index, width, wanted)
        ),
        None,
    )
    if first is None:
        return _without_known_headings(rows, racers, skipped, width)
    above = list(rows[:first])
    sections = []
    # Racers may stand above headings, if those belong to a later section.
    could_race = sum(_could_be_a_racer(row, width) for row in above)
    if could_race > 1 or not racers.isdisjoint(row.line for row in above):
        above, sections = [], [Section(None, above)]
    starts = [first] + [
        index
        for index, row in enumerate(rows[first + 1 :], first + 1)
        if row.line not in racers and _starts_a_section(row, rows[first])
    ]
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        sections.append(Section(rows[start], rows[start + 1 : end]))
    return Layout(above, sections)


def usual_width(rows: Sequence[Row]) -> int:
    """How many filled cells most rows have. Of equally common counts, the largest."""
    counts = Counter(len(row.filled) for row in rows if not is_a_comment(row))
    return max(counts, key=lambda width: (counts[width], width), default=0)


def is_a_comment(row: Row) -> bool:
    return bool(COMMENT.match(row.cells[0])) and not (
        row.cells[1:] and cells.is_blank(row.cells[0])
    )


def _starts_the_table(rows: Sequence[Row], index: int, width: int, wanted: set[str]) -> bool:
    row = rows[index]
    if wanted and not wanted.isdisjoint(map(fold, row.cells)):
        return True
    if is_a_comment(row) and (row.cells[0] != "#" or len(row.filled) == 1):
        return False
    if len(row.filled) == 1 and any(_has_several_headings(one) for one in rows[index + 1 :][:5]):
        return False  # It is a title, such as "Racers".
    if are_headings(row):
        later = rows[index + 1 :][:1]
        # Of two rows of headings, the upper one only sorts the lower, as "Child" and "Parent" do.
        return not any(_has_several_headings(one) and has_a_name_heading(one) for one in later)
    if len(row.filled) > 1 or not could_head_names(row.filled[0]):
        return False
    if any(_could_be_a_racer(one, width) for one in rows[:index]):
        return False
    is_a_name_too = set(cells.words_of(row.filled[0])) <= vocabulary.ALSO_A_FIRST_NAME
    below = [one.filled[0] for one in rows[index + 1 :][:_SAMPLE_ROWS]]
    return not is_a_name_too or all(map(cells.has_several_words, below))


def _has_several_headings(row: Row) -> bool:
    return len(row.filled) > 1 and not is_a_comment(row) and are_headings(row)


def _starts_a_section(row: Row, first_headings: Row) -> bool:
    if list(map(fold, row.filled)) == list(map(fold, first_headings.filled)):
        return True
    is_a_full_row = len(row.filled) > 1 and not is_a_comment(row)
    return is_a_full_row and has_a_name_heading(row) and not any(map(cells.is_data, row.filled))


def _could_be_a_racer(row: Row, width: int) -> bool:
    if is_a_comment(row) or len(row.filled) < min(width, 2) or is_a_title(row.shown):
        return False
    return any(map(cells.looks_like_a_name, row.filled)) and not row.filled[0].endswith(":")


def _without_known_headings(
    rows: Sequence[Row], racers: set[int], skipped: set[int], width: int
) -> Layout:
    """The first full row may still be headings, if it is unlike the rows below it."""
    full = [row for row in rows if len(row.filled) >= min(width, 2) and not is_a_comment(row)]
    if width > 1 and len(full) > 1 and full[0].line not in racers:
        first, *rest = full[:_SAMPLE_ROWS]
        if _is_unlike(first, rest):
            index = rows.index(first)
            is_certain = (
                _heads_dates_or_addresses(first, rest)
                or sum(map(_has_a_heading_word, first.filled)) > 1
            )
            is_doubtful = first.line not in skipped and not is_certain
            return Layout(rows[:index], [Section(first, rows[index + 1 :], is_doubtful)])
    return Layout([], [Section(None, rows)])


def _is_unlike(first: Row, rest: Sequence[Row]) -> bool:
    for column, cell in enumerate(first.cells[:MOST_HEADINGS]):
        below = [row.cell(column) for row in rest if not cells.is_blank(row.cell(column))]
        if not (below and cells.could_be_a_name(cell)) or re.search(r"\d", cell):
            continue
        if mostly(cells.is_data, below) or all(re.match(r"\d", one) for one in below):
            return True
        has_full_names = len(below) > 1 and all(map(cells.has_several_words, below))
        is_no_group = len(below) > 5 and cell not in below and 3 * len(set(below)) <= len(below)
        if is_no_group or (has_full_names and not cells.has_several_words(cell)):
            return True
        if _has_a_heading_word(cell) and not cells.look_like_groups([cell, *below]):
            return not any(map(cells.is_data, first.filled))
    return all(map(has_only_title_words, first.filled)) and not all(
        map(has_only_title_words, rest[0].filled)
    )


def _heads_dates_or_addresses(first: Row, rest: Sequence[Row]) -> bool:
    """A racer may have "late" for a number, but hardly a word for the time of signing up."""
    return any(
        cells.could_be_a_name(cell)
        and all(cells.is_data(row.cell(column)) and len(row.cell(column)) > 7 for row in rest)
        for column, cell in enumerate(first.cells[:MOST_HEADINGS])
    )


def _has_a_heading_word(cell: str) -> bool:
    has_a_word = not vocabulary.NAME.isdisjoint(cells.words_of(cell))
    return could_head_names(cell) or has_a_word or bool(_NAME_WITHOUT_SPACES.search(cell))
