"""What the screen is showing, and how each report changes that."""

from dataclasses import dataclass, replace
from typing import Self

from companion.table.reports import Announcement, Message, Notice, Report, View

_PAGES = ("help", "rules", "moves", "board", "charts", "join")


@dataclass(frozen=True)
class Scene:
    report: Report
    notes: tuple[Message, ...] = ()
    """Shown under the last move until the next line or throw."""
    earlier: tuple[Announcement, ...] = ()
    """The moves that came with the last one, and before it."""
    page: Notice | None = None
    """Reading matter in place of the board."""
    scrolled: int = 0
    taken_back: Notice | None = None
    """Shown in place of the last move, which would otherwise look as if it were new."""
    spot_is_stale: bool = False
    """A piece was moved since the last throw, whose small print no longer holds."""

    def after(self, report: Report) -> Self:
        if not report.is_reply:
            kept = [note for note in self.notes if not (report.messages and _is(note, "device"))]
            return replace(self, report=report, notes=(*kept, *report.messages))
        scene = replace(self, report=report, notes=(), page=None, scrolled=0)
        notes, earlier, last = [], [], report.view.last_move
        for message in report.messages:
            if isinstance(message, Notice) and message.topic in _PAGES:
                scene = replace(scene, page=message)
            elif isinstance(message, Notice) and message.topic == "undo":
                scene = replace(scene, taken_back=message)
            elif isinstance(message, Announcement) and last and 0 < message.number < last.number:
                earlier.append(message)
            elif message != last:
                notes.append(message)
        if report.view.prompt_id != self.report.view.prompt_id:
            if not any(_is(message, "undo") for message in report.messages):
                scene = replace(scene, taken_back=None)
            scene = replace(
                scene, spot_is_stale=self._moved_by_hand(report), earlier=tuple(earlier)
            )
        return replace(scene, notes=tuple(notes))

    def _moved_by_hand(self, report: Report) -> bool:
        announced = [message for message in report.messages if isinstance(message, Announcement)]
        if not announced or announced[-1] == report.view.last_move:
            return False
        return self.spot_is_stale or _positions(report.view) != _positions(self.report.view)


def _is(message: Message, topic: str) -> bool:
    return isinstance(message, Notice) and message.topic == topic


def _positions(view: View) -> list[str]:
    return [row.position for row in view.board.rows]
