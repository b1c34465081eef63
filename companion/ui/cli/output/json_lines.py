"""Writing JSON Lines, and the records that several commands print."""

import json
import sys
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.referee.messages import Notice
    from companion.referee.views import GameView, Series

Record = Mapping[str, object]


def write_json(records: Iterable[Record]) -> None:
    # ASCII only, so that it is the same in any encoding and holds no control character.
    lines = (json.dumps(record).replace("\x7f", "\\u007f") + "\n" for record in records)
    sys.stdout.write("".join(lines))
    sys.stdout.flush()


def status_record(view: "GameView") -> Record:
    return {
        "type": "status",
        "id": view.id,
        "game": view.game,
        "moves": view.moves,
        "over": view.outcome is not None,
        "winners": view.outcome.winners if view.outcome else (),
        "places": view.outcome.places if view.outcome else (),
        "commands": view.commands,
        "overrules": view.overrules,
        "prompt": {"id": view.prompt_id, **view.prompt.describe()} if view.prompt else None,
        "rows": [{"name": row.name, **row.facts} for row in view.board.rows],
        "board": view.board.facts,
        "heat": view.heat or None,
        "series": _series_record(view.series) if view.series else None,
    }


def _series_record(series: "Series") -> Record:
    figures = {"wins": series.wins, "games": series.games, "best_of": series.best_of or None}
    return {**figures, "winner": series.winner, "text": series.text}


def notice_record(notice: "Notice") -> Record:
    charts = (f"{chart.title} {chart.caption}".strip() for chart in notice.charts)
    return {
        "type": "notice",
        "topic": notice.topic,
        "message": notice.text,
        "details": (*notice.details, *charts),
        **({"odds": notice.data} if notice.topic == "hint" and notice.data else {}),
        **(notice.data if notice.topic in ("tournament", "records") else {}),
    }


def error_record(message: str, code: str) -> Record:
    return {"type": "error", "message": message, "code": code}
