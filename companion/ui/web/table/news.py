"""The last moves and notices of a table. They stay on its pages until the next come."""

from typing import NamedTuple

from companion.app.tables.views import Report, TableView
from companion.referee.messages import HISTORY_TOPICS, NEWS_TOPICS, Announcement, Notice
from companion.ui.web.remedies import with_remedy

_MOST_SPOKEN, _MOST_MOVES = 12, 8
_FOR_THE_TERMINAL = ("forecast", "computer_throws", "carries_on")
"""The codes of notices that are left out, because the pages show the same in another way."""


class Spoken(NamedTuple):
    """A sentence that a page can say, with a sound to play. Its number makes a page say it once."""

    number: int
    text: str
    sound: str


class News(NamedTuple):
    """What has just happened."""

    moves: tuple[Announcement, ...] = ()
    notes: tuple[str, ...] = ()
    spoken: tuple[Spoken, ...] = ()

    def after(self, before: TableView, report: Report) -> "News":
        view = report.view
        moves = [m for m in report.messages if isinstance(m, Announcement) and (m.events or m.dice)]
        notices = [
            message
            for message in report.messages
            if isinstance(message, Notice)
            and message.topic in (*NEWS_TOPICS, "tournament")
            and message.code not in _FOR_THE_TERMINAL
        ]
        notes = tuple(text for one in notices for text in (with_remedy(one), *one.details))
        # A phone or a keyboard is told its own refusals. Most devices have no screen to show them.
        if report.is_from_device and report.refusal:
            notes += (with_remedy(report.refusal),)
        news = self._replace(notes=notes) if notes or view.id != before.id else self
        is_rewritten = any(notice.topic in HISTORY_TOPICS for notice in notices)
        if moves or is_rewritten or view.game is None:
            news = news._replace(moves=tuple(moves[-_MOST_MOVES:]))
        elif view.has_new_game(before):
            news = news._replace(moves=tuple(filter(None, [view.game.last_move])))
        said = [sentence for move in moves for sentence in _sentences(move)]
        if moves and view.game and view.game.series:
            said.append((view.game.series.text, ""))
        if notes:
            said.append((notes[0], "undo" if is_rewritten else ""))
        first = self.spoken[-1].number + 1 if self.spoken else 1
        new = (Spoken(number, *sentence) for number, sentence in enumerate(said, first))
        return news._replace(spoken=(*self.spoken, *new)[-_MOST_SPOKEN:])


def _sentences(move: Announcement) -> list[tuple[str, str]]:
    """Each with its sound. A throw has a sound and no words."""
    told = [(one.text, str(one.cue or "")) for one in move.texts if one.headline or one.cue]
    return [("", "dice"), *told] if move.dice else told
