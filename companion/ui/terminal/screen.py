"""A scene laid out for a terminal of any size. The least important parts are left out first."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rich.text import Text

from companion.engine.events import EventText
from companion.referee.messages import Message, Notice, Refusal
from companion.referee.views import GameView
from companion.ui.terminal.drawing.big_letters import big_lines
from companion.ui.terminal.drawing.board import (
    board_lines,
    cramped_board_lines,
    heading,
    result_lines,
)
from companion.ui.terminal.drawing.charts import chart_lines
from companion.ui.terminal.drawing.dice_art import dice_inline, dice_picture
from companion.ui.terminal.drawing.lines import TONES, cropped, paragraphs, styled, wrapped
from companion.ui.terminal.scene import Scene
from companion.ui.text.reports import GameReport

_BLANK = Text()
_TAKEN_BACK = EventText("Taken back", "Undone", headline=True)
_NARROWEST_TEXT = 32
_FEW_LINES = 3
_GAP_PRIORITY = (1, 2, 0)
"""The blocks that get a blank line under them, as long as lines are spare."""


class Screen(NamedTuple):
    """A scene's lines, laid out for one size of terminal."""

    lines: list[Text]
    """Everything above the line being typed."""
    next_page: int | None = None
    """While a long text is showing: where Enter scrolls to, or 0 if it closes the page."""


