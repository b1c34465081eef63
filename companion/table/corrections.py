"""`fix`: changing an earlier move."""

from companion.engine.errors import Doubtful, Illegal, Refused
from companion.engine.moves import Command
from companion.engine.text import fold
from companion.table.history import Step
from companion.table.phrases import describe, describe_all
from companion.table.reading import Reader
from companion.table.replay import Correction, question_of, replay

_NOTHING = "nothing"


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
    answered = {question_of(step) for step in right}
    old = head.since(number - 1)
    replaced = [step for step in old if question_of(step) in answered]
    # To say that nothing changes would give a secret away.
    if not prompt.secret and [step.move for step in right] == [step.move for step in replaced]:
        raise Illegal(f"Move {number} is {describe_all(right)} already: type the right answer.")
    label = f"move {number} is {describe_all(right)}, not {describe_all(replaced, whose=False)}"
    if prompt.secret:
        label = f"move {number} is {prompt.who}'s new {prompt.kind}"
    later = [step for step in old if step not in replaced]
    return Correction(label, number - 1, *replay(right[-1], later))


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
        f"move {number}, {said}, is {change}", number - 1, *replay(right, head.since(number))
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
