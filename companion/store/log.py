"""Reading and adding to the log."""

import json
import sqlite3
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict
from datetime import datetime
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, Self, TypeVar
from uuid import UUID, uuid4
from zlib import crc32

from pydantic import TypeAdapter

from companion.engine.text import fold
from companion.store import database
from companion.store.errors import LogError, damaged, explained
from companion.store.lock import Lock
from companion.store.rows import TYPED, GameRecord, LogEntry, Origin, Result, SavedGame, timestamp

T = TypeVar("T")
NO_GAMES = "There is no game in the log yet."
_ROWS_AT_A_TIME = 200
"""All rows at once would take memory. One at a time would keep other tables waiting, because Python
does not make a thread take turns if it calls SQLite every few microseconds."""

GAMES_AS_THEY_STAND = """
    FROM games
    LEFT JOIN entries ON entries.id = (
        SELECT id FROM entries WHERE game_id = games.id ORDER BY number DESC LIMIT 1)
    LEFT JOIN results ON results.entry_id = entries.id
"""
_SAVED_GAMES = (
    "SELECT games.id, uuid, game, rules_version, settings, seed, started_at,"
    " moves, results.body, results.checksum" + GAMES_AS_THEY_STAND
)


# Built when first read from, so that a new game does not wait for them.
adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def _with_checksum(record: LogEntry | Result) -> tuple[str, int]:
    body = json.dumps(asdict(record), separators=(",", ":"))
    return body, crc32(body.encode())


