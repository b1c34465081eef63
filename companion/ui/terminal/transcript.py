"""The table as plain lines, for a pipe or a terminal that cannot be drawn on."""

import os
import shutil
import sys
from collections.abc import Iterable

from rich.text import Text

from companion.engine.odds import Finding
from companion.table.reports import Announcement, Notice, Report, View
from companion.ui.terminal.drawing.board import board_lines, heading, result_lines
from companion.ui.terminal.drawing.charts import chart_lines
from companion.ui.terminal.drawing.lines import drawn, paragraphs
from companion.ui.terminal.screen import message_lines, question_of

_UNWRAPPED = 1_000_000


def text_width() -> int:
    """A pipe's sentences stay whole, unless COLUMNS asks otherwise."""
    if sys.stdout.isatty() or "COLUMNS" in os.environ:
        return shutil.get_terminal_size().columns
    return _UNWRAPPED


def write_lines(lines: Iterable[Text]) -> None:
    sys.stdout.write("".join(line.plain.rstrip() + "\n" for line in lines))
    sys.stdout.flush()


def say(*texts: str) -> None:
    write_lines(paragraphs(texts, text_width()))


def write_finding(finding: Finding) -> None:
    say(finding.text, *finding.details)
    write_lines(drawn(finding.drawing, text_width()))


def standing_lines(view: View, *, always_charts: bool = False) -> list[Text]:
    width, columns = text_width(), shutil.get_terminal_size().columns
    lines = heading(view, width) + board_lines(view.board, columns)
    if view.board.charts and (view.outcome or always_charts):
        lines += [*chart_lines(view.board.charts, columns), Text()]
    return lines + result_lines(view, width)


class Transcript:
    def __init__(self) -> None:
        self._last: View | None = None

    def show(self, report: Report) -> None:
        view, last, width = report.view, self._last, text_width()
        self._last = view
        is_new = last is None or last.id != view.id
        # Bots may have played before the first report. The board then follows their moves.
        is_late = is_new and any(isinstance(m, Announcement) and m.number for m in report.messages)
        lines = standing_lines(view) if is_new and not is_late else []
        for message in report.messages:
            is_board = isinstance(message, Notice) and message.topic == "board"
            lines += standing_lines(view) if is_board else message_lines(message, view, width)
        if is_late or (last and not is_new and view.outcome and view.prompt_id != last.prompt_id):
            lines += standing_lines(view)
        if report.is_reply and report.messages and question_of(report):
            lines += paragraphs([question_of(report)], width)
        write_lines(lines)
