"""A table of names and figures that stays readable in a narrow window."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from companion.ui.terminal.drawing.lines import measurer, styled, wrapped

_GAP = 2
_NARROWEST_NAME = 8


def table_lines(headings: Sequence[str], rows: Sequence[Sequence[str]], width: int) -> list[Text]:
    """Each row is a name, followed by a figure for each heading.

    Long names and headings are wrapped, but figures never are. Columns that do not fit go into a
    further table below, which repeats the names.
    """
    # rich would read a plain string as markup, but leaves a Text as it is.
    titles = [styled(heading) for heading in ("", *headings)]
    cells = [[styled(cell) for cell in row] for row in rows]
    widths = _column_widths(titles, cells, width)
    for row in cells:
        # The indent tells the rest of a long name from the next row's name.
        row[0] = Text("\n").join(wrapped(row[0], widths[0], hang=1))

    lines: list[Text] = []
    for columns in _groups_that_fit(widths, width):
        if lines:
            lines.append(Text())
        table = Table(box=None, padding=(0, 0, 0, _GAP), pad_edge=False)
        for column in columns:
            table.add_column(
                titles[column],
                width=widths[column],
                justify="right" if column else "left",
                overflow="fold",
            )
        for row in cells:
            table.add_row(*(row[column] for column in columns))
        options = measurer().options.update_width(sum(widths[column] + _GAP for column in columns))
        rendered = measurer().render_lines(table, options, pad=False)
        lines += (Text("".join(segment.text for segment in line)) for line in rendered)
    return lines


def _column_widths(
    titles: Sequence[Text], rows: Sequence[Sequence[Text]], window: int
) -> list[int]:
    contents = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    widths = [max(own, title.cell_len) for own, title in zip(contents, titles, strict=True)]
    if sum(widths) + _GAP * (len(widths) - 1) <= window:
        return widths
    # Room is short, so a heading gets only the width of its longest word.
    words = [max(word.cell_len for word in title.split(" ")) for title in titles[1:]]
    figures = [
        max(own, min(word, window // 2)) for own, word in zip(contents[1:], words, strict=True)
    ]
    room_for_names = max(min(window // 2, window - max(figures) - _GAP), _NARROWEST_NAME)
    return [min(contents[0], room_for_names), *figures]


def _groups_that_fit(widths: Sequence[int], window: int) -> list[list[int]]:
    """The columns of each table. Every table starts with column 0, the names."""
    groups = [[0, 1]]
    for column in range(2, len(widths)):
        used = sum(widths[other] + _GAP for other in groups[-1])
        if used + widths[column] <= window:
            groups[-1].append(column)
        else:
            groups.append([0, column])
    return groups
