"""A table of figures, cut into several if it is wider than the window."""

from collections.abc import Sequence

from rich.text import Text

from companion.ui.terminal.drawing.lines import padded, styled

_GAP = 2


def table_lines(headings: Sequence[str], rows: Sequence[Sequence[str]], width: int) -> list[Text]:
    """The first column holds the names, and is repeated in every part."""
    cells = [[styled(heading, "dim") for heading in headings]]
    cells += [list(map(styled, row)) for row in rows]
    names, *figures = zip(*cells, strict=True)
    name_width = min(max(name.cell_len for name in names), width // 2)
    parts: list[list[Text]] = []
    for column in figures:
        wide = max(cell.cell_len for cell in column) + _GAP
        if not parts or parts[-1][0].cell_len + wide > width:
            parts.append([padded(name, name_width) for name in names])
        for line, cell in zip(parts[-1], column, strict=True):
            line.append(" " * (wide - cell.cell_len)).append_text(cell)
    return [line for part in parts for line in part]
