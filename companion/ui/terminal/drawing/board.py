"""Any game's board as lines of text."""

from collections.abc import Iterable, Mapping

from rich.text import Text

from companion.engine.board import Board, Row, Track
from companion.referee.views import GameView
from companion.ui.terminal.charset import can_draw
from companion.ui.terminal.drawing.lines import TONES, padded, paragraphs, styled, wrapped
from companion.ui.terminal.drawing.road import piece_letters, road_lines

# Each can be read on a dark and on a light background. So "white" is the usual colour of text.
_PLAYER_COLOURS = {
    "orange": "#ff8700", "teal": "#00afaf", "purple": "#af5fff", "lime": "#87af00",
    "pink": "#ff5faf", "blue": "#0087ff", "green": "#00af5f", "yellow": "#d7af00",
    "red": "#ff0000", "brown": "#af5f00", "silver": "#949494",
}  # fmt: skip
_SHORTEST_TRACK, _LONGEST_TRACK = 14, 58
_WIDEST_NAME = 22
_INDENT = 2


def heading(view: GameView, width: int) -> list[Text]:
    board = view.board
    stage = ", ".join(filter(None, (board.course, board.progress)))
    title = styled(view.title, "bold") + styled(f", {view.label}: {stage}".rstrip(": "))
    return wrapped(title, width)


def board_lines(
    board: Board, width: int, colours: Mapping[str, str] = {}, *, with_spots: bool = True
) -> list[Text]:
    """`colours` has each player's."""
    rows = _in_play(board)
    tags = _tags(board, colours)
    names = [tags[number - 1] + styled(f" {row.name}", "bold") for number, row in rows.items()]
    name_width = min(max((name.cell_len for name in names), default=0), _WIDEST_NAME, width // 2)
    badges = _badge_columns(rows.values())
    beside = width - name_width - max((badge.cell_len for badge in badges), default=0) - 3
    fits_one_line = beside >= max(_SHORTEST_TRACK, width // 3)
    track_width = min(beside if fits_one_line else width - name_width - 1, _LONGEST_TRACK)
    indent = name_width + 1 if fits_one_line else _INDENT

    lines = road_lines(board.road, tags, width) if board.road else []
    for row, name, badge in zip(rows.values(), names, badges, strict=True):
        line = padded(name, name_width) + Text(" " if row.track else "  ")
        if row.track:
            line += _track_line(row.track, track_width, _colour(row, colours))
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
    texts = [view.outcome.summary] if view.outcome else []
    texts += [view.series.text] if view.series else []
    return [line for text in texts for line in wrapped(styled(text, "bold green"), width)]


def _colour(row: Row, colours: Mapping[str, str]) -> str:
    return _PLAYER_COLOURS.get(colours.get(row.player or row.name, ""), "")


def _tags(board: Board, colours: Mapping[str, str]) -> list[Text]:
    """What stands before each row's name: its number, or its piece on the road."""
    if board.road is None:
        return [styled(str(index + 1), "bold") for index in range(len(board.rows))]
    letters = zip(piece_letters(board.rows), board.rows, strict=True)
    return [styled(letter, f"bold reverse {_colour(row, colours)}") for letter, row in letters]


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
