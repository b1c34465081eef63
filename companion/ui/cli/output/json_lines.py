"""The table as JSON Lines, for programs."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping

from companion.engine.board import Chart
from companion.table.reports import Announcement, Notice, Report, View

Record = Mapping[str, object]


def write_json(records: Iterable[Record]) -> None:
    # ASCII only, so that it is the same in any encoding and holds no control character.
    lines = (json.dumps(record).replace("\x7f", "\\u007f") + "\n" for record in records)
    sys.stdout.write("".join(lines))
    sys.stdout.flush()


def status_of(view: View) -> Record:
    return {
        "type": "status",
        "id": view.id,
        "game": view.game,
        "moves": view.moves,
        "over": view.outcome is not None,
        "winners": view.outcome.winners if view.outcome else (),
        "places": view.outcome.places if view.outcome else (),
        "commands": view.commands,
        "prompt": {"id": view.prompt_id, **view.prompt.describe()} if view.prompt else None,
        "rows": [{"name": row.name, **row.facts} for row in view.board.rows],
        "board": view.board.facts,
    }


def record_of(notice: Notice) -> Record:
    return {
        "type": "notice",
        "topic": notice.topic,
        "message": notice.text,
        "details": notice.details + tuple(_in_words(chart) for chart in notice.charts),
        **({"odds": notice.data} if notice.data else {}),
    }


def error_of(message: str) -> Record:
    return {"type": "error", "message": message}


class JsonLines:
    def show(self, report: Report) -> None:
        write_json(_records(report))


def _records(report: Report) -> Iterator[Record]:
    for message in report.messages:
        if isinstance(message, Announcement):
            for event, saying in message.events:
                yield {
                    "type": "event",
                    "event": event.name,
                    "text": saying.text,
                    "data": event.data(),
                }
        elif isinstance(message, Notice):
            yield record_of(message)
        else:
            yield error_of(message.text)
    if report.is_reply:
        yield status_of(report.view)


def _in_words(chart: Chart) -> str:
    return f"{chart.title} {chart.caption}".strip()
