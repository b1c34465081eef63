"""The export file: a heading, a line for each game, tournament and record change, and an end.

Every line is JSON. Its `check` is a checksum over that line and all the lines before it.
"""

import json
from collections.abc import Generator, Iterable, Iterator
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from companion.engine.errors import Unreadable
from companion.store.checksums import checksum_of
from companion.store.rows import EntryRow, GameRow

FORMAT, FORMAT_WITHOUT_CHECKS = 4, 2
_MARK = "companion log"
_BETWEEN_RECORDS = " \t\r\n\ufeff\x1a"
"""Joining files can leave a byte order mark, or the end-of-file mark of DOS."""


class _Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Heading(_Record):
    """The first line of an export."""

    type: Literal["companion log"] = "companion log"
    format: int = FORMAT


class ExportedGame(_Record):
    """A game with all its rows."""

    uuid: str
    header: tuple[str, int, str, str, str]
    seats: tuple[tuple[str, str], ...]
    entries: tuple[EntryRow, ...]
    type: Literal["game"] = "game"

    @property
    def row(self) -> GameRow:
        return GameRow(self.uuid, self.header, self.seats)


class ExportedTournament(_Record):
    """A tournament with all its rows."""

    uuid: str
    decisions: tuple[str, ...]
    checksum: int
    type: Literal["tournament"] = "tournament"

    @classmethod
    def of(cls, uuid: str, decisions: Iterable[str]) -> "ExportedTournament":
        bodies = tuple(decisions)
        return cls(uuid=uuid, decisions=bodies, checksum=checksum_of("".join(bodies)))


class ExportedChange(_Record):
    """One change to the records."""

    uuid: str
    at: str
    body: str
    type: Literal["record change"] = "record change"


class End(_Record):
    """The last line of an export."""

    type: Literal["end"] = "end"
    left_out: int = 0
    """How many games, tournaments and record changes were too damaged to be exported."""


Record = Heading | ExportedGame | ExportedTournament | ExportedChange | End
_RECORDS: dict[str, type[Record]] = {
    _MARK: Heading,
    "game": ExportedGame,
    "tournament": ExportedTournament,
    "record change": ExportedChange,
    "end": End,
}


class Line(NamedTuple):
    """A record, and where it is in its file."""

    number: int
    record: Record


def write_lines(records: Iterable[Record]) -> Generator[str, None, None]:
    check = ""
    for record in records:
        fields = dict(record)
        check = _next_check(check, fields)
        yield json.dumps(fields | {"check": check}) + "\n"


def read_lines(lines: Iterable[str]) -> Iterator[Line]:
    """The records of one export, or of several that were joined.

    Raises `Unreadable`, whose text goes on from "The file FILE".
    """
    heading: Heading | None = None
    check, has_ended = "", False
    for number, fields in _objects(lines):
        if fields.get("type") == _MARK:
            if heading:
                raise Unreadable(f"is cut short before line {number}")
            heading, check = _heading(fields, number), ""
        elif heading is None:
            raise _no_export(number, has_ended)
        if heading.format != FORMAT_WITHOUT_CHECKS:
            stated = fields.pop("check", None)
            if stated != (check := _next_check(check, fields)):
                raise damaged_line(number, "or the line before it is missing")
        try:
            record = _RECORDS[fields["type"]].model_validate_json(json.dumps(fields), strict=True)
        except (ValueError, LookupError, TypeError):
            raise damaged_line(number) from None
        yield Line(number, record)
        if isinstance(record, End):
            heading, has_ended = None, True
    if heading:
        raise Unreadable("is cut short")
    if not has_ended:
        raise Unreadable("is empty")


def damaged_line(number: int, detail: str = "") -> Unreadable:
    return Unreadable(f"was edited or damaged in line {number}{f', {detail}' if detail else ''}")


def _objects(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, Any]]]:
    """A line holds two if a file that lacks its last line end was joined to another."""
    decoder, is_first = json.JSONDecoder(), True
    for number, rest in enumerate(lines, 1):
        while rest := rest.lstrip(_BETWEEN_RECORDS):
            try:
                fields, length = decoder.raw_decode(rest)
            except (ValueError, RecursionError):
                fields = None
            if not isinstance(fields, dict):
                raise _no_export(number, has_ended=False) if is_first else damaged_line(number)
            yield number, fields
            rest, is_first = rest[length:], False


def _heading(fields: dict[str, Any], number: int) -> Heading:
    version = fields.get("format")
    if not isinstance(version, int) or version < FORMAT_WITHOUT_CHECKS:
        raise damaged_line(number)
    if version > FORMAT:
        raise Unreadable(f"was written by a newer companion, as line {number} says", "too_new")
    return Heading(format=version)


def _no_export(number: int, has_ended: bool) -> Unreadable:
    if has_ended:
        return Unreadable(f"goes on after its end, in line {number}")
    return Unreadable(f"was not written by companion export, or its line {number} is damaged")


def _next_check(previous: str, fields: dict[str, Any]) -> str:
    """It goes by the values, so that other line ends, spaces or encodings do not change it."""
    return sha256((previous + json.dumps(fields, sort_keys=True)).encode()).hexdigest()[:16]
