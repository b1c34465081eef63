"""What the screen is showing, and how each report changes that."""

from typing import NamedTuple, Self

from companion.referee.messages import PAGE_TOPICS, Announcement, Message, Notice
from companion.referee.views import GameView
from companion.ui.text.reports import GameReport


class Scene(NamedTuple):
    """What the game screen shows: the latest report, and what remains of earlier ones."""

    report: GameReport
    notes: tuple[Message, ...] = ()
    """Messages shown under the last move, until the next typed line or throw."""
    earlier: tuple[Announcement, ...] = ()
    """Moves that were made just before the last one, and arrived in the same report."""
    page: Notice | None = None
    """A long text, such as the help, that is shown in place of the board."""
    scrolled: int = 0
    taken_back: Notice | None = None
    """The notice of an undo. It replaces the last move, which would otherwise look new."""
    details_are_outdated: bool = False
    """Whether a piece was moved by hand since the last throw, whose details are then outdated."""

    def after(self, report: GameReport) -> Self:
        if not report.is_reply:
            kept = [
                note for note in self.notes if not (report.messages and _has_topic(note, "device"))
            ]
            return self._replace(report=report, notes=(*kept, *report.messages))
        scene = self._replace(report=report, notes=(), page=None, scrolled=0)
        notes, earlier, last = [], [], report.view.last_move
        for message in report.messages:
            if isinstance(message, Notice) and message.topic in PAGE_TOPICS:
                scene = scene._replace(page=message)
            elif isinstance(message, Notice) and message.topic == "undo":
                scene = scene._replace(taken_back=message)
            elif isinstance(message, Announcement) and last and 0 < message.number < last.number:
                earlier.append(message)
            elif message != last:
                notes.append(message)
        if report.view.prompt_id != self.report.view.prompt_id:
            if not any(_has_topic(message, "undo") for message in report.messages):
                scene = scene._replace(taken_back=None)
            scene = scene._replace(
                details_are_outdated=self._moved_by_hand(report), earlier=tuple(earlier)
            )
        return scene._replace(notes=tuple(notes))

    def _moved_by_hand(self, report: GameReport) -> bool:
        announced = [message for message in report.messages if isinstance(message, Announcement)]
        if not announced or announced[-1] == report.view.last_move:
            return False
        return self.details_are_outdated or _positions(report.view) != _positions(self.report.view)


def _has_topic(message: Message, topic: str) -> bool:
    return isinstance(message, Notice) and message.topic == topic


def _positions(view: GameView) -> list[str]:
    return [row.position for row in view.board.rows]
