"""A move as the pages show it."""

from typing import NamedTuple

from companion.engine.dice import Dice
from companion.engine.events import EventText
from companion.engine.menus import Choice, Pick
from companion.engine.moves import Answer, Command
from companion.engine.text import listed
from companion.referee.history import Step
from companion.referee.messages import Announcement, announce
from companion.ui.web.table.drawn_game import offers_of


class Face(NamedTuple):
    """What one die shows."""

    label: str
    has_pips: bool = False
    kind: str = ""
    """For a die with symbols: its first side, by which a game's styles can give it a colour."""


class ShownMove(NamedTuple):
    """One move: who made it, its dice, and what came of it."""

    number: int
    who: str
    faces: tuple[Face, ...]
    by_computer: bool
    texts: tuple[EventText, ...]
    answer: str = ""
    """An answer that is not a throw, in words, where no event tells of it."""


def plain_label(key: str) -> str:
    """For an answer's key that the game has given no label."""
    return key.replace("-", " ").capitalize()


def face_of(prompt: Dice, label: str) -> Face:
    return Face(label, prompt.has_pips, "".join(prompt.faces[:1]))


def shown_move(step: Step, announcement: Announcement | None = None) -> ShownMove:
    """With an announcement, the dice include those of the answers that led on to this one."""
    told, prompt, move = announcement or announce(step), step.prompt, step.move
    faces, answer = tuple[Face, ...](), ""
    if isinstance(prompt, Dice) and isinstance(move, Answer) and not prompt.secret:
        labels = told.dice if announcement else prompt.spell(move.value).split()
        faces = tuple(face_of(prompt, label) for label in labels)
    elif prompt and isinstance(move, Answer) and (prompt.secret or not announcement):
        answer = "A hidden choice" if prompt.secret else answer_in_words(step)
    return ShownMove(step.number, _who(step), faces, told.by_computer, tuple(told.texts), answer)


def answer_in_words(step: Step) -> str:
    """An answer that is not a throw, by the labels of the buttons that give it."""
    prompt, move, before = step.prompt, step.move, step.previous
    if not (prompt and isinstance(move, Answer) and before):
        return ""
    if not isinstance(prompt, Choice | Pick):
        return prompt.spell(move.value)
    groups = offers_of(step.game).answers(before.state, prompt)
    options = [option for group in groups for option in group.options]

    def label_of(value: tuple[str, ...], otherwise: str) -> str:
        return next((option.label for option in options if option.value == value), otherwise)

    keys = map(str, move.value if isinstance(move.value, tuple) else (move.value,))
    labels = [label_of((key,), plain_label(key)) for key in keys]
    return listed(labels) if labels else label_of((), "Nothing")


def is_worth_showing(step: Step) -> bool:
    return not step.is_secret_draw


def _who(step: Step) -> str:
    if isinstance(step.move, Command):
        return next((value for value in step.move.args.values() if isinstance(value, str)), "")
    return step.move.who if step.move else ""
