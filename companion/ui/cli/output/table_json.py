"""A table as JSON Lines, for programs."""

from collections.abc import Iterator

from companion.app.tables.views import Report, TableView
from companion.referee.messages import Announcement, Message, Notice
from companion.ui.cli.output.json_lines import (
    Record,
    error_record,
    notice_record,
    status_record,
    write_json,
)
from companion.ui.text.reports import worded


class TableJson:
    """The output that prints each report as records: its messages, and then the game's status."""

    def __init__(self, *, is_interactive: bool) -> None:
        self._is_interactive = is_interactive
        self._last = TableView()

    def show(self, report: Report) -> None:
        write_json(self._records(report))
        self._last = report.view

    def _records(self, report: Report) -> Iterator[Record]:
        view = report.view
        told = [
            record
            for message in report.messages
            for record in _message_records(worded(message, is_interactive=self._is_interactive))
        ]
        if view.game:
            yield from _tournament_records(view, self._last)
            yield from told
            if report.is_reply:
                yield status_record(view.game)
        else:
            yield from told
            yield from _tournament_records(view, self._last)


def _tournament_records(view: TableView, last: TableView) -> Iterator[Record]:
    """A heat as it starts, and the standings once the tournament is over."""
    if (tournament := view.tournament) is None:
        return
    from companion.ui.cli.output import tournaments  # Loads the tournament code.

    if view.heat and view.has_new_game(last):
        yield tournaments.heat_started_record(tournament.state, view.heat, tournament.on_deck)
    elif view.call and view.id != last.id and not tournament.state.heats_left:
        yield tournaments.standings_record(tournament.id, tournament.state)


def _message_records(message: Message) -> Iterator[Record]:
    if isinstance(message, Announcement):
        for event, event_text in message.events:
            yield {
                "type": "event",
                "event": event.name,
                "text": event_text.text,
                "data": event.data(),
            }
    elif isinstance(message, Notice):
        yield notice_record(message)
    else:
        yield error_record(message.text, message.code)
