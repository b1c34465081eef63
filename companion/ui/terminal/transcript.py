"""A table as plain lines, for a pipe or a terminal that cannot be drawn on."""

from companion.app.tables.views import Report, TableView
from companion.referee.messages import Announcement, Notice
from companion.ui.terminal.drawing.lines import paragraphs
from companion.ui.terminal.printing import (
    print_messages,
    standing_lines,
    text_width,
    write_lines,
)
from companion.ui.terminal.screen import message_lines, question_of
from companion.ui.text.reports import GameReport, game_report


class Transcript:
    """The output that prints everything that happens, line by line."""

    def __init__(self, *, is_interactive: bool) -> None:
        self._is_interactive = is_interactive
        self._last = TableView()

    def show(self, report: Report) -> None:
        view, last = report.view, self._last
        is_new_game = view.has_new_game(last)
        if view.game is None:
            print_messages(report.messages)
        if view.tournament:
            from companion.ui.terminal import calls  # Loads the tournament code.

            if view.heat and is_new_game:
                calls.print_heat(view.heat, view.tournament)
            elif view.call and view.id != last.id:
                calls.print_call(view.call, view.tournament)
        if worded := game_report(report, is_interactive=self._is_interactive):
            self._print_game(worded, is_new_game)
        self._last = view

    def _print_game(self, report: GameReport, is_new: bool) -> None:
        view, width = report.view, text_width()
        has_moves = any(isinstance(one, Announcement) and one.number for one in report.messages)
        has_just_ended = view.outcome is not None and view.prompt_id != self._last.id
        # Bots may have played before the first report. The board then follows their moves.
        lines = standing_lines(view) if is_new and not has_moves else []
        for message in report.messages:
            is_board = isinstance(message, Notice) and message.topic == "board"
            lines += standing_lines(view) if is_board else message_lines(message, view, width)
        if (is_new and has_moves) or (not is_new and has_just_ended):
            lines += standing_lines(view)
        if report.is_reply and report.messages and question_of(report):
            lines += paragraphs([question_of(report)], width)
        write_lines(lines)
