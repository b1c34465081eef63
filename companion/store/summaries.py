"""Reads many games at once for statistics: only what those need, and without replaying them."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from companion.engine.board import Figures
from companion.store.errors import LogError, damaged
from companion.store.log import GAMES_AS_THEY_STAND, Log

_IN_JSON_LIST = "IN (SELECT value FROM json_each(?))"
_NO_RESULT = "[null, {}]"
"""An unfinished game has no places and no figures."""


class Summary(NamedTuple):
    """Who played one game, and how it ended."""

    id: int
    """0 for a heat that was recorded by hand."""
    uuid: str
    game: str
    at: str
    """When it was last played."""
    names: Sequence[str]
    """The people. Bots appear only in the places and the figures."""
    places: Sequence[Sequence[str]] | None
    """None if it is unfinished."""
    figures: Figures
    course: str = ""


def game_ids(log: Log, uuids: Collection[str] | None = None) -> list[int]:
    """The ids of the games with these UUIDs, or of all games."""
    if uuids is None:
        return [game_id for (game_id,) in log.query("SELECT id FROM games")]
    rows = log.query(f"SELECT id FROM games WHERE uuid {_IN_JSON_LIST}", json.dumps(list(uuids)))
    return [game_id for (game_id,) in rows]


def summaries(log: Log, ids: Collection[int]) -> Iterator[Summary | LogError]:
    """A summary of each of these games that has a move, or an error in place of a damaged one."""
    names, wanted = defaultdict(list), json.dumps(list(ids))
    seats = f"SELECT game_id, name FROM seats WHERE game_id {_IN_JSON_LIST} ORDER BY game_id, seat"
    for game_id, name in log.query(seats, wanted):
        names[game_id].append(name)
    rows = log.query(
        "SELECT games.id, uuid, game, at, CAST(results.body AS BLOB), results.checksum,"
        " CASE WHEN json_valid(results.body) THEN json_extract("
        "results.body, '$.outcome.places', '$.outcome.figures', '$.board.course') END"
        f"{GAMES_AS_THEY_STAND} WHERE games.id {_IN_JSON_LIST} AND moves",
        wanted,
    )
    # Parsing all rows in one call is several times quicker than parsing each.
    endings = json.loads(f"[{','.join(row[-1] or _NO_RESULT for row in rows)}]")
    for (game_id, uuid, game, at, body, checksum, _), ending in zip(rows, endings, strict=True):
        if body is None or crc32(body) == checksum:
            yield Summary(game_id, uuid, game, at, names[game_id], *ending)
        else:
            yield _damaged_game(log, game_id)


def changed_game_ids(log: Log) -> set[int]:
    """The games with an undo or a correction. Some of their stored moves no longer count."""
    rows = log.query("SELECT game_id FROM entries WHERE kind IN ('undo', 'correction')")
    return {game_id for (game_id,) in rows}


def stored_moves(log: Log, game_id: int) -> list[dict[str, Any]]:
    """Every move in a game's rows, as the fields of a `MoveRecord`, even if it was undone."""
    sql = "SELECT body, checksum FROM entries WHERE game_id = ? ORDER BY number"
    rows = log.query(sql, game_id)
    if not all(crc32(str(body).encode()) == checksum for body, checksum in rows):
        raise _damaged_game(log, game_id)
    return [move for body, _ in rows for move in json.loads(body)["moves"]]


def _damaged_game(log: Log, game_id: int) -> LogError:
    return damaged(log.path, f"a row of game {game_id} cannot be read")
