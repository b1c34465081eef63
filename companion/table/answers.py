"""From what a person typed, threw or keyed to a move of the game."""

from collections.abc import Sequence
from contextlib import suppress

from companion.engine.dice import Dice
from companion.engine.errors import Illegal, Refused
from companion.engine.moves import Answer, Command
from companion.engine.prompts import Prompt
from companion.store.rows import TYPED, timestamp
from companion.table.history import Step
from companion.table.match import Match
from companion.table.reading import Reader
from companion.ui.text.remedies import explain

GAME_OVER = "The game is over: type rematch, undo or quit."


class OutOfTurn(Illegal):
    """A throw that the player on turn cannot have made, but one who is still to come can."""

    def __init__(self, refusal: Refused, answer: Answer) -> None:
        super().__init__(
            f"{explain(refusal).rstrip('.')}, or other if it was {answer.who}'s throw."
        )
        self.answer = answer


def open_prompts(match: Match) -> tuple[Prompt, ...]:
    if prompts := match.prompts:
        return prompts
    raise Illegal(GAME_OVER)


def typed(match: Match, text: str, source: str = TYPED.source) -> Step:
    try:
        reader = Reader(timestamp(), match.everybody, match.chance, source=source)
        return reader.line(match.head, text)
    except Refused as refusal:
        raise _out_of_turn(match, text, refusal) from None


def rolled(match: Match, prompt: Prompt) -> Answer:
    return prompt.answer(prompt.sample(match.chance(match.head)))


def thrown(match: Match, faces: tuple[int, ...] | str) -> Answer:
    """A device's throw, for the first prompt that wants dice."""
    prompts = open_prompts(match)
    prompt = dice_prompt(prompts)
    if prompt is None:
        raise Illegal(f"No dice are wanted now: type {prompts[0].how_to_answer()}.")
    try:
        return _checked(prompt, faces)
    except Refused as refusal:
        if prompt.leads_on and not isinstance(faces, str) and len(faces) > prompt.max:
            raise Illegal("These dice mean different things: send one, then the other.") from None
        raise _out_of_turn(match, faces, refusal) from None


def keyed(prompt: Prompt, digits: str) -> str:
    """The line that a keypad's answer stands for. With no digits it is the default."""
    if digits:
        return prompt.keypad_line(digits)
    if prompt.default is None:
        raise Illegal(f"That needs an answer: key in {prompt.keypad_help()}.")
    return prompt.default


def dice_prompt(prompts: Sequence[Prompt]) -> Dice | None:
    return next((prompt for prompt in prompts if isinstance(prompt, Dice)), None)


def action_command(match: Match) -> Command:
    open_prompts(match)
    for spec in match.game.commands(match.head.state):
        if spec.declares:
            return spec.read("")
    raise Illegal("That key does nothing now: type help.")


def _checked(prompt: Prompt, given: tuple[int, ...] | str) -> Answer:
    value = prompt.read(given) if isinstance(given, str) else given
    prompt.check(value)
    return prompt.answer(value)


def _out_of_turn(match: Match, given: tuple[int, ...] | str, refusal: Refused) -> Refused:
    for prompt in match.game.early(match.head.state):
        with suppress(Refused):
            return OutOfTurn(refusal, _checked(prompt, given))
    return refusal
