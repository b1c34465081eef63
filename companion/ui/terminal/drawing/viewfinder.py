"""A camera's picture in the terminal, with the faces that were read."""

from rich.color import Color
from rich.style import Style
from rich.text import Text

from adapters.device import Sight
from companion.ui.terminal.charset import can_draw

_SHADES = " .:-=+*#%@"


def viewfinder(sight: Sight, most_columns: int, most_lines: int, *, in_colour: bool) -> Text:
    """The picture scaled to fit. Each line of the terminal shows two rows of it."""
    zoom = min(most_columns / sight.columns, 2 * most_lines / sight.rows, 1.5)
    to_cells = zoom / sight.cell_size
    marks = {(int(die.x * to_cells), int(die.y * to_cells / 2)): die for die in sight.dice}

    def level(column: int, row: int) -> int:
        return sight.cells[int(row / zoom) * sight.columns + int(column / zoom)]

    picture = Text(no_wrap=True)
    for line in range(int(sight.rows * zoom / 2)):
        for column in range(int(sight.columns * zoom)):
            upper, lower = level(column, 2 * line), level(column, 2 * line + 1)
            if die := marks.get((column, line)):
                style = f"bold black on bright_{'green' if die.is_sure else 'yellow'}"
                picture.append(str(die.face) if die.is_sure else "?", style)
            elif in_colour and can_draw():
                picture.append("▀", Style(color=_grey(upper), bgcolor=_grey(lower)))
            else:
                picture.append(_SHADES[(upper + lower) * len(_SHADES) // 512])
        picture.append("\n")
    return picture


def _grey(level: int) -> Color:
    return Color.from_ansi(232 + level * 24 // 256)
