"""Any game's board as lines of text."""

from collections.abc import Iterable

from rich.text import Text

from companion.engine.board import Board, Row, Track
from companion.referee.views import GameView
from companion.ui.terminal.charset import can_draw
from companion.ui.terminal.drawing.lines import TONES, padded, paragraphs, styled, wrapped
from companion.ui.terminal.drawing.road import piece_letters, road_lines

_SEAT_COLOURS = ("red", "blue", "green", "yellow", "magenta", "cyan", "bright_red", "bright_blue")
_SHORTEST_TRACK, _LONGEST_TRACK = 14, 58
_WIDEST_NAME = 22
_INDENT = 2


def heading(view: GameView, width: int) -> list[Text]:
    board = view.board
    title = styled(view.title, "bold") + styled(
        f", game {view.id}: {board.course}, {board.progress}"
    )
    return wrapped(title, width)


def board_lines(board: Board, width: int, *, with_spots: bool = True) -> list[Text]:
    rows = _in_play(board)
    tags = _tags(board)
    names = [tags[number - 1] + styled(f" {row.name}", "bold") for number, row in rows.items()]
    name_width = min(max((name.cell_len for name in names), default=0), _WIDEST_NAME, width // 2)
    badges = _badge_columns(rows.values())
    beside = width - name_width - max((badge.cell_len for badge in badges), default=0) - 3
    fits_one_line = beside >= max(_SHORTEST_TRACK, width // 3)
    track_width = min(beside if fits_one_line else width - name_width - 1, _LONGEST_TRACK)
    indent = name_width + 1 if fits_one_line else _INDENT

    lines = road_lines(board.road, tags, width) if board.road else []
    for (number, row), name, badge in zip(rows.items(), names, badges, strict=True):
        line = padded(name, name_width) + Text(" " if row.track else "  ")
        if row.track:
            line += _track_line(row.track, track_width, _colour(number - 1))
        badge.rstrip()
        if not row.track:
            lines += _badge_lines(line, badge, row, width)
        elif fits_one_line:
            lines.append(line + Text("  ") + badge)
        else:
            lines += [line, *_badge_lines(Text(" " * indent), badge, row, width)]
        if with_spots and row.track and row.where:
            lines += wrapped(styled(row.where), width, indent)
    return lines + paragraphs(board.notes, width)


def cramped_board_lines(board: Board, width: int) -> list[Text]:
    """One line a row, with only the badges that stand out."""
    lines, rows = [], _in_play(board)
    names = [styled(f"{number} {row.name}", "bold") for number, row in rows.items()]
    widest = max((name.cell_len for name in names), default=0)
    for name, row in zip(names, rows.values(), strict=True):
        start = padded(name, min(widest + 1, width // 4, _WIDEST_NAME))
        badges = [styled(b.short or b.text, TONES[b.tone]) for b in row.badges if b.tone != "faint"]
        lines.append(padded(start + Text(" ") + Text("  ").join(badges), width))
    return lines + paragraphs(board.notes, width)


def result_lines(view: GameView, width: int) -> list[Text]:
    return wrapped(styled(view.outcome.summary, "bold green"), width) if view.outcome else []


def _colour(index: int) -> str:
    return _SEAT_COLOURS[index % len(_SEAT_COLOURS)]


def _tags(board: Board) -> list[Text]:
    """What stands before each row's name: its number, or its piece on the road."""
    if board.road is None:
        return [styled(str(index + 1), "bold") for index in range(len(board.rows))]
    return [styled(letter, "bold reverse") for letter in piece_letters(board.rows)]


def _in_play(board: Board) -> dict[int, Row]:
    return {number: row for number, row in enumerate(board.rows, 1) if not row.retired}


def _badges(row: Row) -> list[Text]:
    return [styled(badge.text, TONES[badge.tone]) for badge in row.badges]


def _badge_lines(start: Text, in_columns: Text, row: Row, width: int) -> list[Text]:
    """A row's badges after `start`: in their columns if those fit, or else wrapped between badges.

    Only a badge that is longer than a whole line is broken.
    """
    if start.cell_len + in_columns.cell_len <= width:
        return [start + in_columns]
    lines, gap = [start], Text()
    for badge in _badges(row):
        longer = lines[-1] + gap + badge
        if longer.cell_len <= width:
            lines[-1] = longer
        else:
            lines += wrapped(badge, width, _INDENT)
        gap = Text("  ")
    return [line for line in lines if line.plain.strip()]


def _badge_columns(rows: Iterable[Row]) -> list[Text]:
    table = list(map(_badges, rows))
    # A little slack keeps the tracks from changing length whenever a badge does.
    widths = [
        -(-max(row[column].cell_len for row in table if column < len(row)) // 4) * 4
        for column in range(max(map(len, table), default=0))
    ]
    return [Text("  ").join(map(padded, row, widths)) for row in table]


def _track_line(track: Track, width: int, colour: str) -> Text:
    end, behind, piece, ahead = "│▒█·" if can_draw() else "|=>."
    squares = max(width - 2, 1)
    at = min(max(track.at, 0) * squares // track.length, squares - 1)
    rest = (ahead * (squares - at - 1), "dim")
    return Text.assemble(end, (behind * at + piece, colour), rest, end)
