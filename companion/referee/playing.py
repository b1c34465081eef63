"""Trying moves on the rules, without saving them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from companion.engine.errors import Doubtful, Illegal, Refused
from companion.engine.moves import Answer, Value
from companion.engine.prompts import Prompt
from companion.referee.actions import Roll, WantedMove
from companion.referee.history import Step
from companion.referee.match import Match
from companion.store.rows import SOFTWARE, timestamp

TOO_LATE = "too_late"
"""The code for input that was meant for a prompt which is no longer open."""
TOO_QUICK = "too_quick"
"""The code for input from a held or mashed key. It is ignored, and replaces no earlier input."""


class DoubtfulMove(Illegal):
    """A doubtful move among several. `insisting` is the same moves, with that one insisted on."""

    def __init__(self, doubt: Doubtful, insisting: tuple[WantedMove, ...]) -> None:
        super().__init__(str(doubt), doubt.code, **doubt.data)
        self.insisting = insisting


class OutOfTurn(Illegal):
    """A throw that does not fit the player on turn, but does fit one who is still to come."""

    def __init__(self, refusal: Refused, answer: Answer) -> None:
        super().__init__(str(refusal), refusal.code, **refusal.data, fits=answer.who)
        self.answer = answer


def open_prompts(match: Match) -> tuple[Prompt, ...]:
    """Raises `Illegal` if the game is over."""
    if prompts := match.prompts:
        return prompts
    raise Illegal("The game is over.", "game_over")


def check_is_over(match: Match) -> None:
    if match.prompts:
        raise Illegal("The game is not over yet.", "game_not_over")


def roll_for(prompt: Prompt) -> Roll:
    return Roll(prompt.who, prompt.topic)


def rolled(match: Match, step: Step, prompt: Prompt) -> Answer:
    """What the computer's dice give for a prompt that is open after `step`."""
    return prompt.answer(prompt.sample(match.dice_for(step)))


def after_moves(match: Match, step: Step, moves: Sequence[WantedMove], source: str) -> Step:
    """The step that `moves` lead to from `step`. Raises `Refused` if one of them does not fit."""
    at = timestamp()
    for index, move in enumerate(moves):
        if isinstance(move, Roll):
            step = step.then(rolled(match, step, _prompt_to_roll(step, move)), SOFTWARE.source, at)
            continue
        try:
            step = step.then(move, source, at)
        except Doubtful as doubt:
            insisting = (*moves[:index], replace(move, insisted=True), *moves[index + 1 :])
            raise DoubtfulMove(doubt, insisting) from None
    return step


def as_out_of_turn(match: Match, refusal: Refused, value_for: Callable[[Prompt], Value]) -> Refused:
    """`OutOfTurn` if what was refused answers a prompt that is still to come, or else `refusal`."""
    for prompt in match.game.early(match.head.state):
        with suppress(Refused):
            value = value_for(prompt)
            prompt.check(value)
            return OutOfTurn(refusal, prompt.answer(value))
    return refusal


def _prompt_to_roll(step: Step, roll: Roll) -> Prompt:
    for prompt in step.game.answerable(step.state):
        if roll_for(prompt) == roll and prompt.by_chance:
            return prompt
    raise Illegal(f"The computer cannot throw for {roll.who} now.", "nothing_to_roll")
