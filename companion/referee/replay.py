"""Playing moves again after a correction, as far as they still fit."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.engine.errors import Illegal, Refused
from companion.engine.moves import Answer, Command
from companion.referee.history import Step, Timeline
from companion.referee.phrases import describe


class Correction(NamedTuple):
    """A changed history that is worked out, but not yet saved."""

    label: str
    keep: int
    """How many moves at the start stay as they are."""
    head: Step
    set_aside: tuple[Step, ...]
    """The later moves that no longer fit."""


def replay(head: Step, later: Sequence[Step]) -> tuple[Step, tuple[Step, ...]]:
    """Play again whatever still fits, in the old order as far as the new one allows."""
    pending, set_aside = list(later), []
    while pending:
        for index, old in enumerate(pending):
            is_command = isinstance(old.move, Command)
            # A command spoke of the table as it was then, so it waits for that moment.
            if is_command and index and not _is_its_moment(head, old):
                continue
            # Nothing tells where an answer without a topic belongs, but its place in the order.
            if index and isinstance(old.move, Answer) and not old.move.topic:
                continue
            if step := _again(head, old):
                head = step
                del pending[index]
                break
            if is_command:
                set_aside.append(pending.pop(index))
                break
        else:
            break
    return head, tuple(sorted(set_aside + pending, key=lambda step: step.number))


def reused(timeline: Timeline) -> Step:
    """Play again those moves that corrections set aside which fit by now."""
    head = timeline.head
    known, set_aside = set(map(identity_of, head.backwards())), []
    point: Timeline | None = timeline
    while point:
        if point.correction and point.before:
            # The first move after those that were kept is the one that was corrected.
            later = point.before.head.since(point.kept)[1:]
            lost = [step for step in later if identity_of(step) not in known]
            known.update(map(identity_of, lost))
            set_aside += lost
        point = point.before
    if (after := replay(head, set_aside)[0]) is head:
        raise Illegal(
            "Nothing that was set aside fits yet: first answer what is asked.", "nothing_to_reuse"
        )
    return after


def question_of(step: Step) -> tuple[str, str] | None:
    return (step.move.who, step.move.topic) if isinstance(step.move, Answer) else None


def identity_of(step: Step) -> tuple[str, str]:
    """What stays the same when a move is played again."""
    question = question_of(step)
    return question if question and question[1] else (step.at, describe(step))


def _is_its_moment(head: Step, old: Step) -> bool:
    assert old.previous is not None
    now, then = (step.game.prompts(step.state) for step in (head, old.previous))
    return bool(now) and now[0].asks_the_same(then[0])


def _again(head: Step, old: Step) -> Step | None:
    with suppress(Refused):
        if old.move:
            step = head.then(old.move, old.source, old.at)
            asked, asked_before = step.prompt, old.prompt
            if not (asked and asked_before) or asked.asks_the_same(asked_before):
                return step
    return None
