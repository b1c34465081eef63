"""From a roster's rows to its racers, however its rows and columns are arranged."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from companion.engine.errors import Unreadable
from companion.engine.seats import LONGEST_NAME
from companion.engine.text import quoted, squashed
from companion.tournament.changes import Racer
from companion.tournament.decisions import MOST_RACERS
from companion.tournament.rosters.files import Rows, read_file

_HEADINGS = {
    "first": "firstname first givenname forename vorname prenom voornaam",
    "last": "lastname last surname familyname nachname familienname apellido apellidos cognome "
    "achternaam nomdefamille",
    "name": "name names fullname racer racers racername driver drivers drivername player players "
    "playername child children childname childsname kid student studentname participant "
    "participants rider pilot nom nombre nome naam teilnehmer",
    "number": "number carnumber car no carno racernumber startnumber bib nr startnummer",
    "group": "group den class team club partition division klasse gruppe",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in words.split()}
_SPARE_ROWS = 2000
_COMMENT = re.compile(r"#(?!\d)|//|```")
_BULLET = re.compile(r"(\d+[.)]|[-*•])\s+")
FORMULA = re.compile(r"'*[=+\-@#\t\r]")
"""How a cell starts that a spreadsheet would take for a formula, or we for a comment.

Exports put an apostrophe before such a cell, and reading a roster takes it off again.
"""


class Roster(NamedTuple):
    """The racers that a file names, with notes for the organiser."""

    racers: list[Racer]
    notes: list[str]
    """How the file was read, and which lines were left out."""


def read_roster(data: bytes, label: str, encoding: str | None = None) -> Roster:
    """Read a roster file's bytes. `label` is what notes and errors call the file."""
    try:
        file = read_file(data, encoding, MOST_RACERS + _SPARE_ROWS)
        rows = [(line, _tidied(cells)) for line, cells in file.rows]
        racers, notes = _racers([(line, cells) for line, cells in rows if cells])
        if len(racers) > MOST_RACERS or len(rows) > MOST_RACERS + _SPARE_ROWS:
            raise Unreadable(f"has over {MOST_RACERS:,} racers.")
        if not racers:
            raise Unreadable("has no names in it.")
    except Unreadable as trouble:
        raise Unreadable(f"The roster {label} {trouble}", trouble.code) from None
    return Roster(racers, [f"Read {label} as {file.read_as}.", *notes])


def _tidied(cells: Sequence[str]) -> list[str]:
    texts = [unicodedata.normalize("NFC", cell).strip().replace("\xa0", " ") for cell in cells]
    while texts and not texts[-1]:
        texts.pop()
    return texts


def _racers(rows: Rows) -> tuple[list[Racer], list[str]]:
    columns, body, notes = _layout(rows)
    racers = []
    for line, cells in body:
        own = {
            role: _unescaped(cells[index]) for role, index in columns.items() if index < len(cells)
        }
        parts = [own.get(role, "") for role in ("first", "last", "name")]
        if "\n" in "".join(parts).strip() and len("".join(parts)) > LONGEST_NAME:
            raise Unreadable(f"has a quotation mark in line {line} that is never closed.")
        name = " ".join(" ".join(parts).split())
        if len(name) > LONGEST_NAME:
            raise Unreadable(f"has over {LONGEST_NAME} letters in line {line}: {quoted(name)}.")
        if (
            _columns_of(cells) == columns
            or squashed(name) in ("total", "totals", "sum")
            or not name
        ):
            notes.append(f"Line {line} names no racer, and is left out.")
        else:
            racers.append(Racer(name, own.get("number", ""), own.get("group", "")))
    if racers and all(_BULLET.match(racer.name) for racer in racers):
        racers = [racer._replace(name=_BULLET.sub("", racer.name, count=1)) for racer in racers]
    if sum(racer.name.count(",") == 1 for racer in racers) > 0.7 * len(racers):
        notes.append('Its names are taken as "Last, First".')
        racers = [racer._replace(name=_first_name_first(racer.name)) for racer in racers]
    return racers, notes


def _unescaped(cell: str) -> str:
    if cell.startswith("'") and FORMULA.match(cell):
        return cell[1:]
    return unquote(cell) if "%20" in cell else cell