def lay_out(scene: Scene, width: int, height: int) -> Screen:
    asking = _question_lines(scene.report, width)
    view = scene.report.view
    if scene.page:
        lines = message_lines(scene.page, view, width, scene.report.colours)
        return _page(scene, lines, asking, width, height)
    title = heading(view, width)
    notes = [line for note in scene.notes for line in message_lines(note, view, width)]
    notes = result_lines(view, width) + notes
    earlier = _earlier(scene, width, height // 3)

    for board, pictured, large in _layouts(scene.report, width):
        move = _last_move(scene, width, pictured)
        room = height - len(title + board + earlier + move + notes + asking)
        big = big_lines(_headlines(scene), width, room - 1) if large else []
        if room >= 0 and (big or not large or not _headlines(scene)):
            return Screen(_spaced([title, board, earlier + big + move, notes, asking], height))
    if len(notes) > _FEW_LINES and room + len(earlier) < 0:
        return _page(scene, notes, asking, width, height)
    rest = (move + notes + asking)[-height:]
    top = (title + board)[: height - len(rest)]
    return Screen(top + _earlier(scene, width, height - len(top + rest)) + rest)


def message_lines(
    message: Message, view: GameView, width: int, colours: Mapping[str, str] = {}
) -> list[Text]:
    if isinstance(message, Refusal):
        return paragraphs([message.text], width, "bold red" if message.unsaved else "bold yellow")
    if isinstance(message, Notice) and message.topic == "board":
        return heading(view, width) + board_lines(view.board, width, colours)
    if isinstance(message, Notice) and message.topic == "charts":
        return chart_lines(message.charts, width)[1:]
    if isinstance(message, Notice):
        style = "cyan" if message.topic == "device" else "bold"
        lines = paragraphs([message.text], width, style) + paragraphs(
            message.details, width, hang=2
        )
        return lines + cropped(message.drawing, width) + chart_lines(message.charts, width)[1:]
    return _move_lines(message.texts, width, dice_inline(message))


def question_of(report: GameReport) -> str:
    prompt = report.view.prompt
    if report.question or prompt is None:
        return report.question
    text = prompt.text_with_tip
    return text if prompt.default is None else f"{text} [{prompt.default}]"


def _layouts(report: GameReport, width: int) -> Iterator[tuple[list[Text], bool, bool]]:
    """The board's lines, and whether to draw dice and large letters, from roomy to cramped."""
    board = report.view.board
    yield board_lines(board, width, report.colours), True, True
    without_spots = board_lines(board, width, report.colours, with_spots=False)
    yield without_spots, True, True
    yield without_spots, False, True
    yield without_spots, False, False
    yield cramped_board_lines(board, width), False, False


def _question_lines(report: GameReport, width: int) -> list[Text]:
    keyed = (
        paragraphs([f"Tray: {report.device_status}"], width, "cyan") if report.device_status else []
    )
    return keyed + paragraphs([question_of(report)], width, "bold reverse")


def _headlines(scene: Scene) -> list[EventText]:
    view = scene.report.view
    if scene.taken_back or view.last_move is None:
        return [_TAKEN_BACK] if scene.taken_back else []
    headlines = view.last_move.headlines[-1 if view.outcome else 0 :]
    # The last of several ordinary moves is no more worth large letters than the others.
    return (
        []
        if scene.earlier and all(event_text.tone == "plain" for event_text in headlines)
        else headlines
    )


def _move_lines(event_texts: Sequence[EventText], width: int, lead: str = "") -> list[Text]:
    """A move in words. The details after its headline start on a new line."""
    lines: list[list[Text]] = [[styled(lead)] if lead else []]
    in_small_print = not event_texts or not event_texts[0].headline
    for index, event_text in enumerate(event_texts):
        if index and (event_text.own_line or not (event_text.headline or in_small_print)):
            lines.append([])
        in_small_print = in_small_print or not event_text.headline
        style = (
            f"bold {TONES[event_text.tone]}".strip()
            if event_text.headline
            else TONES[event_text.tone]
        )
        lines[-1].append(styled(event_text.text, style))
    return [line for parts in lines if parts for line in wrapped(Text(" ").join(parts), width)]


def _earlier(scene: Scene, width: int, most: int) -> list[Text]:
    """The newest lines of the moves that came with the last one."""
    view = scene.report.view
    lines = [
        line for move in scene.earlier[-most - 1 :] for line in message_lines(move, view, width)
    ]
    if len(lines) <= most:
        return lines
    return [styled("... (type moves for more)", "dim"), *lines[len(lines) - most + 1 :]][:most]


def _last_move_reminder(scene: Scene, width: int) -> list[Text]:
    last = scene.report.view.last_move
    return (
        _move_lines(last.headlines, width, f"Last: {dice_inline(last)}".strip())
        if last and (last.dice or last.headlines)
        else []
    )


def _last_move(scene: Scene, width: int, pictured: bool) -> list[Text]:
    last = scene.report.view.last_move
    if scene.taken_back:
        return message_lines(scene.taken_back, scene.report.view, width) + _last_move_reminder(
            scene, width
        )
    if last is None:
        return []
    picture = dice_picture(last) if pictured else []
    if picture and picture[0].cell_len > width:
        picture = []
    taken = picture[0].cell_len + 2 if picture else 0
    beside = width - taken >= _NARROWEST_TEXT
    text_width = width - taken if beside else width
    event_texts = last.headlines if scene.details_are_outdated else last.texts
    text = _move_lines(event_texts, text_width, "" if picture else dice_inline(last))
    if not (picture and beside):
        return picture + text
    if len(text) < len(picture):
        text = [_BLANK, *text]
    left = [line + Text("  ") for line in picture] + [Text(" " * taken)] * (
        len(text) - len(picture)
    )
    return [cell + (text[y] if y < len(text) else _BLANK) for y, cell in enumerate(left)]


def _spaced(blocks: list[list[Text]], height: int) -> list[Text]:
    """The blocks with blank lines between as room allows, and the last at the bottom."""
    *upper, last = [block for block in blocks if block]
    spare = height - sum(map(len, blocks))
    # The first spare line goes under the board, and the second above the question.
    gaps = _GAP_PRIORITY[: spare - 1 if spare > 1 else spare]
    lines: list[Text] = []
    for index, block in enumerate(upper):
        lines += block
        if index in gaps:
            lines.append(_BLANK)
    return lines + [_BLANK] * (height - len(lines) - len(last)) + last


def _page(scene: Scene, text: list[Text], asking: list[Text], width: int, height: int) -> Screen:
    foot = _last_move_reminder(scene, width) + asking
    room = max(height - len(foot) - 1, 1)
    end = scene.scrolled + room
    if end < len(text):  # End the page at a blank line, so that no chart is cut in two.
        breaks = [y for y in range(scene.scrolled + 1, end + 1) if not text[y].plain]
        end = breaks[-1] + 1 if breaks else end
    shown = text[scene.scrolled : end][:room]
    turn = styled("-- Enter: more --" if end < len(text) else "-- Enter: back --", "dim")
    gap = [_BLANK] * (room - len(shown))
    return Screen([*shown, turn, *gap, *foot][-height:], end if end < len(text) else 0)
