"""A row's history as a small bar chart, with a post for each goal."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.text import Text

from companion.engine.board import Chart
from companion.ui.terminal.charset import can_draw
from companion.ui.terminal.drawing.lines import paragraphs, styled

_HEIGHT = 4
_INDENT = "  "


class _Column(NamedTuple):
    cells: list[str]
    """From the top."""
    style: str
    mark: str
    label: str = ""


def chart_lines(charts: Iterable[Chart], width: int) -> list[Text]:
    """Each chart after a blank line."""
    lines = []
    for chart in charts:
        lines += [Text(), *paragraphs([chart.title], width, "bold", hang=2)]
        if chart.values:
            lines += _plot(_columns(chart, width - len(_INDENT)), width)
        if chart.caption:
            lines += [Text(_INDENT) + line for line in paragraphs([chart.caption], width - 2)]
    return lines


def _columns(chart: Chart, width: int) -> list[_Column]:
    top = max((*chart.values, *(goal.level for goal in chart.goals), 1))
    count = max((len(chart.values), *(goal.after for goal in chart.goals)))
    room = max(width - len(chart.goals), 1)
    # Two cells a value if they fit. Otherwise one, for as many values as it takes.
    gap, stride = " " * (2 * count <= room), -(-count // room)
    columns = []
    for start in range(0, count, stride):
        values, marks = chart.values[start : start + stride], chart.marks[start : start + stride]
        cells = _bar(values[-1] / top if values else 0)
        if not values or not values[-1]:
            cells[-1] = "_" if values else "."
        mark = marks.strip()[-1:] or " "
        columns.append(_Column([gap + cell for cell in cells], "cyan", gap + mark))
        for goal in chart.goals:
            if start < goal.after <= start + stride:
                columns.append(_Column(_post(goal.level / top), "yellow", " ", goal.label))
    return columns


def _bar(share: float) -> list[str]:
    shades = " ▁▂▃▄▅▆▇█" if can_draw() else " __--==##"
    eighths = max(int(share * _HEIGHT * 8), share > 0)
    return [shades[min(max(eighths - 8 * row, 0), 8)] for row in reversed(range(_HEIGHT))]


def _post(share: float) -> list[str]:
    head, shaft = "┐│" if can_draw() else "+|"
    tall = max(round(share * _HEIGHT), 1)
    return [" "] * (_HEIGHT - tall) + [head] + [shaft] * (tall - 1)


def _plot(columns: list[_Column], width: int) -> list[Text]:
    lines = [
        Text.assemble(_INDENT, *((column.cells[row], column.style) for column in columns))
        for row in range(_HEIGHT)
    ]
    marks, labels = _INDENT, [""]
    for column in columns:
        marks += column.mark
        if column.label:  # It ends under its post, on a new line if the last is in the way.
            start = max(len(marks) - len(column.label), 0)
            if labels[-1] and len(labels[-1]) >= start:
                labels.append("")
            labels[-1] = labels[-1].ljust(start) + column.label
    lines += [styled(marks, "green")] * bool(marks.strip())
    return lines + [styled(label[:width], "yellow") for label in labels if label]
