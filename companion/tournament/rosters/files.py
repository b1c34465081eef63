"""From a roster file's bytes to its rows of cells."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from itertools import islice
from typing import NamedTuple

from companion.engine.errors import Unreadable

LARGEST_FILE, LARGEST_UNPACKED = 5 * 1024**2, 50 * 1024**2
_MOST_ROWS, _MOST_COLUMNS = 1_100_000, 200
_SEPARATORS = "\t;,|"
_WESTERN = ("cp1252", "mac_roman", "cp850", "cp1250")
_COMMON_LETTERS = "áàâãäåæçéèêëíïñóôõöøßúü"
_SAMPLE = 200_000


class Sheet(NamedTuple):
    rows: list[tuple[int, list[str]]]
    """Each with its line. Empty ones are left out."""
    form: str
    """How it was read."""


def read_sheet(data: bytes, encoding: str | None, most_rows: int) -> Sheet:
    """Its errors go on from "The roster FILE"."""
    if len(data) > LARGEST_FILE:
        raise Unreadable("is over 5 MB: save just the names.")
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data, most_rows)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise Unreadable("is neither text nor xlsx: save it as CSV or xlsx.")
    encoding = encoding or _likeliest_encoding(data)
    try:
        text = data.decode(encoding).removeprefix("\ufeff").rstrip("\x1a")
    except (UnicodeError, LookupError) as error:
        raise Unreadable(f"cannot be read as {encoding} ({error}): try --encoding.") from None
    if "\0" in text:
        raise Unreadable("is not text: save it as CSV or xlsx.")
    return Sheet(_rows(text, most_rows), f"text in {encoding}")


def _likeliest_encoding(data: bytes) -> str:
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "utf-32" if data.startswith(b"\xff\xfe\0\0") else "utf-16"
    if data.count(0) > len(data) / 8:
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        data.decode()
        return "utf-8"
    except UnicodeDecodeError:
        sample = data[:_SAMPLE]
    if (
        sum(map(len, re.findall(rb"[\x80-\xff]{3,}", sample)))
        > len(re.findall(rb"[\x80-\xff]", sample)) / 2
    ):
        from charset_normalizer import from_bytes

        if best := from_bytes(data).best():  # Whole words in another script.
            return best.encoding
    # General detectors go by running text, and cannot tell these apart by a few names.
    return max(_WESTERN, key=lambda name: _wordliness(sample.decode(name, "replace")))


def _wordliness(text: str) -> int:
    score = 0
    for found in re.finditer(r"[^\0-\x7f]", f" {text} "):
        before, char, after = (found.string[found.start() + n] for n in (-1, 0, 1))
        if char.isalpha():
            is_misplaced = before.islower() if char.isupper() else after.isupper()
            is_misplaced = is_misplaced or (char.islower() and not before.isalpha())
            score += 0 if is_misplaced else 2 + (char.lower() in _COMMON_LETTERS)
        elif char == "’":
            score += 3 if after.isupper() else 1
        elif char == "\ufffd":
            score -= 1000
        else:
            score += -2 if before.isalpha() and after.isalpha() else 1
    return score


def _rows(text: str, most_rows: int) -> list[tuple[int, list[str]]]:
    text = re.sub(r"\r\r?\n?", "\n", text)
    if told := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):
        separator, text = told[1], text[told.end() - 1 :]
    else:
        separator = max(_SEPARATORS, key=lambda one: _regularity(text[:_SAMPLE], one))
    # A name such as "Dolf" Asher is not CSV's quoting, and a list of names is not CSV.
    is_list = separator not in text and not all(
        line.endswith('"') for line in re.findall(r'^".*\S', text, re.MULTILINE)
    )
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        skipinitialspace=True,
        quoting=csv.QUOTE_NONE if is_list else csv.QUOTE_MINIMAL,
    )
    rows, line = list[tuple[int, list[str]]](), 1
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


def _regularity(text: str, separator: str) -> int:
    """How many lines it cuts into the same number of cells."""
    unquoted = re.sub(r'"[^"\n]*"', "", text)
    counts = Counter(line.count(separator) for line in unquoted.split("\n") if separator in line)
    return max(counts.values(), default=0)


def _workbook(data: bytes, most_rows: int) -> Sheet:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise Unreadable("is over 50 MB when unpacked: save just the names.")
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in (one for one in book.worksheets if one.sheet_state == "visible"):
                sheet.reset_dimensions()  # Writers misstate them.
                cells = islice(sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True), _MOST_ROWS)
                filled = ((line, row) for line, row in enumerate(cells, 1) if any(row))
                rows = [
                    (line, ["" if cell is None else str(cell) for cell in row])
                    for line, row in islice(filled, most_rows + 1)
                ]
                if rows:
                    return Sheet(rows, f'the sheet "{sheet.title}"')
    except Unreadable:
        raise
    except Exception as error:  # openpyxl passes on those of zip, XML and its own parsers.
        raise Unreadable(f"is no xlsx workbook ({error}): save it as CSV or xlsx.") from None
    return Sheet([], "an empty workbook")
