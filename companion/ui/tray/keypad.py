"""What a keypad's digits mean for each kind of prompt."""

from companion.engine.dice import Dice
from companion.engine.errors import Illegal
from companion.engine.menus import Menu
from companion.engine.prompts import Number, Prompt, Title
from companion.engine.text import listed


def keypad_line(prompt: Prompt, digits: str) -> str:
    """The typed answer that the digits stand for."""
    if isinstance(prompt, Title):
        text = f"The keypad cannot spell: press {keypad_help(prompt)}."
        raise Illegal(text, "keypad_cannot_spell")
    if not isinstance(prompt, Menu):
        return digits
    keys = _options_by_digit(prompt)
    if keys is None or (prompt.implied_answer and set(digits) <= set("123456")):
        return " ".join(digits)
    if not set(digits) <= keys.keys():
        text = f"There is no choice {digits}: key in {keypad_help(prompt)}."
        raise Illegal(text, "no_such_keypad_choice")
    return " ".join(keys[digit] for digit in digits)


def keypad_help(prompt: Prompt) -> str:
    """How to answer on a keypad."""
    if isinstance(prompt, Title):
        return "# alone for the title on offer"
    if isinstance(prompt, Menu) and (keys := _options_by_digit(prompt)) is not None:
        return f"{listed((f'{digit} for {key}' for digit, key in keys.items()), 'or')}, then #"
    if isinstance(prompt, Menu | Number):
        return f"{prompt.how_to_answer()}, then #"
    return "faces, then #" if isinstance(prompt, Dice) else "digits, then #"


def _options_by_digit(prompt: Menu) -> dict[str, str] | None:
    """None if the options are numbers themselves.

    Up to three options go on 7, 8 and 9, so that keying a die's face by mistake chooses nothing.
    """
    if all(key.isdecimal() for key in prompt.options):
        return None
    digits = "789" if len(prompt.options) <= 3 else "123456789"
    return dict(zip(digits, prompt.options, strict=False))