def _first_name_first(name: str) -> str:
    last, _, first = name.partition(",")
    return f"{first.strip()} {last.strip()}".strip()


def _columns_of(cells: Sequence[str]) -> dict[str, int] | None:
    """The columns of the name, number and group, or None if these cells are not headings."""
    columns: dict[str, int] = {}
    for index, cell in enumerate(cells):
        if role := _ROLES.get(squashed(re.sub(r"\(.*\)", "", cell))):
            columns.setdefault(role, index)
    if "name" in columns and len(columns.keys() & {"first", "last"}) == 1:
        columns["last" if "first" in columns else "first"] = columns.pop("name")
    elif "first" in columns:
        columns.pop("name", None)
    return columns if columns.keys() & {"name", "first", "last"} else None


def _layout(rows: Rows) -> tuple[dict[str, int], Rows, list[str]]:
    """Find the columns to read and the rows that hold racers. Also returns notes."""
    body = [(line, cells) for line, cells in rows if not _COMMENT.match(cells[0])]
    width = max(Counter(len(cells) for _, cells in body).most_common(1), default=(0, 0))[0]
    for index, (line, cells) in enumerate(rows[:30]):
        columns = _columns_of(cells)
        above = [row for row in body if row[0] < line]
        # A row such as "Billy, Kid" looks like headings, but is a racer if full rows precede it.
        is_alone = not any(len(filled) >= max(width, 2) for _, filled in above)
        is_clear = columns and (len(columns) > 1 or (is_alone and (width > 1 or index < 3)))
        if columns and is_clear and (len(cells) >= width or not _COMMENT.match(cells[0])):
            notes = [f"Line {n} is above the headings, and is left out." for n, _ in above]
            return columns, [row for row in body if row[0] > line], notes
    return _without_headings(body, width)


def _without_headings(body: Rows, width: int) -> tuple[dict[str, int], Rows, list[str]]:
    notes = []
    if len(body) == 1 and width > 2:
        return {"name": 0}, [(body[0][0], [cell]) for cell in body[0][1] if cell], []
    while len(body) > 2 and _is_a_title(body, width):
        notes.append(
            f"Line {body[0][0]} is taken as a heading, not a racer: {quoted(body[0][1][0])}."
        )
        body = body[1:]
    for line, cells in body:
        if width == 1 and len(cells) > 1:
            raise Unreadable(
                f"has one name on most lines, but several cells in line {line}: "
                "put that name in quotation marks, or each name on a line of its own."
            )
    filled = [[cells[n] for _, cells in body if cells[n:] and cells[n]] for n in range(width)]
    numeric = [n for n, cells in enumerate(filled) if cells and all(map(_is_number, cells))]
    words = [n for n, cells in enumerate(filled) if cells and n not in numeric] or numeric[:1]
    if not words:
        return {}, [], notes
    columns = {"name": words[0]}
    if words[1:2] == [words[0] + 1] and _is_a_surname(filled[words[0]], filled[words[1]]):
        columns = {"first": words.pop(0), "last": words[0]}
    if words[1:]:
        notes.append(f"It has no headings, so column {words[1] + 1} is taken as the group.")
    extras = {"group": words[1:], "number": [n for n in numeric if n not in columns.values()]}
    return columns | {role: found[0] for role, found in extras.items() if found}, body, notes


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[#-]?\d[\d .,/-]*", cell))


def _is_a_title(body: Rows, width: int) -> bool:
    (line, first), *rest = body
    if width == 1:
        stands_apart = rest[0][0] > line + 1 and rest[-1][0] - rest[0][0] < len(rest) * 1.5
        return stands_apart or first[0].endswith(":")
    over_numbers = any(
        cell and not _is_number(cell) and all(_is_number("".join(c[n : n + 1])) for _, c in rest)
        for n, cell in enumerate(first)
    )
    return len(first) == 1 or over_numbers


def _is_a_surname(firsts: list[str], seconds: list[str]) -> bool:
    """Whether the second column holds surnames. Groups repeat, and full names have a space."""
    are_whole = sum(" " in name for name in firsts) > len(firsts) / 2
    return not are_whole and len(set(seconds)) > len(seconds) / 2 and "@" not in seconds[0]
