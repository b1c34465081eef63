"""A row's history as a small bar chart, with an upright line for each goal."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.text import Text

from companion.engine.board import Chart
from companion.ui.terminal.charset import can_draw
from companion.ui.terminal.drawing.lines import paragraphs, styled

_HEIGHT = 4
_INDENT = "  "


class _Column(NamedTuple):
    """One bar or goal line of a chart, with the mark and label that go under it."""

    cells: list[str]
    """Its characters, from top to bottom."""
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
    gap = " " if 2 * count <= room else ""
    stride = -(-count // room)  # In a narrow terminal, one bar stands for several values.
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
                columns.append(_Column(_goal_line(goal.level / top), "yellow", " ", goal.label))
    return columns


def _bar(share: float) -> list[str]:
    shades = " ▁▂▃▄▅▆▇█" if can_draw() else " __--==##"
    eighths = max(int(share * _HEIGHT * 8), 1) if share > 0 else 0
    return [shades[min(max(eighths - 8 * row, 0), 8)] for row in reversed(range(_HEIGHT))]


def _goal_line(share: float) -> list[str]:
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
        if column.label:  # It ends under its goal, on a new line if another label is in the way.
            start = max(len(marks) - len(column.label), 0)
            if labels[-1] and len(labels[-1]) >= start:
                labels.append("")
            labels[-1] = labels[-1].ljust(start) + column.label
    if marks.strip():
        lines.append(styled(marks, "green"))
    return lines + [styled(label[:width], "yellow") for label in labels if label]
