"""Reading the racers from one sheet, and saying what became of every other row.

The text of an error is the rest of a sentence that starts with "The roster FILE".
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.engine.errors import Unreadable
from companion.engine.seats import LONGEST_NAME
from companion.engine.text import counted, listed, quoted
from companion.tournament.changes import Racer
from companion.tournament.rosters import names as name_cells
from companion.tournament.rosters import titles
from companion.tournament.rosters.cells import is_blank, plain_number
from companion.tournament.rosters.choices import EXTRAS, Choices, Lines, Row, Sheet, WhichLines
from companion.tournament.rosters.columns import Columns, choose_columns, label
from companion.tournament.rosters.headings import MOST_HEADINGS, NAME_PARTS, read_heading
from companion.tournament.rosters.sections import Section, find_layout, is_a_comment, usual_width

_MOST_LISTED = 8
_OWN_HEADINGS = '"Name","Number","Group"'
"""How a roster starts that the companion exported. It has only racers, however they are called."""


class Entry(NamedTuple):
    """A racer, and where in the file they stand."""

    racer: Racer
    line: int
    sheet: str


class Table:
    """What one sheet holds. Raises a `RosterQuestion` if that is not certain."""

    def __init__(self, sheet: Sheet, choices: Choices, *, is_one_of_several: bool = False) -> None:
        self.entries: list[Entry] = []
        self.notes: list[str] = []
        self.columns = Columns(())
        """Those of its first section."""
        self.rows: Sequence[Row] = ()
        """That section's rows, with its headings."""
        self._sheet = sheet
        self._choices = choices
        self._kept = _lines_in(sheet, choices.kept)
        if sheet.rows[0].text.startswith(_OWN_HEADINGS):
            self._kept.update(row.line for row in sheet.rows[1:] if row.text.startswith('"'))
        self._skipped = _lines_in(sheet, choices.skipped)
        self._left_out: dict[Row, str] = {}
        self._doubtful: list[Row] = []
        self._titles: dict[int, str] = {}
        """By line. A row of headings has an empty title."""
        self._read()
        if self._doubtful:
            name = sheet.name if is_one_of_several else ""
            raise WhichLines(_which_lines(self._doubtful), name, self._doubtful)
        self._tidy_names()
        self._point_out_sections()
        for row, reason in sorted(self._left_out.items()):
            self.notes.append(f"Line {row.line} {reason}, and is left out: {quoted(row.shown)}.")

    def _read(self) -> None:
        choices = self._choices
        given = [*choices.names, *filter(None, (getattr(choices, extra) for extra in EXTRAS))]
        above, sections = find_layout(self._sheet.rows, self._kept, self._skipped, given)
        for row in above:
            self._leave_out(row, "is above the headings", is_a_title=True)
        self._titles |= {one.headings.line: "" for one in sections if one.headings}
        for section in sections:
            if body := list(self._usable(section.body)):
                self._read_section(section, body)

    def _usable(self, rows: Sequence[Row]) -> Iterator[Row]:
        for row in rows:
            if row.line in self._skipped:
                self._leave_out(row, "is one that you skip", is_a_title=len(row.filled) == 1)
            elif is_a_comment(row) and row.line not in self._kept:
                self._leave_out(row, "is a comment")
            else:
                yield row

    def _read_section(self, section: Section, body: list[Row]) -> None:
        headings = section.headings
        if headings:
            body = name_cells.rejoined(headings, body)
        elif not self._choices.names:
            body = name_cells.one_to_a_row(body)
        columns = choose_columns(headings, body, self._choices)
        if not self.rows:
            self.columns, self.rows = columns, [headings, *body] if headings else body
        if headings and section.is_doubtful:
            self._doubtful.append(headings)
        before = len(self.entries)
        self._read_rows(headings, body, columns)
        if len(self.entries) > before and (
            note := _about_columns(headings, columns, usual_width(body))
        ):
            self.notes.append(note)

    def _read_rows(self, headings: Row | None, body: Sequence[Row], columns: Columns) -> None:
        names = [name_cells.text_of(*map(row.cell, columns.names)) for row in body]
        names = ["" if is_blank(name) else name for name in names]
        has_columns = usual_width([headings, *body] if headings else body) > 1
        rows = zip(body, names, strict=True)
        full = (name for row, name in rows if len(row.filled) > 1 or not has_columns)
        usual = titles.Names(list(filter(None, full)), have_other_cells=has_columns)
        lines = {row.line for row in self._sheet.rows}
        has_few_gaps = 2 < len(body) > (body[-1].line - body[0].line) / 1.5 - 1
        has_racers = has_titles = False
        for row, name in zip(body, names, strict=True):
            place = titles.Place(
                is_alone=len(row.filled) == 1,
                is_first=not has_racers and headings is None,
                is_last=row is body[-1],
                follows_a_title=has_titles,
                precedes_headings=row is body[-1] and row.line + 1 in self._titles,
                starts_a_block=has_few_gaps and has_racers and row.line - 1 not in lines,
                stands_apart=has_few_gaps
                and row.line < body[-1].line
                and row.line + 1 not in lines,
            )
            verdict = usual.judge(name, place) if name and row.line not in self._kept else "racer"
            if verdict == "title" or (not name and titles.is_a_title_beside_names(row)):
                self._leave_out(row, "is a title or a note", is_a_title=True)
                has_titles = True
            elif verdict == "total" or not name:
                self._leave_out(row, "is a total" if name else "has no name")
            elif verdict == "doubtful":
                self._doubtful.append(row)
            else:
                self._add(row, name, columns)
                has_racers = True

    def _add(self, row: Row, name: str, columns: Columns) -> None:
        if len(name) > LONGEST_NAME:
            raise Unreadable(f"has over {LONGEST_NAME} letters in line {row.line}: {quoted(name)}.")
        if more := row.text and sum(cell.count("\n") for cell in row.cells):
            self.notes.append(
                f"Lines {row.line} to {row.line + more} are one racer, because a quotation mark "
                "stays open between them."
            )
        extras = (name_cells.text_of(row.cell(getattr(columns, extra))) for extra in EXTRAS)
        racer = Racer(name, *("" if is_blank(text) else text for text in extras))
        racer = racer._replace(number=plain_number(racer.number))
        self.entries.append(Entry(racer, row.line, self._sheet.name))

    def _leave_out(self, row: Row, reason: str, *, is_a_title: bool = False) -> None:
        self._left_out[row] = reason
        if is_a_title:
            self._titles[row.line] = row.shown.strip(":-=*_~[] ")

    def _tidy_names(self) -> None:
        names, are_turned = name_cells.tidied([entry.racer.name for entry in self.entries])
        if are_turned:
            self.notes.append('Its names are taken as "Last, First".')
        self.entries = [
            entry._replace(racer=entry.racer._replace(name=name))
            for entry, name in zip(self.entries, names, strict=True)
        ]

    def _point_out_sections(self) -> None:
        """Where no column gives the groups, the titles of the sections do."""
        sections: list[tuple[str, list[Entry]]] = []
        starts = sorted(self._titles, reverse=True)
        for entry in self.entries:
            passed = []
            while starts and starts[-1] < entry.line:
                passed.append(self._titles[starts.pop()])
            if passed or not sections:
                sections.append((next(filter(None, reversed(passed)), ""), []))
            sections[-1][1].append(entry)
        if len(sections) < 2:
            return
        described = [
            f"{quoted(title) if title else 'one'} with {counted(len(own), 'racer')} "
            f"({_span(own[0].line, own[-1].line)})"
            for title, own in sections
        ]
        self.notes.append(f"It has {len(sections)} sections, and all race: {_some(described)}.")
        if self._choices.group is None and not any(one.racer.group for one in self.entries):
            self.entries = [
                entry._replace(racer=entry.racer._replace(group=title[:LONGEST_NAME]))
                for title, own in sections
                for entry in own
            ]


