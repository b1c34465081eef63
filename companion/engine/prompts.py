"""What a game can ask for. Each kind of prompt reads, checks and describes its own answers."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from companion.engine.aliases import Alias
from companion.engine.errors import Ambiguous, Illegal, Unreadable
from companion.engine.moves import Answer, Value
from companion.engine.text import fold, quoted, shortened, visible, whole_number

# Gives a number from 0 up to, but without, its argument. The caller owns the randomness.
RandomSource = Callable[[int], int]


def random_source(draw: Callable[[], float]) -> RandomSource:
    """From a generator's `random`, the one method that gives the same numbers in later Pythons."""
    return lambda limit: int(draw() * limit)


class AnswerKeys(NamedTuple):
    """The parts that an answer is made of: `least` to `most` of `keys`, one after another."""

    keys: tuple[str, ...]
    least: int = 1
    most: int = 1
    repeats: bool = False
    """The same key may be chosen any number of times."""


# Nothing changes a prompt. Like an event, it is left unfrozen so that the program starts sooner.
@dataclass(kw_only=True)
class Prompt(ABC):
    """Something that a game asks one player for: a throw, a choice, a number or a title.

    A game makes one of the subclasses. Besides that subclass's own fields, only `who` is required.
    """

    # Set by each subclass, not by games.
    kind: ClassVar[str]
    """Its name in JSON."""
    by_chance: ClassVar[bool] = False
    """Chance decides the answer, so the computer can roll it."""
    takes_any_words: ClassVar[bool] = False
    """Any text may be the answer, even a player's name."""

    # Required.
    who: str
    """The player or piece that is asked."""

    # Optional: the question.
    topic: str = ""
    """Names the question ("turn 4"), so that a correction can tell which answers still fit.

    Without one, a correction keeps the later answers only as far as they fit one after another.
    """
    text: str = ""
    """The question as a sentence. It does not say how to answer, since that depends on where."""
    short: str = ""
    """The question in 16 characters at most, for a small display."""

    # Optional: who answers.
    owner: str = ""
    """The player, where `who` is one of their pieces."""
    bot: bool = False
    """The computer may roll it unasked, unless the players throw real dice for bots."""
    automatic: bool = False
    """The computer always rolls it."""

    # Optional: hidden information.
    secret: bool = False
    """Only `who` may see the answer."""
    private: str = ""
    """What only `who` may see before answering. It is shown when asked for."""

    # Optional: quicker ways to answer.
    typing_tip: str = ""
    """A sentence that follows the question for those who type the answer."""
    default: str | None = None
    """The suggested answer, as it would be typed."""
    implied_answer: str | None = None
    """The answer to assume if the player throws dice instead. The throw answers the next prompt."""
    leads_on: bool = False
    """The next prompt belongs with this one, so one typed line may answer both."""
    aliases: tuple[Alias, ...] = ()
    """Second names for the options of a `Choice` or a `Pick`."""

    def __post_init__(self) -> None:
        self.text = self.text or self._usual_text()
        self.short = self.short or shortened(self.text)

    @property
    def player(self) -> str:
        """Who answers: the owner of the piece that is asked, or else `who`."""
        return self.owner or self.who

    @property
    def text_with_tip(self) -> str:
        return f"{self.text} {self.typing_tip}".rstrip()

    @abstractmethod
    def read(self, text: str) -> Value:
        """The value that a typed line stands for. It still has to pass `check`."""

    @abstractmethod
    def check(self, value: Value) -> None:
        """Refuse a value that does not answer this prompt."""

    @abstractmethod
    def sample(self, chance: RandomSource) -> Value:
        """A legal value, drawn with `chance`."""

    @abstractmethod
    def limits(self) -> dict[str, object]:
        """The fields that this kind adds to a described prompt."""

    @abstractmethod
    def how_to_answer(self) -> str:
        """What is expected, in a phrase such as "a number from 1 to 3"."""

    @abstractmethod
    def answer_keys(self) -> AnswerKeys:
        """The parts that its answer is made of."""

    @abstractmethod
    def value_of(self, keys: Sequence[str]) -> Value:
        """The value that keys chosen from `answer_keys` stand for. It still has to pass `check`.

        Raises `Unreadable` for a key that is not on offer, and `Illegal` for too few or too many
        keys where the value is a single one.
        """

    def has_key(self, word: str) -> bool:
        """Whether a word is one of this prompt's keys, even if it is also a name or a command."""
        return False

    def parts(self, text: str) -> list[str]:
        """A line cut wherever one answer may end and the next begin."""
        return text.split()

    def answer(self, value: Value) -> Answer:
        """The move that answers this prompt with `value`."""
        return Answer(self.who, self.topic, tuple(value) if isinstance(value, list) else value)

    def default_answer(self) -> Answer | None:
        """None if the prompt has no default."""
        return None if self.default is None else self.answer(self.read(self.default))

    def asks_the_same(self, other: "Prompt") -> bool:
        """Whether an answer to `other` can be used again for this prompt, after a correction."""
        return (self.kind, self.who, self.topic) == (other.kind, other.who, other.topic)

    def spell(self, value: Value) -> str:
        """A value as it would be typed."""
        if isinstance(value, tuple):
            return " ".join(map(str, value)) or "none"
        return str(value)

    def describe(self) -> dict[str, object]:
        """The prompt as data, for JSON."""
        default = {} if self.default is None else {"default": self.default}
        text = self.text_with_tip
        return {"who": self.who, "kind": self.kind, **self.limits(), "text": text, **default}

    def _usual_text(self) -> str:
        return f"{self.who}, give {self.how_to_answer()}"

    def _unknown(self, typed: str) -> Unreadable:
        return Unreadable(
            f"There is no {quoted(typed)} here.", "no_such_option", expected=self.how_to_answer()
        )

    def _refuse_other_keys(self, keys: Sequence[str], offered: Sequence[str]) -> None:
        for key in keys:
            if key not in offered:
                raise self._unknown(key)

    def _refuse_wrong_count(self, keys: Sequence[str], most: int = 1) -> None:
        if not 1 <= len(keys) <= most:
            raise Illegal(
                f"That is too {'many' if keys else 'few'} for one answer.",
                "wrong_number_of_keys",
                expected=self.how_to_answer(),
            )

    def _does_not_fit(self, value: Value) -> Illegal:
        return Illegal(
            f"{quoted(self.spell(value))} does not fit {self.who}.",
            "answer_does_not_fit",
            expected=self.how_to_answer(),
        )


