"""From a roster file's bytes to its sheets of rows.

The text of an error is the rest of a sentence that starts with "The roster FILE".
"""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.engine.decoding import guess_text
from companion.engine.errors import Unreadable
from companion.tournament.decisions import MOST_RACERS
from companion.tournament.rosters.choices import Row, Sheet
from companion.tournament.rosters.workbooks import SAVE_AGAIN, is_workbook, read_workbook

LARGEST_FILE = 5 * 1024**2
TOO_MANY_RACERS = f"has over {MOST_RACERS:,} racers."
_MOST_ROWS = MOST_RACERS + 2000
"""With room for titles and notes."""
_MOST_COLUMNS = 200
"""Of a workbook. What lies further to the right is not read."""
_MOST_CELLS = 16_384
"""In a line of text. A spreadsheet has no more columns than that."""
_SEPARATORS = "\t;,|"
_SEPARATOR_SAMPLE = 10_000
_END = "end"
"""An added last line. If it becomes part of another row, a quotation mark was never closed."""
_INVISIBLE = str.maketrans("\xa0", " ", "\ufeff\u2060\u200b")
"""What comes unseen with joined files, web pages and chat messages."""
_DOCUMENT_STARTS = (b"%PDF", b"{\\rtf")


class RosterFile(NamedTuple):
    """The sheets that have anything on them. A text file is one sheet, with no name."""

    sheets: list[Sheet]
    encoding: str = ""
    """For a text file."""


def read_file(data: bytes, encoding: str | None) -> RosterFile:
    if len(data) > LARGEST_FILE:
        raise Unreadable("is over 5 MB: save just the names.")
    if is_workbook(data):
        found = read_workbook(data, _MOST_ROWS + 1, _MOST_COLUMNS)
        sheets = [
            Sheet(name, _filled(_row(*row) for row in rows), is_hidden)
            for name, rows, is_hidden in found
        ]
        return RosterFile([sheet for sheet in sheets if sheet.rows])
    if data.startswith(_DOCUMENT_STARTS):
        raise Unreadable(f"is neither text nor a workbook: {SAVE_AGAIN}.")
    try:
        text, encoding = (data.decode(encoding), encoding) if encoding else guess_text(data)
    except (UnicodeError, LookupError) as error:
        raise Unreadable(f"cannot be read as {encoding} ({error}).", "wrong_encoding") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Unreadable(f"is not text, since line {line} has a zero byte.", "not_text")
    rows = _filled(_text_rows(text.removeprefix("\ufeff").rstrip("\x1a")))
    return RosterFile([Sheet("", rows)] if rows else [], encoding)


def check_size(sheet: Sheet) -> None:
    if len(sheet.rows) > _MOST_ROWS:
        raise Unreadable(TOO_MANY_RACERS)


def _filled(rows: Iterable[Row]) -> list[Row]:
    """Stops at the first row beyond the limit."""
    filled: list[Row] = []
    for row in rows:
        if row.cells:
            filled.append(row)
        if len(filled) > _MOST_ROWS:
            break
    return filled


def _row(line: int, cells: Iterable[str], text: str = "") -> Row:
    tidied = [_tidied(cell).strip() for cell in cells]
    while tidied and not tidied[-1]:
        tidied.pop()
    return Row(line, tuple(tidied), _tidied(text))


def _tidied(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_INVISIBLE)


def _text_rows(text: str) -> Iterator[Row]:
    lines = re.split(r"\r\r?\n|\r|\n", text)
    if declared := re.fullmatch(r'"?sep=(.)"?', lines[0], re.IGNORECASE):  # As Excel allows.
        separator, lines[0] = declared[1], ""
    else:
        _check_widths(lines)
        if _is_lined_up_with_spaces(lines):
            lines = [re.sub(r"  +", "\t", line.strip()) for line in lines]
        text = "\n".join(lines)
        separator = _separator(text)
    # In a plain list of names, the marks in "Dolf" Asher are part of the name.
    is_plain_list = separator not in text and not all(
        line.rstrip().endswith('"') for line in lines if line.startswith('"')
    )
    reader = csv.reader(
        (f"{line}\n" for line in (*lines, _END)),
        delimiter=separator,
        skipinitialspace=True,
        quoting=csv.QUOTE_NONE if is_plain_list else csv.QUOTE_MINIMAL,
    )
    line = 1
    try:
        for cells in reader:
            if reader.line_num > len(lines):
                if line <= len(lines):
                    raise Unreadable(f"has a quotation mark in line {line} that is never closed.")
            elif any(cells):
                yield _row(line, cells, lines[line - 1])
            line = reader.line_num + 1
    except csv.Error as error:
        raise Unreadable(f"cannot be read at line {line} ({error}).") from None


def _check_widths(lines: list[str]) -> None:
    for number, line in enumerate(lines, 1):
        if len(line) > MOST_RACERS and max(map(line.count, _SEPARATORS)) > _MOST_CELLS:
            raise Unreadable(f"has over {_MOST_CELLS:,} cells in line {number}.")


def _is_lined_up_with_spaces(lines: list[str]) -> bool:
    filled = [line.strip() for line in lines if line.strip()]
    is_plain = not any(one in line for line in filled for one in _SEPARATORS)
    return is_plain and len(filled) > 1 and all("  " in line for line in filled)


def _separator(text: str) -> str:
    """The character between cells. A file with one column counts as comma-separated."""
    present = [one for one in _SEPARATORS if one in text]
    if present in ([], [","]):
        return ","
    from clevercsv import Detector  # It takes a fifth of a second to load.

    dialect = Detector().detect(text[:_SEPARATOR_SAMPLE], delimiters=present)
    if dialect is None:
        # Two fit equally well, as in "Moss, Max;Wolf". A name may hold a comma, but no other.
        return next(one for one in present if one != ",")
    return dialect.delimiter or ","
