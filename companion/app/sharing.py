"""Passing a finished game on to the BG Stats app."""

import json
from datetime import UTC
from urllib.parse import quote

from companion.app.games import check_rows
from companion.catalogue import find_logged_game
from companion.engine.errors import Illegal
from companion.engine.racing import ranks_of
from companion.engine.text import fold
from companion.store.log import Log

_BG_STATS = "https://app.bgstatsapp.com/createPlay.html?data="


def bg_stats_link(log: Log, game_id: int | None) -> str:
    """Raises `Illegal` if the game is not over."""
    saved = check_rows(log, game_id)
    record, result = saved.record, saved.result
    if result is None:
        raise Illegal(f"Game {record.id} is not over.", "unfinished_game")
    ended = log.last_played_at(record.id).astimezone(UTC)
    game, ranks = find_logged_game(record.game), ranks_of(result.outcome.places)
    play = {
        "sourceName": "companion",
        "sourcePlayId": record.uuid,
        "playDate": f"{ended:%Y-%m-%d %H:%M:%S}",
        "durationMin": round((ended - record.started_at).total_seconds() / 60),
        "board": result.board.course,
        "comments": result.outcome.summary,
        "game": {
            "name": game.title,
            "sourceGameId": game.key,
            "highestWins": True,
            "noPoints": True,
        },
        "players": [
            {"name": name, "sourcePlayerId": fold(name), "startPlayer": not seat}
            | {"winner": ranks.get(name) == 1, "rank": ranks.get(name, 0)}
            for seat, name in enumerate(dict.fromkeys((*saved.names, *ranks)))
        ],
    }
    return _BG_STATS + quote(json.dumps(play, separators=(",", ":")), safe="")
