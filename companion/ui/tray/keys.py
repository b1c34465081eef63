"""Which action a device's throw or key stands for."""

from adapters.device import Throw
from companion.engine.errors import Illegal, Refused, Unreadable
from companion.engine.prompts import Prompt
from companion.engine.text import quoted
from companion.referee import actions, corrections
from companion.referee.actions import GameAction
from companion.referee.match import Match
from companion.referee.playing import as_out_of_turn, open_prompts
from companion.referee.referee import Referee
from companion.referee.throws import wanted_dice
from companion.ui.text import pages
from companion.ui.text.moves import read_answers
from companion.ui.tray.buttons import NO_THROW, ChosenAnswer
from companion.ui.tray.keypad import keypad_help, keypad_line

_PLAIN_KEYS: dict[str, GameAction] = {
    "undo": actions.Undo(),
    "redo": actions.Redo(),
    "other": actions.WrongPlayer(),
    "rematch": actions.Rematch(),
    "auto": actions.AutoRoll(),
    "yes": actions.Confirm(True),
    "no": actions.Confirm(False),
}


def throw_action(match: Match, throw: Throw) -> GameAction:
    """A home-made tray sends its faces as a line of text."""
    faces = throw.faces
    # While dice are asked for, a keypad sends every digit as a face.
    if faces in (NO_THROW, (int(NO_THROW),)) and (command := _in_place_of_throw(match)):
        return command
    if not isinstance(faces, str):
        return actions.ThrowDice(faces, throw.is_sensed, throw.is_doubtful, throw.picture)
    prompts = open_prompts(match)
    if prompts[0].implied_answer:
        return actions.Play(read_answers(match, faces))
    prompt = wanted_dice(prompts)
    try:
        value = prompt.read(faces)
        prompt.check(value)
    except Refused as refusal:
        raise as_out_of_turn(match, refusal, lambda early: early.read(faces)) from None
    return actions.Play((prompt.answer(value),))


def key_action(referee: Referee, key: str) -> GameAction:
    match = referee.match
    if key in _PLAIN_KEYS:
        return _PLAIN_KEYS[key]
    if key == "repeat":
        return actions.Show(pages.last_move_page(match))
    if key == "action":
        return actions.Insist() if referee.can_insist else _declaration(match)
    if key == "enter" or (key.isascii() and key.isdecimal()):
        return _keyed_answer(match, key.removeprefix("enter"))
    raise Unreadable(f"The tray's key {quoted(key)} means nothing here.", "unknown_key")


def answer_action(match: Match, chosen: ChosenAnswer) -> GameAction:
    if chosen.is_fix:
        wrong = corrections.last_answer(match.head)
        assert wrong.prompt is not None
        answer = wrong.prompt.answer(wrong.prompt.value_of(chosen.keys or ()))
        return actions.Fix(wrong.number, (answer,), always_asks=False)
    prompt = open_prompts(match)[0]
    if chosen.keys is None:
        return _default_answer(prompt)
    return actions.Play((prompt.answer(prompt.value_of(chosen.keys)),))


def _in_place_of_throw(match: Match) -> GameAction | None:
    for spec in match.game.commands(match.head.state):
        if spec.replaces_throw and spec.offered:
            return actions.Play((spec.read(""),))
    return None


def _declaration(match: Match) -> GameAction:
    open_prompts(match)
    for spec in match.game.commands(match.head.state):
        if spec.declares:
            return actions.Play((spec.read(""),))
    raise Illegal("That key does nothing now.", "unknown_key")


def _keyed_answer(match: Match, digits: str) -> GameAction:
    """A keypad's digits are typed text, in which each digit may stand for a word."""
    prompt = open_prompts(match)[0]
    if digits == NO_THROW and (command := _in_place_of_throw(match)):
        return command
    if digits:
        return actions.Play(read_answers(match, keypad_line(prompt, digits)))
    if prompt.private:
        return actions.Show(pages.private_page(match, ""))
    return _default_answer(prompt)


def _default_answer(prompt: Prompt) -> GameAction:
    if (answer := prompt.default_answer()) is None:
        raise Illegal(f"That needs an answer: key in {keypad_help(prompt)}.", "no_default")
    return actions.Play((answer,))
