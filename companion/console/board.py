"""Any game's board as lines of text."""

from rich.text import Text

from companion.console.charset import can_draw
from companion.console.lines import TONES, padded, styled, wrapped
from companion.engine.board import Board, Row, Track
from companion.table.reports import View

_SEAT_COLOURS = ("red", "blue", "green", "yellow", "magenta", "cyan", "bright_red", "bright_blue")
_SHORTEST_TRACK, _LONGEST_TRACK = 14, 58
_WIDEST_NAME = 18


def heading(view: View, width: int) -> list[Text]:
    board = view.board
    title = styled(view.title, "bold") + styled(
        f", game {view.id}: {board.course}, {board.progress}"
    )
    return wrapped(title, width)


def board_lines(board: Board, width: int, *, with_spots: bool = True) -> list[Text]:
    names = [styled(f"{seat} {row.name}", "bold") for seat, row in enumerate(board.rows, 1)]
    name_width = min(max((name.cell_len for name in names), default=0), _WIDEST_NAME, width // 2)
    badges = _badge_columns(board)
    beside = width - name_width - max((badge.cell_len for badge in badges), default=0) - 3
    fits_one_line = beside >= _SHORTEST_TRACK
    track_width = min(beside if fits_one_line else width - name_width - 1, _LONGEST_TRACK)
    indent = name_width + 1 if fits_one_line else 2

    lines = []
    for seat, (row, name, badge) in enumerate(zip(board.rows, names, badges, strict=True)):
        line = padded(name, name_width) + Text(" ")
        if row.track:
            line += _strip(row.track, track_width, _SEAT_COLOURS[seat % len(_SEAT_COLOURS)])
        badge.rstrip()
        if fits_one_line:
            lines.append(line + Text("  ") + badge)
        else:
            lines += [line, *wrapped(badge, width, indent)]
        if with_spots and row.where:
            lines += wrapped(styled(row.where), width, indent)
    return lines


def cramped_board_lines(board: Board, width: int) -> list[Text]:
    """One line a row, with only the badges that stand out."""
    lines = []
    for seat, row in enumerate(board.rows, 1):
        name = padded(styled(f"{seat} {row.name}", "bold"), min(width // 4, _WIDEST_NAME))
        badges = [styled(b.text, TONES[b.tone]) for b in row.badges if b.tone != "faint"]
        lines.append(padded(Text(" ").join([name, *badges]), width))
    return lines


def result_lines(view: View, width: int) -> list[Text]:
    return wrapped(styled(view.outcome.summary, "bold green"), width) if view.outcome else []


def _badge_columns(board: Board) -> list[Text]:
    def cells(row: Row) -> list[Text]:
        return [styled(badge.text, TONES[badge.tone]) for badge in row.badges]

    table = [cells(row) for row in board.rows]
    # A little slack keeps the tracks from changing length whenever a badge does.
    widths = [
        -(-max(row[column].cell_len for row in table if column < len(row)) // 4) * 4
        for column in range(max(map(len, table), default=0))
    ]
    return [Text(" ").join(map(padded, row, widths)) for row in table]


def _strip(track: Track, width: int, colour: str) -> Text:
    post, behind, piece, ahead = "│▒█·" if can_draw() else "|=>."
    squares = max(width - 2, 1)
    at = min(max(track.at, 0) * squares // track.length, squares - 1)
    rest = (ahead * (squares - at - 1), "dim")
    return Text.assemble(post, (behind * at + piece, colour), rest, post)
