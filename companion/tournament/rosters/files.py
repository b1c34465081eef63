"""From a roster file's bytes to its rows of cells."""

import csv
import io
import re
import zipfile
from itertools import islice
from typing import NamedTuple

from companion.engine.decoding import roster_encoding
from companion.engine.errors import Unreadable

LARGEST_FILE, LARGEST_UNPACKED = 5 * 1024**2, 50 * 1024**2
_MOST_COLUMNS = 200
_SEPARATORS = "\t;,|"
_SEPARATOR_SAMPLE = 10_000
_ZIP_START, _XLS_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DOCUMENT_STARTS = (b"%PDF", b"{\\rtf")
_ZIP_ERRORS = (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError)
_SAVE_AGAIN = "save it as CSV or xlsx"

Rows = list[tuple[int, list[str]]]
"""Each row's line number and cells."""


class RosterRows(NamedTuple):
    """The rows of a roster file that are not empty, and how the file was read."""

    rows: Rows
    read_as: str
    """For the user, such as "text in cp1252"."""


def read_file(data: bytes, encoding: str | None, most_rows: int) -> RosterRows:
    """Read text or a workbook, and stop at the first row beyond `most_rows`.

    The text of an error is the rest of a sentence that starts with "The roster FILE".
    """
    if len(data) > LARGEST_FILE:
        raise Unreadable("is over 5 MB: save just the names.")
    if data.startswith((_ZIP_START, _XLS_START)):
        return _read_workbook(data, most_rows)
    if data.startswith(_DOCUMENT_STARTS):
        raise Unreadable(f"is neither text nor a workbook: {_SAVE_AGAIN}.")
    encoding = encoding or roster_encoding(data)
    try:
        text = data.decode(encoding).removeprefix("\ufeff").rstrip("\x1a")
    except (UnicodeError, LookupError) as error:
        raise Unreadable(f"cannot be read as {encoding} ({error}).", "wrong_encoding") from None
    if "\0" in text:
        raise Unreadable(f"is not text: {_SAVE_AGAIN}.")
    return RosterRows(_text_rows(text, most_rows), f"text in {encoding}")


def _text_rows(text: str, most_rows: int) -> Rows:
    text = re.sub(r"\r\r?\n?", "\n", text)
    if declared := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):  # As Excel allows.
        separator, text = declared[1], text[declared.end() - 1 :]
    else:
        separator = _separator(text)
    # In a plain list of names, the marks in "Dolf" Asher are part of the name.
    is_plain_list = separator not in text and not all(
        line.endswith('"') for line in re.findall(r'^".*\S', text, re.MULTILINE)
    )
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        skipinitialspace=True,
        quoting=csv.QUOTE_NONE if is_plain_list else csv.QUOTE_MINIMAL,
    )
    rows, line = Rows(), 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                rows.append((line, cells))
            line = reader.line_num + 1
            if len(rows) > most_rows:
                break
    except csv.Error as error:
        raise Unreadable(f"cannot be read at line {line} ({error}).") from None
    return rows


def _separator(text: str) -> str:
    """The character between cells. A file with one column counts as comma-separated."""
    from clevercsv import Detector  # It takes a fifth of a second to load.

    dialect = Detector().detect(text[:_SEPARATOR_SAMPLE], delimiters=list(_SEPARATORS))
    if dialect is None:
        # Two fit equally well, as in "Moss, Max;Wolf". A name may hold a comma, but no other.
        return next((one for one in "\t;|" if one in text), ",")
    return dialect.delimiter or ","


def _read_workbook(data: bytes, most_rows: int) -> RosterRows:
    """The first visible sheet that has anything on it, from an xlsx, xls or ods file."""
    # A large compiled library, which most runs never need.
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if data.startswith(_ZIP_START):
            _check_unpacked_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [
            one.name for one in book.sheets_metadata if one.visible == SheetVisibleEnum.Visible
        ]
        for sheet in map(book.get_sheet_by_name, names):
            # The library leaves out empty columns on the left, but our notes count them.
            margin = [""] * sheet.start[1] if sheet.start else []
            filled = ((line, row) for line, row in enumerate(sheet.iter_rows(), 1) if any(row))
            rows = [
                (line, [*margin, *map(_cell_text, row[:_MOST_COLUMNS])])
                for line, row in islice(filled, most_rows + 1)
            ]
            if rows:
                return RosterRows(rows, f'the sheet "{sheet.name}"')
    except (CalamineError, *_ZIP_ERRORS) as error:
        raise Unreadable(f"cannot be read as a workbook ({error}): {_SAVE_AGAIN}.") from None
    return RosterRows([], "an empty workbook")


def _check_unpacked_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
            raise Unreadable("is over 50 MB when unpacked: save just the names.")


def _cell_text(cell: object) -> str:
    """Workbooks store every number as a float, but car 7 must not become car 7.0."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
