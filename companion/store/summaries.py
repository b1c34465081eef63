"""Many games at once, for statistics: only what those need, and no replay."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from companion.engine.board import Figures
from companion.store.errors import LogError, damaged
from companion.store.log import GAMES_AS_THEY_STAND, Log

_AMONG = "IN (SELECT value FROM json_each(?))"

Mark = tuple[int, int, int]
"""A row's id, its owner's and its checksum, which another log's row would not have."""


class Summary(NamedTuple):
    id: int
    """0 for a heat that was recorded by hand."""
    uuid: str
    game: str
    at: str
    names: Sequence[str]
    places: Sequence[Sequence[str]] | None
    """None if it is unfinished."""
    figures: Figures
    course: str = ""


def game_ids(log: Log, uuids: Collection[str] | None = None) -> list[int]:
    if uuids is None:
        return [game_id for (game_id,) in log.query("SELECT id FROM games")]
    rows = log.query(f"SELECT id FROM games WHERE uuid {_AMONG}", json.dumps(list(uuids)))
    return [game_id for (game_id,) in rows]


def newest_mark(log: Log) -> Mark | None:
    rows = log.query("SELECT id, game_id, checksum FROM entries ORDER BY id DESC LIMIT 1")
    return rows[0] if rows else None


def games_changed_since(log: Log, mark: Mark | None) -> set[int] | None:
    """None if the mark is not this log's."""
    sql = "SELECT id, game_id, checksum FROM entries WHERE id >= ? ORDER BY id"
    rows = log.query(sql, mark[0] if mark else 0)
    if mark and rows[:1] != [mark]:
        return None
    return {game_id for _, game_id, _ in rows[bool(mark) :]}


def summaries(log: Log, ids: Collection[int]) -> Iterator[Summary | LogError]:
    """Of those games that have a move. A damaged one does not hide the others."""
    names, wanted = defaultdict(list), json.dumps(list(ids))
    seats = f"SELECT game_id, name FROM seats WHERE game_id {_AMONG} ORDER BY game_id, seat"
    for game_id, name in log.query(seats, wanted):
        names[game_id].append(name)
    rows = log.query(
        "SELECT games.id, uuid, game, at, CAST(results.body AS BLOB), results.checksum,"
        " CASE WHEN json_valid(results.body) THEN json_extract("
        "results.body, '$.outcome.places', '$.outcome.figures', '$.board.course') END"
        f"{GAMES_AS_THEY_STAND} WHERE games.id {_AMONG} AND moves",
        wanted,
    )
    # One call is several times quicker than one for each row.
    endings = json.loads(f"[{','.join(row[-1] or '[null,{}]' for row in rows)}]")
    for (game_id, uuid, game, at, body, checksum, _), ending in zip(rows, endings, strict=True):
        if body is None or crc32(body) == checksum:
            yield Summary(game_id, uuid, game, at, names[game_id], *ending)
        else:
            yield damaged(log.path, f"a row of game {game_id} cannot be read")


def standing_moves(log: Log) -> Iterator[dict[str, Any] | LogError]:
    """Every game's moves as they are stored, without those that were undone or replaced."""
    for game_id in game_ids(log):
        past: list[tuple[dict[str, Any], ...]] = [()]
        undone = list[tuple[dict[str, Any], ...]]()
        rows = log.query(
            "SELECT body, checksum FROM entries WHERE game_id = ? ORDER BY number", game_id
        )
        if not all(crc32(str(body).encode()) == checksum for body, checksum in rows):
            yield damaged(log.path, f"a row of game {game_id} cannot be read")
            continue
        for entry in (json.loads(body) for body, _ in rows[1:]):
            if entry["kind"] == "undo":
                undone.append(past.pop())
            elif entry["kind"] == "redo":
                past.append(undone.pop())
            else:
                before = past.pop() if entry["kind"] == "automatic" else past[-1]
                past.append((*before[: entry["keep"]], *entry["moves"]))
        yield from past[-1]