class Log:
    """One connection to the log. Each table has its own, and uses it from one thread."""

    def __init__(self, path: Path | None, *, writing: bool = True) -> None:
        """Without a path, the log lives in memory and is gone at the end."""
        self.path = path or Path(":memory:")
        self.is_kept = path is not None
        self._locks: dict[str, Lock] = {}
        with explained(self.path):
            if path is None:
                self._db = database.open_in_memory()
            else:
                self._db = (database.open_for_writing if writing else database.open_for_reading)(
                    path
                )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        for name in list(self._locks):
            self.unlock(name)
        self._db.close()

    def lock(self, name: str, *, keeps_file: bool = False) -> None:
        """Keep every other table out until `unlock`, or until the log is closed.

        Raises `Busy` if it is locked already, even through this same `Log`.
        """
        if self.is_kept:
            self._locks[name] = Lock(self.path, name, keeps_file=keeps_file)

    def unlock(self, name: str) -> None:
        if lock := self._locks.pop(name, None):
            lock.release()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, with other writers kept out meanwhile."""
        with explained(self.path), database.transaction(self._db):
            yield

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """What is read meanwhile is of one moment."""
        self.query("BEGIN")
        try:
            yield
        finally:
            self._db.rollback()

    def add_game(
        self,
        uuid: str,
        game: str,
        rules_version: int,
        settings: dict[str, Any],
        seed: str,
        names: Sequence[str],
    ) -> int:
        with self.transaction():
            (game_id,) = self._db.execute("SELECT coalesce(max(id), 0) + 1 FROM games").fetchone()
            self._db.execute(
                "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?)",
                (game_id, uuid, game, rules_version, json.dumps(settings), seed, timestamp()),
            )
            for seat, name in enumerate(names, 1):
                self._db.execute(
                    "INSERT INTO seats VALUES (?, ?, ?, ?)",
                    (game_id, seat, self.player_called(name), name),
                )
            self._insert(game_id, 1, LogEntry("start"), TYPED, 0)
        return int(game_id)

    def add_entry(
        self,
        game_id: int,
        number: int,
        entry: LogEntry,
        origin: Origin,
        moves: int,
        result: Result | None,
    ) -> None:
        """Returns once the entry is on the disk. A result stands while its entry is the newest."""
        with self.transaction():
            entry_id = self._insert(game_id, number, entry, origin, moves)
            if result:
                self._db.execute(
                    "INSERT INTO results VALUES (?, ?, ?)", (entry_id, *_with_checksum(result))
                )

    def entries(self, game_id: int) -> Generator[LogEntry, None, None]:
        """A game's entries after its start."""
        sql = "SELECT number, body, checksum FROM entries WHERE game_id = ? ORDER BY number"
        with explained(self.path), closing(self._db.execute(sql, (game_id,))) as cursor:
            rows = chain.from_iterable(iter(lambda: cursor.fetchmany(_ROWS_AT_A_TIME), []))
            for expected, (number, body, checksum) in enumerate(rows, 1):
                if number != expected:
                    raise damaged(self.path, f"a row of game {game_id} is missing")
                if number > 1:
                    yield self.checked(LogEntry, body, checksum, game_id)

    def has_saved(self, game_id: int, origin: Origin) -> bool:
        """Whether a device's message is in the log: in this game, or in the one it was for."""
        return bool(
            self.query(
                "SELECT 1 FROM entries INDEXED BY entries_by_receipt"
                " WHERE receipt = ? AND (game_id = ? OR prompt_id = ?)",
                origin.receipt,
                game_id,
                origin.prompt_id,
            )
        )

    def latest(self) -> SavedGame | None:
        """The game that was played last."""
        rows = self.query("SELECT game_id FROM entries ORDER BY id DESC LIMIT 1")
        return self.saved_game(rows[0][0]) if rows else None

    def saved_game(self, game_id: int | None) -> SavedGame:
        if game_id is None:
            if latest := self.latest():
                return latest
            raise LogError(NO_GAMES, "no_games")
        if rows := self.query(_SAVED_GAMES + "WHERE games.id = ?", game_id):
            return self._saved_game(rows[0])
        raise LogError(f"There is no game {game_id}.", "no_such_game")

    def version(self) -> int:
        """A number that changes whenever another connection has added to the log."""
        return int(self.query("PRAGMA data_version")[0][0])

    def last_played_at(self, game_id: int) -> datetime:
        ((at,),) = self.query("SELECT max(at) FROM entries WHERE game_id = ?", game_id)
        return datetime.fromisoformat(at)

    def id_of(self, game_uuid: str) -> int:
        for (game_id,) in self.query("SELECT id FROM games WHERE uuid = ?", game_uuid):
            return int(game_id)
        raise damaged(self.path, "a heat's game is missing")

    def saved_games(self) -> Iterator[SavedGame | LogError]:
        """Every game, oldest first. A damaged one does not hide the others."""
        for row in self.query(_SAVED_GAMES + "ORDER BY games.id"):
            try:
                yield self._saved_game(row)
            except LogError as error:
                yield error

    def remembered_device(self, *kinds: str) -> str | None:
        """The newest, or the newest of some kinds. An address starts with its kind."""
        rows = self.query("SELECT address FROM devices ORDER BY id DESC")
        addresses = (str(address) for (address,) in rows)
        return next((a for a in addresses if not kinds or a.partition(" ")[0] in kinds), None)

    def remember_device(self, address: str) -> None:
        if address != self.remembered_device():
            self.query("INSERT INTO devices (address, at) VALUES (?, ?)", address, timestamp())

    def query(self, sql: str, *parameters: object) -> list[Any]:
        with explained(self.path):
            return self._db.execute(sql, parameters).fetchall()

    def _insert(
        self, game_id: int, number: int, entry: LogEntry, origin: Origin, moves: int
    ) -> int | None:
        sent = (origin.source, origin.prompt_id, origin.receipt)
        cursor: sqlite3.Cursor = self._db.execute(
            "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (game_id, number, entry.kind, timestamp(), *sent, moves, *_with_checksum(entry)),
        )
        return cursor.lastrowid

    def player_called(self, name: str, offered_uuid: str = "") -> str:
        known = self.query("SELECT uuid FROM players WHERE folded_name = ?", fold(name))
        if known:
            return str(known[0][0])
        is_free = not self.query("SELECT 1 FROM players WHERE uuid = ?", offered_uuid)
        uuid = offered_uuid if offered_uuid and is_free else str(uuid4())
        self._db.execute("INSERT INTO players VALUES (?, ?)", (uuid, fold(name)))
        return uuid

    def _saved_game(self, row: Sequence[Any]) -> SavedGame:
        game_id, uuid, game, version, settings, seed, started_at, moves, result, checksum = row
        names = self.query("SELECT name FROM seats WHERE game_id = ? ORDER BY seat", game_id)
        try:
            record = adapter(GameRecord).validate_python(
                {
                    "id": game_id,
                    "uuid": str(UUID(str(uuid))),
                    "game": game,
                    "rules_version": version,
                    "settings": json.loads(settings),
                    "seed": seed,
                    "started_at": started_at,
                    "names": [name for (name,) in names],
                }
            )
            moves = int(moves)
        except (ValueError, TypeError):
            raise damaged(self.path, f"game {game_id} cannot be read") from None
        ending = None if result is None else self.checked(Result, result, checksum, game_id)
        return SavedGame(record, moves, ending)

    def checked(self, kind: type[T], body: object, checksum: object, game_id: int) -> T:
        try:
            if isinstance(body, str) and crc32(body.encode()) == checksum:
                record: T = adapter(kind).validate_json(body, strict=True)
                return record
        except ValueError:
            pass
        raise damaged(self.path, f"a row of game {game_id} cannot be read")
