"""Commands that players may give at any time: their arguments, and how they are read from text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.engine.aliases import Alias, match_alias
from companion.engine.errors import Illegal, Refused, Unreadable
from companion.engine.moves import Arguments, Command
from companion.engine.prompts import RandomSource
from companion.engine.text import fold, match_option, quoted, whole_number

TABLE_WORDS = frozenset(
    [
        "auto",
        "board",
        "charts",
        "exit",
        "fix",
        "help",
        "hint",
        "insist",
        "join",
        "look",
        "moves",
        "odds",
        "other",
        "quit",
        "redo",
        "rematch",
        "repeat",
        "reuse",
        "roll",
        "rules",
        "undo",
    ]
)
"""They mean the same in every game, so no command can have such a name."""


class OptionArg(NamedTuple):
    """An argument that is one of a list, such as a car's name. Typing its start is enough."""

    key: str
    options: Sequence[str]
    default: str | None = None
    numbered: bool = False
    """Its number in the list is accepted too, for names that are hard to type. "#2" always is."""
    aliases: tuple[Alias, ...] = ()

    @property
    def most_words(self) -> int:
        own = (len(option.replace("-", " ").split()) for option in self.options)
        return max((*own, *(alias.word_count for alias in self.aliases)), default=0)

    def read(self, text: str) -> str:
        digits = text.removeprefix("#") if self.numbered or text.startswith("#") else ""
        number = whole_number(digits) if digits.isdecimal() else None
        if number and number <= len(self.options) and text not in self.options:
            return self.options[number - 1]
        try:
            return match_option(text, self.options)
        except Unreadable:
            if option := match_alias(text, self.aliases):
                return option
            raise

    def allows(self, value: object) -> bool:
        return value in self.options

    def sample(self, chance: RandomSource) -> str:
        return self.options[chance(len(self.options))]


class NumberArg(NamedTuple):
    """An argument that is a whole number within limits."""

    key: str
    min: int
    max: int
    signed: bool = False
    """A change rather than an amount: it is typed with + or -."""
    step: int = 1
    """How much it usually goes up or down at a time."""

    def read(self, text: str) -> int:
        number = whole_number(text)
        if number is None or self.signed != (text[0] in "+-"):
            raise Unreadable(f"{quoted(text)} is not a number.", "not_a_number")
        if not self.allows(number):
            raise Illegal(
                f"{text} is too far.",
                "out_of_range",
                expected=f"a number from {self.min} to {self.max}",
            )
        return number

    def allows(self, value: object) -> bool:
        return isinstance(value, int) and self.min <= value <= self.max

    def sample(self, chance: RandomSource) -> int:
        return self.min + chance(self.max - self.min + 1)


class TextArg(NamedTuple):
    """An argument that is a few words of the player's own, such as a new name."""

    key: str

    def read(self, text: str) -> str:
        return text

    def allows(self, value: object) -> bool:
        return isinstance(value, str)

    def sample(self, chance: RandomSource) -> str:
        return f"Name {1 + chance(999)}"


# A plain string in a form is a word that may be typed or left out, like "the".
Form = tuple[OptionArg | NumberArg | TextArg | str, ...]


def one_or_more(start: Form, arg: OptionArg, most: int) -> list[Form]:
    """Forms that go on with up to `most` of `arg`, under the keys that `all_of` reads."""
    forms = [(*start, arg)]
    for number in range(2, most + 1):
        forms.append((*forms[-1], "and", arg._replace(key=f"{arg.key} {number}", default=None)))
    return forms


def all_of(args: Arguments, key: str) -> list[str]:
    """The values of an argument that `one_or_more` repeated."""
    return [str(args[name]) for name in args if name.split()[0] == key]


class CommandSpec(NamedTuple):
    """A command that a game accepts: its name, its help, and the arguments that it takes."""

    name: str
    help: str
    forms: Sequence[Form] = ((),)
    """Each way in which the arguments may be given. The first is the simplest."""
    example: str = ""
    offered: bool = True
    """Whether to show it to the players. If not, the rules still get it, to say why it is refused.
    """
    declares: bool = False
    """It announces something about the next throw, as nitro does."""
    replaces_throw: bool = False
    """The player gives it in place of the throw that is asked for, as with a pit stop."""
    overrules: bool = False
    """It sets the rules aside for once. The help lists it, but no turn suggests it."""

    @property
    def is_suggested(self) -> bool:
        return self.offered and not self.overrules

    def read(self, text: str) -> Command:
        words = text.split()
        objections, own = list[Refused](), tuple(self.forms)
        # Aliases come last, so that they never change what a line means without them.
        plain = tuple(map(_without_aliases, own))
        for forms in (plain,) if plain == own else (plain, own):
            objections.clear()
            for form in forms:
                for args in _fill(form, words, objections):
                    if not _names_one_twice(form, args):
                        return Command(self.name, args)
        for objection in objections:
            if not isinstance(objection, Unreadable):
                raise objection
        self._refuse_unknown_subject(words)
        raise Unreadable(f"Type it like this: {self.example or self.name}.", "unreadable_command")

    def check(self, command: Command) -> None:
        for form in self.forms:
            args = [part for part in form if not isinstance(part, str)]
            if len(args) == len(command.args) and all(
                arg.allows(command.args.get(arg.key)) for arg in args
            ):
                return
        raise Illegal(
            f"That does not fit {self.name}.",
            "bad_arguments",
            expected=f"something like {self.example or self.name}",
        )

    def sample(self, chance: RandomSource) -> Command:
        form = self.forms[chance(len(self.forms))]
        args = {part.key: part.sample(chance) for part in form if not isinstance(part, str)}
        return Command(self.name, args)

    def _refuse_unknown_subject(self, words: Sequence[str]) -> None:
        subject = self.forms[0][0] if self.forms[0] else None
        if words and isinstance(subject, OptionArg) and not words[0].lstrip("+-").isdecimal():
            subject.read(words[0])


def _without_aliases(form: Form) -> Form:
    return tuple(
        part._replace(aliases=()) if isinstance(part, OptionArg) else part for part in form
    )


def _names_one_twice(form: Form, args: Arguments) -> bool:
    """Two words of one alias, such as "Fel Soontir", must not count as two reports."""
    named = [args[part.key] for part in form if isinstance(part, OptionArg) and part.aliases]
    return len(set(named)) < len(named)


def _fill(
    form: Form, words: Sequence[str], objections: list[Refused]
) -> Iterator[dict[str, int | str]]:
    """Every way to share `words` out among the parts of `form`, longest names first."""
    if not form:
        if not words:
            yield {}
        return
    part, rest = form[0], form[1:]
    if isinstance(part, str):
        if words and fold(words[0]) == part:
            yield from _fill(rest, words[1:], objections)
        yield from _fill(rest, words, objections)
        return
    longest = len(words) if isinstance(part, TextArg) else 1
    if isinstance(part, OptionArg):
        longest = part.most_words
        if not words and part.default is not None:
            yield from ({part.key: part.default, **more} for more in _fill(rest, [], objections))
    for length in range(min(longest, len(words)), 0, -1):
        try:
            value = part.read(" ".join(words[:length]))
        except Refused as objection:
            objections.append(objection)
            continue
        yield from ({part.key: value, **more} for more in _fill(rest, words[length:], objections))
