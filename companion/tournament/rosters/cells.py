"""What a cell, or a column of cells, looks like."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from companion.engine.seats import LONGEST_NAME
from companion.engine.text import squashed
from companion.tournament.rosters import vocabulary

_NUMBER = re.compile(r"#?\d{1,6}[.)]?")
_NUMBER_FROM_A_SPREADSHEET = re.compile(r"\d{1,6}([.,]0{1,2})?|\d(\.\d{1,5})?[eE]\+?0?[0-5]")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]{2,7}[!?])")
_FIGURES = re.compile(r"[#$€£(+-]?\d[\d ():.,/+TZ%-]*(?i:[ap]\.?m\.?)?( [A-Z]{3,4}[+\d:-]*)?")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_WORDED_DATE = re.compile(rf"(?=.*\b({_MONTHS})[a-z]*\b).*\d\d?\D+\d\d", re.IGNORECASE)
_ADDRESS = re.compile(r"\S@\S+\.\w|https?://")
_YES_OR_NO = frozenset(("yes", "no", "y", "n", "x", "true", "false", "ja", "nein", "oui", "non"))
_MOST_WORDS = 6


@lru_cache(maxsize=1024)
def words_of(cell: str) -> tuple[str, ...]:
    """In lower case and without accents. "FirstName", "first_name" and "Child1" are two words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)", " ", cell[:200])
    return tuple(filter(None, map(squashed, re.findall(r"[^\W_]+", spaced))))


def is_blank(cell: str) -> bool:
    """Empty, or a mark such as "?" or "TBD" that stands for a value to come."""
    is_a_mark = not cell.strip("-–?.,/ ") or _SPREADSHEET_ERROR.fullmatch(cell)
    return bool(is_a_mark) or squashed(cell) in vocabulary.NOT_KNOWN_YET


def is_number(cell: str) -> bool:
    """A whole number, such as a car could have."""
    return bool(_NUMBER.fullmatch(plain_number(cell)))


def plain_number(cell: str) -> str:
    """12 for "12.0" or "1.2E+01". Anything else stays as it is, and so does "007"."""
    is_plain = cell.isascii() and cell.isdecimal()
    if is_plain or not _NUMBER_FROM_A_SPREADSHEET.fullmatch(cell):
        return cell
    return f"{float(cell.replace(',', '.')):.0f}"


def is_data(cell: str) -> bool:
    """A number, a date, a time, a telephone number or an address on the internet."""
    start = cell[:LONGEST_NAME]
    return bool(_FIGURES.fullmatch(start) or _ADDRESS.search(start) or _WORDED_DATE.match(start))


def could_be_a_name(cell: str) -> bool:
    return not (is_blank(cell) or is_data(cell) or is_number(cell) or cell.casefold() in _YES_OR_NO)


def looks_like_a_name(cell: str) -> bool:
    """Stricter: a few words with no digit, which start with capitals unless none does."""
    words = cell.replace(",", " ").split()
    if not (could_be_a_name(cell) and len(words) <= _MOST_WORDS) or re.search(r"[\d:!?]", cell):
        return False
    small = (word for word in words if word[0].islower() and word.isalpha())
    return cell.islower() or all(squashed(word) in vocabulary.PARTICLE for word in small)


def is_a_sentence(cell: str) -> bool:
    return len(cell.split()) > _MOST_WORDS and not looks_like_a_name(cell)


def has_several_words(cell: str) -> bool:
    return len(cell.split()) > 1


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    """Whether more than half pass the test."""
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def is_a_usual_group(cell: str) -> bool:
    """The likes of "Wolves", "B" and "3a"."""
    words = {word.replace("wolves", "wolf").removesuffix("s") for word in words_of(cell)}
    known = vocabulary.USUAL_GROUP | vocabulary.GROUP | {"webelo"}
    return len(cell) == 1 or bool(re.search(r"\d", cell)) or words <= known


def look_like_groups(cells: Sequence[str]) -> bool:
    """Whether they repeat, or are all usual groups."""
    return bool(cells) and (2 * len(set(cells)) <= len(cells) or all(map(is_a_usual_group, cells)))
