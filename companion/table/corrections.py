"""Changing an earlier answer, and replaying what came after it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from companion.engine.errors import Doubtful, Illegal, Refused
from companion.engine.moves import Answer, Command
from companion.engine.prompts import Prompt
from companion.engine.text import fold
from companion.table.history import Step, Timeline
from companion.table.phrases import describe, describe_all
from companion.table.reading import Reader

_NOTHING = "nothing"


@dataclass(frozen=True)
class Correction:
    label: str
    keep: int
    head: Step
    set_aside: tuple[Step, ...]
    """The later moves that no longer fit."""


def fix(head: Step, number: int, text: str, at: str) -> Correction:
    """Replace move `number`, and the moves that it leads on to if `text` answers those too."""
    if not 1 <= number <= head.number:
        raise Illegal(f"There is no move {number}: type moves to see their numbers.")
    wrong = head.rewound(number)
    prompt = wrong.prompt
    assert wrong.previous is not None
    if prompt is None:
        return _fix_command(head, wrong, text, at)
    if prompt.secret and prompt.automatic:
        raise Illegal(f"Move {number} is what the computer drew in secret, and cannot be changed.")
    right = Reader(at).answering(wrong.previous, prompt, text).since(number - 1)
    answered = {_question(step) for step in right}
    old = head.since(number - 1)
    replaced = [step for step in old if _question(step) in answered]
    # To say that nothing changes would give a secret away.
    if not prompt.secret and [step.move for step in right] == [step.move for step in replaced]:
        raise Illegal(f"Move {number} is {describe_all(right)} already: type the right answer.")
    label = f"move {number} is {describe_all(right)}, not {describe_all(replaced, whose=False)}"
    if prompt.secret:
        label = f"move {number} is {prompt.who}'s new {prompt.kind}"
    later = [step for step in old if step not in replaced]
    return Correction(label, number - 1, *_replay(right[-1], later))


def _fix_command(head: Step, wrong: Step, text: str, at: str) -> Correction:
    assert wrong.previous is not None
    number, said = wrong.number, describe(wrong)
    right = wrong.previous if fold(text) == _NOTHING else Reader(at).command(wrong.previous, text)
    if right is None:
        raise Illegal(
            f"Move {number} is a command, not a throw: "
            f"type fix {number} and the right command, or fix {number} {_NOTHING} to leave it out."
        )
    change = "left out" if right is wrong.previous else describe(right)
    return Correction(
        f"move {number}, {said}, is {change}", number - 1, *_replay(right, head.since(number))
    )


def fix_last(head: Step, text: str, at: str) -> Correction:
    """Replace the last answer, or as many of those that led on to it as `text` has.

    Straight after a command, another command replaces that.
    """
    if head.previous and isinstance(head.move, Command):
        words = [_NOTHING, *(spec.name for spec in head.game.commands(head.previous.state))]
        if fold(text).split()[0] in words:
            return fix(head, head.number, text, at)
    last = head.last_answer()
    if last is None:
        raise Illegal("Nobody has thrown yet, so there is nothing to fix.")
    objections = []
    for step in reversed(last.with_lead_in()):
        assert step.previous is not None
        assert step.prompt is not None
        try:
            if Reader(at).answering(step.previous, step.prompt, text).number >= last.number:
                break
        except Doubtful:
            raise
        except Refused as objection:
            objections.append(objection)
    else:
        raise objections[0]
    return fix(head, step.number, text, at)


def reused(timeline: Timeline) -> Step:
    """Play again those moves that corrections set aside which fit by now."""
    head = timeline.head
    known, set_aside = set(map(_identity, head.backwards())), []
    point: Timeline | None = timeline
    while point:
        if point.correction and point.before:
            # The first move after those that were kept is the one that was corrected.
            later = point.before.head.since(point.kept)[1:]
            lost = [step for step in later if _identity(step) not in known]
            known.update(map(_identity, lost))
            set_aside += lost
        point = point.before
    if (after := _replay(head, set_aside)[0]) is head:
        raise Illegal("Nothing that was set aside fits yet: first answer what is asked.")
    return after


def reassign(head: Step, name: str | None) -> Correction:
    """Give the last answer to another player who is asked about the same topic.

    If that player has answered already, the two went in the wrong order, and are exchanged.
    """
    last = head.last_answer()
    if last is None:
        raise Illegal("Nobody has thrown yet: throw first, then type other.")
    owners = _new_owners(last, name)
    # What was declared for a throw was not its first player's doing either.
    declarations = {number - 1 for number in owners if _is_declaration(head.rewound(number - 1))}
    step = start = head.rewound(min(owners.keys() | declarations) - 1)
    changes = []
    for old in last.since(start.number):
        move = old.move
        if move is None or old.number in declarations:
            continue
        if isinstance(move, Answer) and old.number in owners:
            move = replace(move, who=owners[old.number])
            changes.append(f"{describe(old, whose=False)} was {move.who}'s throw")
        try:
            step = step.then(move, old.source, old.at)
        except Refused:
            whom = owners.get(old.number, "the exchange")
            raise Illegal(
                f"{describe(old)} does not fit {whom}: type undo to take it back."
            ) from None
    label = " and ".join(reversed(changes))
    return Correction(label, start.number, *_replay(step, head.since(last.number)))


def _new_owners(last: Step, name: str | None) -> dict[int, str]:
    """Who really gave the last answer, and any that it is exchanged with, by move number."""
    asked = last.prompt
    assert asked is not None
    assert last.previous is not None
    if asked.secret:
        raise Illegal("A hidden choice cannot be anybody else's: type undo to take it back.")
    if name == asked.who:
        raise Illegal(f"The last throw is {name}'s already: name who really threw it.")

    def is_rival(prompt: Prompt) -> bool:
        return (
            prompt.topic == asked.topic and prompt.who != asked.who and name in (None, prompt.who)
        )

    for waiting in filter(is_rival, last.game.answerable(last.previous.state)):
        return {last.number: waiting.who}
    for earlier in last.backwards():
        if earlier.previous and (prompt := earlier.prompt) and is_rival(prompt):
            open_then = last.game.answerable(earlier.previous.state)
            if _question(last) in [(other.who, other.topic) for other in open_then]:
                return {last.number: prompt.who, earlier.number: asked.who}
    raise Illegal("That throw cannot be anybody else's: type undo to take it back.")


def _question(step: Step) -> tuple[str, str] | None:
    return (step.move.who, step.move.topic) if isinstance(step.move, Answer) else None


def _identity(step: Step) -> tuple[str, str]:
    """What stays the same when a move is played again."""
    return _question(step) or (step.at, describe(step))


def _is_declaration(step: Step) -> bool:
    if not (step.previous and isinstance(step.move, Command)):
        return False
    specs = step.game.commands(step.previous.state)
    return any(spec.declares and spec.name == step.move.name for spec in specs)


def _replay(head: Step, later: Sequence[Step]) -> tuple[Step, tuple[Step, ...]]:
    """Play again whatever still fits, in the old order as far as the new one allows."""
    pending, set_aside = list(later), []
    while pending:
        for index, old in enumerate(pending):
            is_command = isinstance(old.move, Command)
            # A command spoke of the table as it was then, so it waits for that moment.
            if is_command and index and not _is_its_moment(head, old):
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