def _lines_in(sheet: Sheet, chosen: Sequence[Lines]) -> set[int]:
    own = [one for one in chosen if one.sheet.casefold() in ("", sheet.name.casefold())]
    return {row.line for one in own for row in sheet.rows if one.first <= row.line <= one.last}


def _about_columns(headings: Row | None, columns: Columns, width: int) -> str:
    if headings is None and width == 1:
        return ""
    labels = [label(headings, column) for column in columns.names]
    if headings is None and len(labels) == 2:  # Only their order says which holds first names.
        parts = [f"first names from {labels[0]}", f"last names from {labels[1]}"]
    else:
        parts = [f"names from {listed(labels)}"]
    for extra in EXTRAS:
        if (column := getattr(columns, extra)) is not None:
            parts.append(f"{extra}s from {label(headings, column)}")
    start = f"Line {headings.line} has the headings" if headings else "It has no headings"
    used = (*columns.names, *columns[1:])
    # The names in a second child's column would otherwise be lost without a word.
    others = [
        label(headings, column)
        for column, title in enumerate(headings.cells[:MOST_HEADINGS] if headings else ())
        if column not in used and read_heading(title).holds in (*NAME_PARTS, "some name")
    ]
    unread = f" Not read: {_some(others)}." if others else ""
    return f"{start}. Took {', '.join(parts)}.{unread}"


def _which_lines(rows: Sequence[Row]) -> str:
    which = _some([f"line {row.line} ({quoted(row.shown)})" for row in rows])
    what = "is a racer or a heading" if len(rows) == 1 else "are racers or headings"
    return f"does not make it clear whether {which} {what}."


def _span(first: int, last: int) -> str:
    return f"line {first}" if first == last else f"lines {first} to {last}"


def _some(texts: Sequence[str]) -> str:
    more = len(texts) - _MOST_LISTED
    return listed([*texts[:_MOST_LISTED], *([f"{more:,} more"] if more > 0 else [])])
