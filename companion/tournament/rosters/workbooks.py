"""Reading xlsx, xls and ods files.

The text of an error is the rest of a sentence that starts with "The roster FILE".
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice

from companion.engine.errors import Unreadable

SAVE_AGAIN = "save it as CSV or xlsx"
_LARGEST_UNPACKED = 50 * 1024**2
_LARGEST_AREA = 5_000_000
"""In cells. The library holds every cell between the first and the last that is filled."""
_ZIP_START, _XLS_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,8})"[^>/]*>')

NumberedCells = tuple[int, list[str]]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP_START, _XLS_START))


def column_number(letters: str) -> int:
    """1 for A, and 27 for AA."""
    return sum((ord(one) - 64) * 26**place for place, one in enumerate(reversed(letters.upper())))


def read_workbook(
    data: bytes, most_rows: int, most_columns: int
) -> Iterator[tuple[str, list[NumberedCells], bool]]:
    """Each sheet's name, its filled rows with their numbers, and whether it is hidden."""
    # A large compiled library, which most runs never need.
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        if data.startswith(_ZIP_START):
            _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = book.get_sheet_by_name(about.name)
            if sheet.start is None:
                continue
            # The library leaves out empty columns on the left, but people count them.
            margin = [""] * sheet.start[1]
            rows = enumerate(sheet.iter_rows(), 1)
            filled = ((line, row) for line, row in rows if row.count("") < len(row))
            cells = [
                (line, [*margin, *map(_cell_text, row[:most_columns])])
                for line, row in islice(filled, most_rows)
            ]
            yield about.name, cells, about.visible != SheetVisibleEnum.Visible
    except Unreadable:
        raise
    except (CalamineError, *_ZIP_ERRORS) as error:
        raise Unreadable(f"cannot be read as a workbook ({error}): {SAVE_AGAIN}.") from None


def _check_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _LARGEST_UNPACKED:
            raise Unreadable("is over 50 MB when unpacked: save just the names.")
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                _check_area(archive.read(name))


def _check_area(sheet_xml: bytes) -> None:
    width = height = 0
    for cell in _FILLED_CELL.finditer(sheet_xml):
        width, height = max(width, column_number(cell[1].decode())), max(height, int(cell[2]))
        if width * height > _LARGEST_AREA:
            far = (cell[1] + cell[2]).decode()
            raise Unreadable(f"has something far from the rest, in cell {far}: delete that.")


def _cell_text(cell: object) -> str:
    """Workbooks store every number as a float, but car 7 must not become car 7.0."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
