"""A table as JSON Lines, for programs."""

from collections.abc import Iterator

from companion.app.tables.views import Report, TableView
from companion.table.messages import Announcement, Message, Notice
from companion.ui.cli.output.json_lines import (
    Record,
    error_record,
    notice_record,
    status_record,
    write_json,
)
from companion.ui.cli.output.tournaments import standings_record
from companion.ui.text.reports import worded
from companion.ui.text.tournaments import heat_record


class TableJson:
    """The output that prints each report as records: its messages, and then the game's status."""

    def __init__(self, *, is_interactive: bool) -> None:
        self._is_interactive = is_interactive
        self._last = TableView()

    def show(self, report: Report) -> None:
        write_json(self._records(report))
        self._last = report.view

    def _records(self, report: Report) -> Iterator[Record]:
        view, last = report.view, self._last
        game, tournament = view.game, view.tournament
        if game and tournament and view.heat and (last.game is None or last.game.id != game.id):
            state, deck = tournament.state, tournament.on_deck
            on_deck = heat_record(state, deck) if deck else None
            yield {"type": "heat", **heat_record(state, view.heat), "on_deck": on_deck}
        for message in report.messages:
            yield from _message_records(worded(message, is_interactive=self._is_interactive))
        if game and report.is_reply:
            yield status_record(game)
        elif view.call and tournament and view.id != last.id and not tournament.state.heats_left:
            yield standings_record(tournament.id, tournament.state)


def _message_records(message: Message) -> Iterator[Record]:
    if isinstance(message, Announcement):
        for event, saying in message.events:
            yield {"type": "event", "event": event.name, "text": saying.text, "data": event.data()}
    elif isinstance(message, Notice):
        yield notice_record(message)
    else:
        yield error_record(message.text, message.code)
