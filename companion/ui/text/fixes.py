"""Reading a `fix` line."""

import re

from companion.engine.errors import Refused, Unreadable
from companion.engine.moves import Command
from companion.engine.prompts import Prompt
from companion.engine.text import fold
from companion.referee import corrections
from companion.referee.actions import Fix
from companion.referee.history import Step
from companion.referee.match import Match
from companion.ui.text.moves import read_command, read_replacement

FIX_ARGUMENTS = re.compile(r"(?:last|(\d{1,18})[.:]?) (.+)", re.IGNORECASE)
_NOTHING = "nothing"


def read_fix(match: Match, arguments: str) -> Fix:
    """From what follows the word: a move's number or `last`, and then what it should have been."""
    parts = FIX_ARGUMENTS.fullmatch(arguments)
    if parts is None:
        raise Unreadable("Type fix, the move's number and the right dice, like fix 3 4 5.")
    number, text = parts.groups()
    if number:
        return _fix(match, corrections.step_to_fix(match.head, int(number)), text)
    return _fix_last(match, text)


def fixed_prompt(match: Match, line: str) -> Prompt | None:
    """The prompt whose answer a whole line would change, if it is a `fix` of an answer."""
    word, _, arguments = line.partition(" ")
    parts = FIX_ARGUMENTS.fullmatch(arguments)
    if fold(word) != "fix" or parts is None:
        return None
    step = match.head.rewound(int(parts[1])) if parts[1] else match.head.last_answer()
    return step.prompt if step else None


def _fix(match: Match, wrong: Step, text: str) -> Fix:
    assert wrong.previous is not None
    if wrong.prompt:
        return Fix(wrong.number, read_replacement(match, wrong, text))
    if fold(text) == _NOTHING:
        return Fix(wrong.number, ())
    if command := read_command(match, wrong.previous, text):
        return Fix(wrong.number, (command,))
    raise corrections.not_a_throw(wrong.number)


def _fix_last(match: Match, text: str) -> Fix:
    """Replace the last answer, or as many of those that led on to it as `text` has.

    Straight after a command, another command replaces that.
    """
    head = match.head
    if head.previous and isinstance(head.move, Command):
        words = [_NOTHING, *(spec.name for spec in head.game.commands(head.previous.state))]
        if fold(text).split()[0] in words:
            return _fix(match, head, text)
    last = corrections.last_answer(head)
    objections = []
    for step in reversed(last.with_lead_in()):
        try:
            fix = _fix(match, step, text)
        except Refused as objection:
            objections.append(objection)
            continue
        if step.number + len(fix.moves) > last.number:
            return fix
    raise objections[0]
