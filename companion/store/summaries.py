"""Reads many games at once for statistics: only what those need, and without replaying them."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from companion.engine.board import Figures
from companion.store.errors import Damaged, LogError
from companion.store.log import BAD_MOVE, BAD_START, Log, has_them_all, is_sound_start
from companion.store.rows import EntryRow, timestamp

_IN_JSON_LIST = "IN (SELECT value FROM json_each(?))"
_NO_RESULT = '[null, {}, "", null]'
"""An unfinished game has no places and no figures."""
_NEWEST_ROWS = f"""
    SELECT games.id, number, row_checksum, kind, at, source, prompt_id, receipt, moves,
           entries.body, entries.checksum, results.body, results.checksum,
           CASE WHEN json_valid(results.body) THEN json_extract(
               results.body, '$.outcome.places', '$.outcome.figures', '$.board.course',
               '$.new_names') END
    FROM games
    JOIN entries ON entries.id = (
        SELECT id FROM entries WHERE game_id = games.id ORDER BY number DESC LIMIT 1)
    LEFT JOIN results ON results.entry_id = entries.id
    WHERE games.id {_IN_JSON_LIST}
"""
_NEWEST_FIRST = """
    SELECT games.id, results.entry_id IS NOT NULL FROM games
    JOIN entries ON entries.id = (
        SELECT id FROM entries WHERE game_id = games.id ORDER BY number DESC LIMIT 1)
    LEFT JOIN results ON results.entry_id = entries.id
    WHERE moves > 0 OR kind = 'result' ORDER BY entries.id DESC
"""
_GAMES_AT_A_TIME = 500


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
    started_at: str = ""
    new_names: Mapping[str, str] = {}
    """For each player who was renamed during the game, by their name at its start."""


def game_ids(log: Log, uuids: Collection[str] | None = None) -> list[int]:
    """The ids of the games with these UUIDs, or of all games."""
    if uuids is None:
        return log.game_ids()
    rows = log.query(f"SELECT id FROM games WHERE uuid {_IN_JSON_LIST}", json.dumps(list(uuids)))
    return [game_id for (game_id,) in rows]


def newest_first(log: Log) -> list[tuple[int, bool]]:
    """The id of each game that has a move, and whether it is over, as they were last played."""
    return log.query(_NEWEST_FIRST)


def games_up_to(log: Log, game_id: int, since: datetime, most: int) -> list[int]:
    """The ids of this game, and of the last few of its kind that began before it since then."""
    rows = log.query(
        "SELECT id FROM games WHERE id <= ? AND started_at >= ?"
        " AND game = (SELECT game FROM games WHERE id = ?) ORDER BY id DESC LIMIT ?",
        game_id,
        timestamp(since),
        game_id,
        most,
    )
    return [one for (one,) in rows]


def summaries(log: Log, ids: Sequence[int]) -> Iterator[Summary | LogError]:
    """A summary of each of these games that has a move, or an error in place of a damaged one."""
    for first in range(0, len(ids), _GAMES_AT_A_TIME):
        yield from _some_summaries(log, ids[first : first + _GAMES_AT_A_TIME])


def _some_summaries(log: Log, ids: Sequence[int]) -> Iterator[Summary | LogError]:
    seats, wanted = defaultdict(list), json.dumps(ids)
    sql = f"SELECT game_id, name, player FROM seats WHERE game_id {_IN_JSON_LIST} ORDER BY 1, seat"
    for game_id, *seat in log.query(sql, wanted):
        seats[game_id].append(seat)
    starts = {r[0]: r for r in log.query(f"SELECT * FROM games WHERE id {_IN_JSON_LIST}", wanted)}
    newest = {row[0]: row for row in log.query(_NEWEST_ROWS, wanted)}
    sound = []
    for game_id in ids:
        if game_id not in starts or not is_sound_start(starts[game_id], seats[game_id]):
            yield Damaged(log.path, "game", game_id, BAD_START)
        elif game_id not in newest or not _is_sound(newest[game_id]):
            yield Damaged(log.path, "game", game_id, BAD_MOVE)
        elif (row := _entry_row(newest[game_id])).moves or row.kind == "result":
            sound.append(game_id)
    # Parsing all rows in one call is several times quicker than parsing each.
    endings = json.loads(f"[{','.join(newest[game_id][-1] or _NO_RESULT for game_id in sound)}]")
    for game_id, ending in zip(sound, endings, strict=True):
        _, uuid, game, *_, started_at, _, is_upgraded = starts[game_id]
        places, figures, course, new_names = ending
        new_names = new_names or {}
        names = [new_names.get(name, name) for name, _ in seats[game_id]]
        if is_upgraded and places and not has_them_all(places, names):
            yield Damaged(log.path, "game", game_id, BAD_START)
        else:
            at = _entry_row(newest[game_id]).at
            yield Summary(
                game_id, uuid, game, at, names, places, figures, course, started_at, new_names
            )


def _entry_row(newest: Sequence[Any]) -> EntryRow:
    return EntryRow._make(newest[3:-1])


def _is_sound(newest: Sequence[Any]) -> bool:
    game_id, number, row_checksum = newest[:3]
    return _entry_row(newest).is_sound_at(game_id, number, row_checksum)


def stored_moves(log: Log, game_id: int) -> list[dict[str, Any]] | None:
    """A game's moves, as the fields of a `MoveRecord`. None if some were undone or corrected."""
    log.game_row(game_id)
    entries = [json.loads(row.body) for row in log.entry_rows(game_id)]
    if any(entry["kind"] in ("undo", "correction") for entry in entries):
        return None
    return [move for entry in entries for move in entry["moves"]]
