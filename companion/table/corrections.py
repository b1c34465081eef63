"""Changing an earlier answer, and replaying what came after it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from companion.engine.errors import Illegal, Refused
from companion.engine.moves import Answer, Command
from companion.engine.prompts import Prompt
from companion.table.history import Step
from companion.table.phrases import describe


@dataclass(frozen=True)
class Correction:
    label: str
    keep: int
    head: Step
    set_aside: tuple[Step, ...]
    """The later moves that no longer fit."""


def fix(head: Step, number: int, text: str, source: str, at: str) -> Correction:
    if not 1 <= number <= head.number:
        raise Illegal(f"There is no move {number}: type moves to see their numbers.")
    wrong = head.rewound(number)
    if wrong.prompt is None or wrong.previous is None:
        raise Illegal(f"Move {number} is a command, not a throw: type undo to take it back.")
    answer = wrong.prompt.answer(wrong.prompt.read(text))
    if answer == wrong.move:
        raise Illegal(f"Move {number} is {describe(wrong)} already: type the right faces.")
    right = wrong.previous.then(answer, source, at)
    label = f"move {number} is {describe(right)}, not {describe(wrong, whose=False)}"
    return Correction(label, number - 1, *_replay(right, head.since(number)))


def reassign(head: Step, name: str | None) -> Correction:
    """Give the last answer to another player who is asked about the same topic.

    If that player has answered already, the two went in the wrong order, and are exchanged.
    """
    last = head.last_answer()
    if not (last and last.previous and last.prompt):
        raise Illegal("Nobody has thrown yet: throw first, then type other.")
    asked = last.prompt
    if name == asked.who:
        raise Illegal(f"The last throw is {name}'s already: name who really threw it.")

    def is_rival(prompt: Prompt | None) -> bool:
        return bool(
            prompt
            and prompt.topic == asked.topic
            and prompt.who != asked.who
            and name in (None, prompt.who)
        )

    if waiting := next(filter(is_rival, head.game.answerable(last.previous.state)), None):
        start, owners = last.previous, {last.number: waiting.who}
    else:
        earlier = next((step for step in last.backwards() if is_rival(step.prompt)), None)
        if not (earlier and earlier.previous and earlier.prompt):
            raise Illegal("That throw cannot be anybody else's: type undo to take it back.")
        start, owners = (
            earlier.previous,
            {last.number: earlier.prompt.who, earlier.number: asked.who},
        )

    step, changes = start, []
    for old in last.since(start.number):
        if old.move is None:
            continue
        move = old.move
        if old.number in owners and isinstance(move, Answer):
            move = Answer(owners[old.number], move.topic, move.value)
        try:
            step = step.then(move, old.source, old.at)
        except Refused as refusal:
            raise Illegal(
                f"{describe(old)} does not fit {owners.get(old.number, 'any more')} "
                f"({str(refusal).partition(':')[0]}): type undo to take it back."
            ) from None
        if old.number in owners:
            changes.append(f"{describe(old, whose=False)} was {owners[old.number]}'s throw")
    label = " and ".join(reversed(changes))
    return Correction(label, start.number, *_replay(step, head.since(last.number)))


def _replay(head: Step, later: Sequence[Step]) -> tuple[Step, tuple[Step, ...]]:
    """Play again whatever still fits, in the old order as far as the new one allows."""
    pending, set_aside = list(later), []
    while pending:
        for index, old in enumerate(pending):
            # A command spoke of the table as it was then, so it waits for all before it.
            if index and isinstance(old.move, Command):
                continue
            if step := _again(head, old):
                head = step
                del pending[index]
                break
            if isinstance(old.move, Command):
                set_aside.append(pending.pop(0))
                break
        else:
            break
    return head, (*set_aside, *pending)


def _again(head: Step, old: Step) -> Step | None:
    with suppress(Refused):
        if old.move:
            step = head.then(old.move, old.source, old.at)
            if not (step.prompt and old.prompt) or step.prompt.asks_the_same(old.prompt):
                return step
    return None
