"""All that would follow from a correction."""

from typing import NamedTuple

from companion.referee.history import Step
from companion.referee.phrases import announced_text, changed_result, repositioning
from companion.referee.replay import Correction, identity_of
from companion.ui.web.table.moves import ShownMove, is_worth_showing, shown_move


class Preview(NamedTuple):
    """What a correction changes."""

    result: str
    """How the game then ends, if that is not as before."""
    repositioning: tuple[str, ...]
    changed: list[ShownMove]
    """The moves that are new, or that come out differently."""
    set_aside: list[ShownMove]


def preview_of(head: Step, correction: Correction) -> Preview:
    old = {identity_of(step): _move_and_announcement(step) for step in head.since(correction.keep)}
    new = correction.head.since(correction.keep)
    changed = [step for step in new if old.get(identity_of(step)) != _move_and_announcement(step)]
    return Preview(
        changed_result(head, correction.head),
        repositioning(head, correction.head),
        list(map(shown_move, filter(is_worth_showing, changed))),
        list(map(shown_move, filter(is_worth_showing, correction.set_aside))),
    )


def _move_and_announcement(step: Step) -> tuple[object, str]:
    return step.move, announced_text(step)
