"""From what a person typed or threw to a move of the game."""

from collections.abc import Sequence
from contextlib import suppress

from companion.engine.dice import Dice
from companion.engine.errors import Illegal, Refused
from companion.engine.moves import Answer, Command
from companion.engine.prompts import Prompt
from companion.engine.text import fold
from companion.table.match import Match

GAME_OVER = "The game is over: type rematch, undo or quit."


class OutOfTurn(Illegal):
    """A throw that the player on turn cannot have made, but one who is still to come can."""

    def __init__(self, refusal: Refused, answer: Answer) -> None:
        super().__init__(f"{str(refusal).rstrip('.')}, or other if it was {answer.who}'s throw.")
        self.answer = answer


def open_prompts(match: Match) -> tuple[Prompt, ...]:
    if prompts := match.prompts:
        return prompts
    raise Illegal(GAME_OVER)


def read_command(match: Match, word: str, rest: str) -> Command | None:
    for spec in match.game.commands(match.head.state):
        if spec.name == word:
            return spec.read(rest)
    return None


def read_answer(match: Match, text: str) -> tuple[Answer, bool]:
    """The answer in a line, and whether the software rolled it.

    The line answers the first open prompt, unless it starts with another player's name.
    """
    prompt = open_prompts(match)[0]
    try:
        return _answer(match, prompt, text)
    except Refused as refusal:
        named = _addressee(match.names, text)
        if named is None:
            raise _out_of_turn(match, text, refusal) from None
    name, rest = named
    for own in match.game.answerable(match.head.state):
        if own.who == name:
            return _answer(match, own, rest)
    raise Illegal(f"It is {prompt.who}'s turn, not {name}'s: type {prompt.how_to_answer()}.")


def rolled(match: Match, prompt: Prompt) -> Answer:
    return prompt.answer(prompt.sample(match.chance()))


def thrown(match: Match, faces: tuple[int, ...] | str) -> Answer:
    """A device's throw, for the first prompt that wants dice."""
    prompts = open_prompts(match)
    prompt = dice_prompt(prompts)
    if prompt is None:
        raise Illegal(f"No dice are wanted now: type {prompts[0].how_to_answer()}.")
    try:
        return _checked(prompt, faces)
    except Refused as refusal:
        raise _out_of_turn(match, faces, refusal) from None


def dice_prompt(prompts: Sequence[Prompt]) -> Dice | None:
    return next((prompt for prompt in prompts if isinstance(prompt, Dice)), None)


def action_command(match: Match) -> Command:
    open_prompts(match)
    for spec in match.game.commands(match.head.state):
        if spec.declares:
            return spec.read("")
    raise Illegal("That key does nothing now: type help.")


def _answer(match: Match, prompt: Prompt, text: str) -> tuple[Answer, bool]:
    if fold(text) == "roll" and prompt.by_chance:
        return rolled(match, prompt), True
    return _checked(prompt, text), False


def _checked(prompt: Prompt, given: tuple[int, ...] | str) -> Answer:
    value = prompt.read(given) if isinstance(given, str) else given
    prompt.check(value)
    return prompt.answer(value)


def _out_of_turn(match: Match, given: tuple[int, ...] | str, refusal: Refused) -> Refused:
    for prompt in match.game.early_prompts(match.head.state):
        with suppress(Refused):
            return OutOfTurn(refusal, _checked(prompt, given))
    return refusal


def _addressee(names: Sequence[str], text: str) -> tuple[str, str] | None:
    words = text.split()
    for name in sorted(names, key=len, reverse=True):
        length = len(name.split())
        typed, rest = " ".join(words[:length]).rstrip(":"), " ".join(words[length:])
        # A car called "3" must not turn a mistyped throw into its own.
        if rest and fold(typed) == fold(name) and not typed.isdecimal():
            return name, rest
    return None
