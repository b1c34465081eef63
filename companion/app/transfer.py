"""Moving a whole log to another machine."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack
from datetime import datetime, timedelta
from typing import Self, TypeVar

from companion.app.checking import check_tournament, heats_without_game
from companion.app.games import check_rows, read_game
from companion.app.records.changes import read_change
from companion.engine.errors import Unreadable
from companion.store import export_file, record_changes, tournaments
from companion.store.errors import Damaged
from companion.store.export_file import (
    End,
    ExportedChange,
    ExportedGame,
    ExportedTournament,
    Heading,
    Record,
)
from companion.store.log import Log
from companion.store.merging import Counts, merge
from companion.store.record_changes import ChangeRow
from companion.store.rows import is_timestamp, is_uuid

T = TypeVar("T")
_LONGEST_START = timedelta(hours=1)
"""A game and its first row are saved together, so their times are never this far apart."""


class Export:
    """Everything in a log that is sound."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self.left_out: list[Damaged] = []
        """Complete once all the lines have been read. So is `count`."""
        self.count = 0
        """The games, tournaments and record changes that were exported."""
        self.has_sound_pages = True

    @property
    def may_lack_something(self) -> bool:
        """Whether an earlier export could hold more. An empty one is often of the wrong log."""
        return bool(self.left_out) or not self.count or not self.has_sound_pages

    def lines(self) -> Generator[str, None, None]:
        """Each has its line end. If not all are read, close this before the log."""
        return export_file.write_lines(self._records())

    def _records(self) -> Iterator[Record]:
        log = self._log
        self.has_sound_pages = log.check_pages()
        with log.snapshot():
            yield Heading()
            yield from self._sound_ones(self._game, log.game_ids_as_last_played())
            yield from self._sound_ones(self._tournament, tournaments.tournaments(log))
            yield from self._sound_ones(_exported_change, dict(record_changes.rows(log)).values())
            yield End(left_out=len(self.left_out))

    def _sound_ones(self, read: Callable[[T], Record], keys: Iterable[T]) -> Iterator[Record]:
        for key in keys:
            try:
                yield read(key)
                self.count += 1
            except Damaged as failure:
                self.left_out.append(failure)

    def _game(self, game_id: int) -> ExportedGame:
        uuid, header, seats, is_upgraded = self._log.game_row(game_id)
        entries = tuple(self._log.entry_rows(game_id))
        if is_upgraded:  # The file's checksums must not vouch for damage that came before any.
            read_game(self._log, game_id)
        return ExportedGame.model_construct(uuid=uuid, header=header, seats=seats, entries=entries)

    def _tournament(self, identity: tuple[int, str]) -> ExportedTournament:
        check_tournament(self._log, identity)
        return ExportedTournament.of(identity[1], tournaments.decisions(self._log, identity[0]))


class Import:
    """An export file that has been read and found sound. No log has been touched yet."""

    def __init__(self, lines: Iterable[str], file_name: str) -> None:
        """Raises `Unreadable` if any part of the file is not sound."""
        self.left_out = 0
        """How many games and tournaments were too damaged to go into the file."""
        self.has_checksums = True
        """False for an export of the first release, which could be checked only in part."""
        self._parts: list[Log] = []
        """A temporary log for each of the exports that were joined in the file."""
        with ExitStack() as stack:
            try:
                records = export_file.read_lines(lines)
                for _, heading in records:
                    assert isinstance(heading, Heading)
                    self._parts.append(part := stack.enter_context(Log(None)))
                    self._read_part(heading, records, part)
            except Unreadable as trouble:
                code = "too_new" if trouble.code == "too_new" else "bad_export"
                raise Unreadable(
                    f"The file {file_name} {trouble}. Nothing was added.", code
                ) from None
            self._open_parts = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self._open_parts.close()

    def add_to(self, log: Log) -> Counts:
        """All of it, or nothing."""
        with log.transaction():
            return sum((merge(part, log) for part in self._parts), Counts())

    def _read_part(self, heading: Heading, lines: Iterator[export_file.Line], part: Log) -> None:
        is_old = heading.format == export_file.FORMAT_WITHOUT_CHECKS
        self.has_checksums = self.has_checksums and not is_old
        with part.transaction():
            for number, record in lines:
                if isinstance(record, End):
                    self.left_out += record.left_out
                    return
                assert not isinstance(record, Heading)
                if problem := _add_record(part, record, is_old):
                    raise export_file.damaged_line(number, problem)


def _exported_change(row: ChangeRow | Damaged) -> ExportedChange:
    if isinstance(row, Damaged):
        raise row
    return ExportedChange(uuid=row.uuid, at=row.at, body=row.body)


def _add_record(
    part: Log, record: ExportedGame | ExportedTournament | ExportedChange, is_old: bool
) -> str:
    """Returns what is wrong with it, as the end of a sentence, or "" if it is sound."""
    if not is_uuid(record.uuid) or part.has_uuid(record.uuid):
        return "where the UUID is wrong or comes twice"
    try:
        if isinstance(record, ExportedGame):
            return _add_game(part, record, is_old)
        if isinstance(record, ExportedChange):
            return _add_change(part, ChangeRow(record.uuid, record.at, record.body))
        return _add_tournament(part, record, is_old)
    except Damaged as failure:
        return f"where a {failure.kind} is not sound ({failure.detail})"
    except (OverflowError, UnicodeError):
        return "where a number or a letter cannot be stored"


def _add_change(part: Log, row: ChangeRow) -> str:
    if not (is_timestamp(row.at) and read_change(row)):
        return "where a change to the records cannot be read"
    record_changes.add_row(part, row)
    return ""


def _add_game(part: Log, game: ExportedGame, is_old: bool) -> str:
    if is_old and not all(is_uuid(player) for _, player in game.seats):
        return "where a player's UUID is wrong"
    game_id = part.add_game_row(game.row._replace(is_upgraded=is_old))
    for number, row in enumerate(game.entries, 1):
        if not row.is_sound_at(game_id, number, None):
            return "where a move or its time is wrong"
        part.add_entry_row(game_id, number, row)
    started_at = check_rows(part, game_id).record.started_at
    if is_old:
        read_game(part, game_id)
        first = game.entries[0]
        is_a_start = (first.kind, first.moves) == ("start", 0) and '"kind":"start"' in first.body
        if not is_a_start or abs(datetime.fromisoformat(first.at) - started_at) > _LONGEST_START:
            return "where a game's start does not fit its moves"
    return ""


def _add_tournament(part: Log, tournament: ExportedTournament, is_old: bool) -> str:
    if tournament != ExportedTournament.of(tournament.uuid, tournament.decisions):
        return "where a tournament does not match its checksum"
    own_id = tournaments.add_tournament(part, tournament.uuid)
    for number, body in enumerate(tournament.decisions, 1):
        tournaments.add_decision(part, own_id, number, body)
    state = check_tournament(part, (own_id, tournament.uuid))
    # An old export never left a game out.
    if is_old and (heat := next(heats_without_game(part, state), None)):
        return f"or the line with the game of its heat {heat} is missing"
    return ""