@dataclass(kw_only=True)
class Number(Prompt):
    """A whole number from `min` to `max`."""

    kind = "number"

    min: int
    max: int

    def read(self, text: str) -> Value:
        number = whole_number(text)
        if number is None:
            raise Unreadable(
                f"{quoted(text)} is not a number.", "not_a_number", expected=self.how_to_answer()
            )
        return number

    def check(self, value: Value) -> None:
        if not (isinstance(value, int) and self.min <= value <= self.max):
            raise self._does_not_fit(value)

    def sample(self, chance: RandomSource) -> Value:
        return self.min + chance(self.max - self.min + 1)

    def limits(self) -> dict[str, object]:
        return {"min": self.min, "max": self.max}

    def answer_keys(self) -> AnswerKeys:
        if self.max - self.min < 20:
            return AnswerKeys(tuple(map(str, range(self.min, self.max + 1))))
        return AnswerKeys(tuple("0123456789"), 1, len(str(self.max)), repeats=True)

    def value_of(self, keys: Sequence[str]) -> Value:
        offer = self.answer_keys()
        self._refuse_other_keys(keys, offer.keys)
        self._refuse_wrong_count(keys, offer.most)
        return int("".join(keys))

    def how_to_answer(self) -> str:
        return f"a number from {self.min} to {self.max}"


@dataclass(kw_only=True)
class SpecialDie(Number):
    """The number shown by a special die, whose `faces` are not 1 to 6."""

    by_chance = True

    faces: tuple[int, ...]

    def sample(self, chance: RandomSource) -> Value:
        return self.faces[chance(len(self.faces))]


@dataclass(kw_only=True)
class Title(Prompt):
    """A short text of the player's own, such as the name of an idea."""

    kind = "text"
    takes_any_words = True
    longest: ClassVar[int] = 60

    def read(self, text: str) -> Value:
        # A player who missed the question may enter a throw or "roll". Neither is a title.
        if re.fullmatch(r"[1-6]([ ,+]*[1-6]){0,2}", fold(text)):
            raise Ambiguous(
                f"{quoted(text)} looks like a throw.", "answer_first", expected=self.how_to_answer()
            )
        return self.default if self.default and fold(text) == "roll" else text

    def check(self, value: Value) -> None:
        if not (isinstance(value, str) and visible(value) and len(value) <= self.longest):
            raise self._does_not_fit(value)

    def sample(self, chance: RandomSource) -> Value:
        return self.default or f"Untitled {1 + chance(999)}"

    def limits(self) -> dict[str, object]:
        return {}

    def answer_keys(self) -> AnswerKeys:
        return AnswerKeys(())

    def value_of(self, keys: Sequence[str]) -> Value:
        """No keys are on offer, so the one item is the title itself."""
        self._refuse_wrong_count(keys)
        return keys[0]

    def how_to_answer(self) -> str:
        return f"a title of up to {self.longest} characters"
