"""A table as plain lines, for a pipe or a terminal that cannot be drawn on."""

from companion.app.tables.views import Report
from companion.table.messages import Announcement, Notice
from companion.table.views import GameView
from companion.ui.terminal.calls import print_call, print_messages
from companion.ui.terminal.drawing.lines import paragraphs
from companion.ui.terminal.printing import say, standing_lines, text_width, write_lines
from companion.ui.terminal.screen import message_lines, question_of
from companion.ui.text.calls import heat_lines
from companion.ui.text.reports import GameReport, game_report


class Transcript:
    """The output that prints everything that happens, line by line."""

    def __init__(self, *, is_interactive: bool) -> None:
        self._is_interactive = is_interactive
        self._last_game: GameView | None = None
        self._last_id = ""

    def show(self, report: Report) -> None:
        view = report.view
        if worded := game_report(report, is_interactive=self._is_interactive):
            is_new = self._last_game is None or self._last_game.id != worded.view.id
            if is_new and view.tournament and view.heat:
                say(*heat_lines(view.tournament, view.heat))
            self._print_game(worded, is_new)
        else:
            print_messages(report.messages)
            if view.call and view.tournament and view.id != self._last_id:
                print_call(view.call, view.tournament)
        self._last_game, self._last_id = view.game, view.id

    def _print_game(self, report: GameReport, is_new: bool) -> None:
        view, width = report.view, text_width()
        has_moves = any(isinstance(one, Announcement) and one.number for one in report.messages)
        has_just_ended = view.outcome is not None and view.prompt_id != self._last_id
        # Bots may have played before the first report. The board then follows their moves.
        lines = standing_lines(view) if is_new and not has_moves else []
        for message in report.messages:
            is_board = isinstance(message, Notice) and message.topic == "board"
            lines += standing_lines(view) if is_board else message_lines(message, view, width)
        if has_moves if is_new else has_just_ended:
            lines += standing_lines(view)
        if report.is_reply and report.messages and question_of(report):
            lines += paragraphs([question_of(report)], width)
        write_lines(lines)
