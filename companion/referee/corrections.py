"""Working out what a change to an earlier move leads to."""

from collections.abc import Sequence

from companion.engine.errors import Illegal
from companion.engine.moves import Command
from companion.engine.prompts import Prompt
from companion.referee.actions import WantedMove
from companion.referee.history import Step
from companion.referee.match import Match
from companion.referee.phrases import describe, describe_all
from companion.referee.playing import after_moves
from companion.referee.replay import Correction, question_of, replay


def step_to_fix(head: Step, number: int) -> Step:
    """Raises `Illegal` if there is no such move, or if it cannot be changed."""
    if not 1 <= number <= head.number:
        raise Illegal(f"There is no move {number}.", "no_such_move")
    wrong = head.rewound(number)
    if (prompt := wrong.prompt) and prompt.secret and prompt.automatic:
        raise Illegal(
            f"Move {number} is what the computer drew in secret, and cannot be changed.",
            "secret_draw",
        )
    return wrong


def last_answer(head: Step) -> Step:
    if step := head.last_answer():
        return step
    raise Illegal("Nobody has thrown yet, so there is nothing to fix.", "nothing_to_fix")


def fix(match: Match, number: int, moves: Sequence[WantedMove], source: str) -> Correction:
    """Replace move `number`. Further `moves` replace the answers that it led on to."""
    wrong = step_to_fix(match.head, number)
    assert wrong.previous is not None
    if wrong.prompt is None and not all(isinstance(move, Command) for move in moves):
        raise not_a_throw(number)
    right = after_moves(match, wrong.previous, moves, source)
    if prompt := wrong.prompt:
        return _with_other_answers(match.head, number, prompt, right.since(number - 1))
    change = describe(right) if moves else "left out"
    label = f"move {number}, {describe(wrong)}, is {change}"
    return Correction(label, number - 1, *replay(right, match.head.since(number)))


def not_a_throw(number: int) -> Illegal:
    return Illegal(f"Move {number} is a command, not a throw.", "fix_is_a_command", number=number)


def _with_other_answers(head: Step, number: int, prompt: Prompt, right: list[Step]) -> Correction:
    if not right or question_of(right[0]) != (prompt.who, prompt.topic):
        raise Illegal(f"That does not answer move {number}.", expected=prompt.how_to_answer())
    answered = {question_of(step) for step in right}
    old = head.since(number - 1)
    replaced = [step for step in old if question_of(step) in answered][: len(right)]
    # To say that nothing changes would give a secret away.
    if not prompt.secret and [step.move for step in right] == [step.move for step in replaced]:
        raise Illegal(f"Move {number} is {describe_all(right)} already.", "fix_is_the_same")
    label = f"move {number} is {describe_all(right)}, not {describe_all(replaced, whose=False)}"
    if prompt.secret:
        label = f"move {number} is {prompt.who}'s new {prompt.kind}"
    later = [step for step in old if step not in replaced]
    return Correction(label, number - 1, *replay(right[-1], later))
