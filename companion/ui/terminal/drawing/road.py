"""A shared track with its lanes and pieces, split into bands that fit the terminal's width."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from companion.engine.board import Road, Row, Square
from companion.ui.terminal.charset import can_draw, printable
from companion.ui.terminal.drawing.lines import paragraphs, styled

_CELL = 2


def piece_letters(rows: Sequence[Row]) -> list[str]:
    """Initials if they tell the pieces apart, or else the rows' numbers."""
    initials = [printable(row.name[:1]).upper() for row in rows]
    usable = {initial for initial in initials if len(initial) == 1 and "A" <= initial <= "Z"}
    return initials if len(usable) == len(rows) else [str(n + 1) for n in range(len(rows))]


def road_lines(road: Road, pieces: Sequence[Text], width: int) -> list[Text]:
    lanes = max(max(square.lanes, len(square.pieces)) for square in road.squares)
    lines = [line for band in _bands(road, width) for line in _band(band, pieces, lanes)]
    return lines + paragraphs([road.legend] if road.legend else [], width, "dim")


def _bands(road: Road, width: int) -> Iterator[Sequence[Square]]:
    squares = road.squares
    room = max((width - sum(square.line_after for square in squares) - 1) // _CELL, 1)
    each = -(-len(squares) // -(-len(squares) // room))
    return (squares[start : start + each] for start in range(0, len(squares), each))


def _band(squares: Sequence[Square], pieces: Sequence[Text], lanes: int) -> list[Text]:
    free, wall, line = "·▒│" if can_draw() else ".#|"
    labels, marks, rows = "", "", [Text() for _ in range(lanes)]
    for square in squares:
        if square.label and (not labels or len(labels) < len(marks)):
            labels = labels.ljust(len(marks)) + square.label
        border = line if square.line_after else ""
        marks += square.marks.ljust(_CELL + len(border))
        for lane, row in enumerate(rows):
            if lane < len(square.pieces):
                row.append_text(pieces[square.pieces[lane]]).append(" ")
            else:
                row.append(f"{free} " if lane < square.lanes else wall * _CELL, "dim")
            row.append(border)
    lines = [styled(labels, "dim"), *rows]
    if marks.strip():
        lines.append(styled(marks, "cyan"))
    return lines
