"""A report in words for somebody at a keyboard: with what to type, and what is asked."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.app.tables.views import Report, TableView
from companion.referee.messages import Announcement, Message, Notice
from companion.referee.views import GameView
from companion.ui.text.remedies import with_remedy

_HOW_TO_CONFIRM = {
    "fix": "Type yes or no",
    "doubtful_faces": "Type yes or the right faces, or throw again",
    "extra_die": "Roll one die for yes or two for no, or type it",
}


class GameReport(NamedTuple):
    """A report about a game, with its messages and its question worded for a keyboard."""

    messages: tuple[Message, ...]
    view: GameView
    is_reply: bool
    question: str
    """What is asked in place of the game's own prompt, if anything is."""
    has_device: bool
    device_status: str
    colours: Mapping[str, str]


def game_report(report: Report, *, is_interactive: bool) -> GameReport | None:
    """None if no game is on."""
    view = report.view
    if view.game is None:
        return None
    return GameReport(
        tuple(worded(one, is_interactive=is_interactive) for one in report.messages),
        view.game,
        report.is_reply,
        _question(view, view.game, is_interactive),
        view.has_device,
        view.device_status,
        view.colours,
    )


def worded(message: Message, *, is_interactive: bool = True) -> Message:
    """A message with its remedy, if it has one."""
    if isinstance(message, Notice) and message.typing_tip:
        message = message._replace(text=f"{message.text} {message.typing_tip}", typing_tip="")
    if isinstance(message, Announcement) or (isinstance(message, Notice) and not message.code):
        return message
    data = {**message.data, "roll": "press Enter to roll" if is_interactive else "roll"}
    return message._replace(text=with_remedy(message.text, message.code, data))


def _question(view: TableView, game: GameView, is_interactive: bool) -> str:
    if game.confirmation:
        return f"{game.confirmation.text} {_HOW_TO_CONFIRM[game.confirmation.code]}"
    if game.outcome and view.tournament:
        news = f"{view.tournament.next_up}."
        return f"{news} Press Enter" if is_interactive else news
    if game.series and game.series_goes_on:
        coming = f"Game {game.series.games + 1} of the series is next."
        return f"{coming} {'Press Enter' if is_interactive else 'Type rematch'}"
    if game.ends_series:
        return "The series is over. Type quit" if is_interactive else ""
    if game.outcome and is_interactive:
        offer = f"{game.rematch_offer} Type yes, or quit"
        return f"{offer}. Enter shows the charts" if game.board.charts else offer
    return ""
