"""A scene laid out for a terminal of any size. What matters least gives way first."""

from collections.abc import Iterator
from typing import NamedTuple

from rich.text import Text

from companion.console.big_letters import big_lines
from companion.console.board import board_lines, cramped_board_lines, heading, result_lines
from companion.console.dice_art import dice_inline, dice_picture
from companion.console.lines import TONES, paragraphs, styled, wrapped
from companion.console.scene import Scene
from companion.engine.board import Board
from companion.engine.events import Saying
from companion.table.reports import Announcement, Message, Notice, Refusal, Report

_BLANK = Text()
_TAKEN_BACK = Saying("Taken back", "Undone", headline=True)
_NARROWEST_TEXT = 32
_FEW_LINES = 3
_GAPS_BY_WORTH = (1, 2, 0)
"""The blocks that get a blank line under them, as long as lines are spare."""


class Screen(NamedTuple):
    lines: list[Text]
    """Everything above the line being typed."""
    next_page: int | None = None
    """With reading matter showing: where Enter scrolls to, or 0 if it closes the page."""


def lay_out(scene: Scene, width: int, height: int) -> Screen:
    asking = _asking(scene.report, width)
    if scene.page:
        return _page(scene, message_lines(scene.page, width), asking, width, height)
    view = scene.report.view
    title = heading(view, width)
    notes = [line for note in scene.notes for line in message_lines(note, width)]
    notes = result_lines(view, width) + notes

    for board, pictured, large in _layouts(view.board, width):
        move = _last_move(scene, width, pictured)
        room = height - len(title + board + move + notes + asking)
        big = big_lines(_headlines(scene), width, room - 1) if large else []
        if room >= 0 and (big or not large or not _headlines(scene)):
            return Screen(_spaced([title, board, big + move, notes, asking], height))
    if len(notes) > _FEW_LINES:
        return _page(scene, notes, asking, width, height)
    rest = (move + notes + asking)[-height:]
    return Screen((title + board)[: height - len(rest)] + rest)


def message_lines(message: Message, width: int) -> list[Text]:
    if isinstance(message, Refusal):
        return paragraphs([message.text], width, "bold red" if message.unsaved else "bold yellow")
    if isinstance(message, Notice):
        style = "cyan" if message.topic == "device" else "bold"
        return paragraphs([message.text], width, style) + paragraphs(message.details, width, hang=2)
    return _sentence(message, width, with_dice=True) + _small_print(message, width)


def question_of(report: Report) -> str:
    return report.question or (report.view.prompt.text if report.view.prompt else "")


def _layouts(board: Board, width: int) -> Iterator[tuple[list[Text], bool, bool]]:
    """The board's lines, and whether to draw dice and large letters, from roomy to cramped."""
    yield board_lines(board, width), True, True
    without_spots = board_lines(board, width, with_spots=False)
    yield without_spots, True, True
    yield without_spots, False, True
    yield without_spots, False, False
    yield cramped_board_lines(board, width), False, False


def _asking(report: Report, width: int) -> list[Text]:
    keyed = paragraphs([f"Tray: {report.keyed}"], width, "cyan") if report.keyed else []
    return keyed + paragraphs([question_of(report)], width, "bold reverse")


def _headlines(scene: Scene) -> list[Saying]:
    last = scene.report.view.last_answer
    return [_TAKEN_BACK] if scene.taken_back else last.headlines if last else []


def _sentence(move: Announcement, width: int, *, with_dice: bool, lead: str = "") -> list[Text]:
    parts = [styled(part) for part in (lead, dice_inline(move) if with_dice else "") if part]
    parts += [
        styled(saying.text, f"bold {TONES[saying.tone]}".strip()) for saying in move.headlines
    ]
    return wrapped(Text(" ").join(parts), width) if parts else []


def _small_print(move: Announcement, width: int) -> list[Text]:
    parts = [styled(saying.text, TONES[saying.tone]) for saying in move.small_print]
    return wrapped(Text(" ").join(parts), width) if parts else []


def _reminder(scene: Scene, width: int) -> list[Text]:
    last = scene.report.view.last_answer
    return _sentence(last, width, with_dice=True, lead="Last:") if last else []


def _last_move(scene: Scene, width: int, pictured: bool) -> list[Text]:
    last = scene.report.view.last_answer
    if scene.taken_back:
        return message_lines(scene.taken_back, width) + _reminder(scene, width)
    if last is None:
        return []
    picture = dice_picture(last) if pictured else []
    if picture and picture[0].cell_len > width:
        picture = []
    taken = picture[0].cell_len + 2 if picture else 0
    beside = width - taken >= _NARROWEST_TEXT
    text_width = width - taken if beside else width
    text = _sentence(last, text_width, with_dice=not picture)
    if not scene.spot_is_stale:
        text += _small_print(last, text_width)
    if not (picture and beside):
        return picture + text
    text = [_BLANK] * (len(text) < len(picture)) + text
    left = [line + Text("  ") for line in picture] + [Text(" " * taken)] * (
        len(text) - len(picture)
    )
    return [cell + (text[y] if y < len(text) else _BLANK) for y, cell in enumerate(left)]


def _spaced(blocks: list[list[Text]], height: int) -> list[Text]:
    """The blocks with blank lines between as room allows, and the last at the bottom."""
    *upper, last = [block for block in blocks if block]
    spare = height - sum(map(len, blocks))
    # The first spare line goes under the board, and the second above the question.
    gaps = _GAPS_BY_WORTH[: spare - 1 if spare > 1 else spare]
    lines: list[Text] = []
    for index, block in enumerate(upper):
        lines += block + [_BLANK] * (index in gaps)
    return lines + [_BLANK] * (height - len(lines) - len(last)) + last


def _page(scene: Scene, text: list[Text], asking: list[Text], width: int, height: int) -> Screen:
    foot = _reminder(scene, width) + asking
    room = max(height - len(foot) - 1, 1)
    end = scene.scrolled + room
    shown = text[scene.scrolled : end]
    turn = styled("-- Enter: more --" if end < len(text) else "-- Enter: back --", "dim")
    gap = [_BLANK] * (room - len(shown))
    return Screen([*shown, turn, *gap, *foot][-height:], end if end < len(text) else 0)
