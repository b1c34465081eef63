"""Asking questions at the terminal, one after another, with undo."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar, cast

from companion.app.games import Setup
from companion.engine.errors import Refused, Unreadable
from companion.engine.game import AnyGame
from companion.engine.text import fold
from companion.ui.terminal.charset import printable
from companion.ui.terminal.printing import say
from companion.ui.terminal.questions import LineReader, Question, Quit, yes_or_no
from companion.ui.text.pages import rules_page
from companion.ui.text.remedies import explain
from companion.ui.text.typed import NO, YES, TypedLine

T = TypeVar("T")

_WORDS = "Enter takes what is in [brackets]. You can also type rules, undo, redo or quit."


class Unanswered(Exception):
    """A script has come to a question that has no answer yet."""

    def __init__(self, question: Question, options: Sequence[str]) -> None:
        self.question = question
        self.options = options


class AskAgain(Exception):
    """A line has been carried out, but is no answer. The question stays open."""


class Guide:
    """Asks the questions of a script, which it runs again from the top after every answer.

    That makes undo and redo a matter of dropping or restoring the last answer.
    """

    def __init__(self, read_line: LineReader | None, setup: Setup) -> None:
        """With nobody to read a line from, every question takes its default."""
        self.setup = setup
        """What `rules` explains."""
        self._read_line = read_line
        self._answers: list[str] = []
        self._undone: list[str] = []
        self._given: Iterator[str] = iter(())
        self._remembered: dict[str, Any] = {}

    def run(self, script: Callable[[], T]) -> T:
        while True:
            self._given = iter(self._answers)
            try:
                return script()
            except Unanswered as unanswered:
                self._ask_until_answered(unanswered.question, unanswered.options)

    def ask(self, question: Question, options: Sequence[str] = ()) -> str:
        """`options` are listed under the question, one to a line."""
        for answer in self._given:
            return answer
        raise Unanswered(question, options)

    @property
    def can_ask(self) -> bool:
        return self._read_line is not None

    def remembered(self, key: str, look_up: Callable[[], T]) -> T:
        """The first result of `look_up`, since each run has to ask the same questions."""
        if key not in self._remembered:
            self._remembered[key] = look_up()
        return cast(T, self._remembered[key])

    def agrees(self, text: str, advice: str) -> bool:
        return self.ask(Question(text, "yes", advice, yes_or_no)) == "yes"

    def names(self, game: AnyGame, suggested: Sequence[str]) -> tuple[str, ...]:
        seats, names = game.seats, list[str]()
        while len(names) < seats.most:
            seat, optional = len(names) + 1, len(names) >= seats.least
            text = f"Name of {seats.noun} {seat}?"
            if optional and names:
                text = f"Another {seats.noun}? Type its name, or no."
            free = [name for name in suggested[seat - 1 :] if fold(name) not in map(fold, names)]
            advice = "" if names else seats.advice
            default = free[0] if free else "no" if optional else f"{seats.noun.title()} {seat}"
            if seat == seats.least and seats.with_a_bot:
                optional, advice = True, seats.with_a_bot
            name = self.ask(Question(text, default, advice, partial(_name, game, names, optional)))
            if not name:
                break
            names.append(name)
        return tuple(names)

    def _ask_until_answered(self, question: Question, options: Sequence[str]) -> None:
        if self._read_line is None:
            self._answers.append(question.read(question.default))
            return
        say("", *question.intro, question.text, *options, *filter(None, [question.advice]))
        while True:
            try:
                text = self._read_line(
                    printable(f"[{question.default}] > " if question.default else "> "),
                    question.completions,
                ).strip()
                if self._take(TypedLine(text).checked_text(), question):
                    return
            except (EOFError, KeyboardInterrupt):
                raise Quit from None
            except AskAgain:
                pass
            except Refused as refusal:
                say(explain(refusal))

    def _take(self, text: str, question: Question) -> bool:
        """Returns false if the same question is still open."""
        match fold(text):
            case "quit" | "exit":
                raise Quit
            case "help" | "?":
                say(question.text, _WORDS)
                return False
            case "rules":
                page = rules_page(self.setup.game, self.setup.settings)
                say(page.text, *page.details, "", question.text)
                return False
            case "undo":
                self._move_last_answer(self._answers, self._undone, "undo", "Took back")
            case "redo":
                self._move_last_answer(self._undone, self._answers, "redo", "Put back")
            case _:
                self._answers.append(question.read(text or question.default))
                self._undone.clear()
        return True

    def _move_last_answer(self, source: list[str], target: list[str], word: str, done: str) -> None:
        if not source:
            raise Unreadable(f"There is nothing to {word}: answer the question, or type quit.")
        target.append(source.pop())
        say(f'{done} "{target[-1] or "no"}".')


def _name(game: AnyGame, taken: Sequence[str], optional: bool, text: str) -> str:
    if optional and fold(text) in NO:
        return ""
    if optional and fold(text) in YES:
        raise Unreadable(f"Type the {game.seats.noun}'s name.")
    return game.seats.check_name(text, taken)
