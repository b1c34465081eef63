"""What a game can ask for. Each kind of prompt reads, checks and describes its own answers."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from companion.engine.errors import Ambiguous, Doubtful, Illegal, Unreadable
from companion.engine.moves import Answer, Value
from companion.engine.text import counted, fold, listed, match_option, quoted, visible, whole_number

# Gives a number from 0 up to, but without, its argument. The caller owns the randomness.
Chance = Callable[[int], int]


@dataclass(frozen=True, kw_only=True)
class Prompt(ABC):
    kind: ClassVar[str]
    by_chance: ClassVar[bool] = False
    """Whether `roll` answers it."""
    takes_any_words: ClassVar[bool] = False

    who: str
    topic: str
    """Names the question ("turn 4"), so that a correction can tell which answers still fit."""
    text: str
    short: str
    default: str | None = None
    bot: bool = False
    """The software may roll it unasked, unless the table throws real dice for bots."""
    automatic: bool = False
    """The software always rolls it."""
    secret: bool = False
    """Only `who` may see the answer."""
    private: str = ""
    """What only `who` may see before answering. It is shown when asked for."""
    meant_by_a_throw: str | None = None
    """The answer that goes without saying if the dice that it would ask for are simply thrown."""
    leads_on: bool = False
    """The next prompt belongs with this one, so one typed line may answer both."""

    @abstractmethod
    def read(self, text: str) -> Value:
        """The value that a typed line stands for. It still has to pass `check`."""

    @abstractmethod
    def check(self, value: Value) -> None:
        """Refuse a value that does not answer this prompt."""

    @abstractmethod
    def sample(self, chance: Chance) -> Value:
        """A legal value, drawn with `chance`."""

    @abstractmethod
    def limits(self) -> dict[str, object]:
        """The fields that this kind adds to a described prompt."""

    @abstractmethod
    def how_to_answer(self) -> str: ...

    def parts(self, text: str) -> list[str]:
        """A line cut wherever one answer may end and the next begin."""
        return _keys_in(text)

    def read_keypad(self, digits: str) -> Value:
        """The value that a keypad's digits stand for."""
        return self.read(" ".join(digits))

    def keypad_help(self) -> str:
        return "the digits, then #"

    def answer(self, value: Value) -> Answer:
        return Answer(self.who, self.topic, value)

    def asks_the_same(self, other: "Prompt") -> bool:
        return (self.kind, self.who, self.topic) == (other.kind, other.who, other.topic)

    def spell(self, value: Value) -> str:
        """A value as it would be typed."""
        if isinstance(value, tuple):
            return " ".join(map(str, value)) or "none"
        return str(value)

    def describe(self) -> dict[str, object]:
        default = {} if self.default is None else {"default": self.default}
        return {"who": self.who, "kind": self.kind, **self.limits(), "text": self.text, **default}

    def _misfit(self, value: Value) -> Illegal:
        return Illegal(f"{quoted(self.spell(value))} does not fit: type {self.how_to_answer()}.")


def _keys_in(text: str, options: Sequence[str] = ()) -> list[str]:
    """The words of a line. Keys of one character need no space between them."""
    letters = {fold(option) for option in options if len(option) == 1}
    words = re.findall(r"[^\s,+]+", text)
    return [key for word in words for key in (word if set(fold(word)) <= letters else [word])]


def _read_keys(text: str, options: Sequence[str]) -> tuple[str, ...]:
    return tuple(match_option(word, options) for word in _keys_in(text, options))


def _draw(items: Sequence[str], count: int, chance: Chance) -> tuple[str, ...]:
    left = list(items)
    return tuple(left.pop(chance(len(left))) for _ in range(count))


def _taken_from(value: Value, items: Sequence[str], least: int, most: int) -> bool:
    return (
        isinstance(value, tuple)
        and least <= len(value) <= most
        and Counter[object](value) <= Counter[object](items)
    )


@dataclass(frozen=True, kw_only=True)
class Draw(Prompt):
    kind = "draw"
    by_chance = True

    bag: tuple[str, ...]
    count: int

    def read(self, text: str) -> Value:
        return _read_keys(text, self.bag)

    def check(self, value: Value) -> None:
        if not _taken_from(value, self.bag, self.count, self.count):
            raise self._misfit(value)

    def sample(self, chance: Chance) -> Value:
        return _draw(self.bag, self.count, chance)

    def limits(self) -> dict[str, object]:
        return {"bag": list(self.bag), "count": self.count}

    def how_to_answer(self) -> str:
        return f"the {counted(self.count, 'token')} drawn from {' '.join(self.bag)}"


@dataclass(frozen=True, kw_only=True)
class _Menu(Prompt):
    options: tuple[str, ...]
    doubtful: tuple[str, ...] = ()
    """More keys, which the table has to insist on."""
    doubt: str = ""

    def parts(self, text: str) -> list[str]:
        return _keys_in(text, self.options + self.doubtful)

    def read_keypad(self, digits: str) -> Value:
        keys = self._keypad()
        if keys is None:
            return self.read(" ".join(digits))
        if not set(digits) <= keys.keys():
            raise Illegal(f"There is no choice {digits}: key in {self.keypad_help()}.")
        return self.read(" ".join(keys[digit] for digit in digits))

    def keypad_help(self) -> str:
        keys = self._keypad()
        if keys is None:
            return f"{self.how_to_answer()}, then #"
        return f"{listed((f'{digit} for {key}' for digit, key in keys.items()), 'or')}, then #"

    def _keypad(self) -> dict[str, str] | None:
        """Options by digit, unless they are digits. A stray throw must not make a choice."""
        if all(key.isdecimal() for key in self.options):
            return None
        digits = "789" if len(self.options) <= 3 else "123456789"
        return dict(zip(digits, self.options, strict=False))

    def _check_keys(self, keys: Value, least: int, most: int) -> None:
        if _taken_from(keys, self.options, least, most):
            return
        if _taken_from(keys, self.options + self.doubtful, least, most):
            raise Doubtful(f"{self.doubt} {self.spell(keys)}: type insist if it really is so.")
        raise self._misfit(keys)


@dataclass(frozen=True, kw_only=True)
class Choice(_Menu):
    kind = "choice"

    def read(self, text: str) -> Value:
        try:
            return match_option(text, self.options + self.doubtful)
        except Unreadable:
            raise Unreadable(
                f"There is no {quoted(text)} here: type {self.how_to_answer()}."
            ) from None

    def check(self, value: Value) -> None:
        if not isinstance(value, str):
            raise self._misfit(value)
        self._check_keys((value,), 1, 1)

    def sample(self, chance: Chance) -> Value:
        return self.options[chance(len(self.options))]

    def limits(self) -> dict[str, object]:
        return {"options": list(self.options)}

    def how_to_answer(self) -> str:
        return listed(self.options, "or")


@dataclass(frozen=True, kw_only=True)
class Pick(_Menu):
    kind = "pick"

    min: int
    max: int

    def read(self, text: str) -> Value:
        return () if text.casefold() == "none" else _read_keys(text, self.options + self.doubtful)

    def check(self, value: Value) -> None:
        self._check_keys(value, self.min, self.max)

    def sample(self, chance: Chance) -> Value:
        return _draw(self.options, self.min + chance(self.max - self.min + 1), chance)

    def limits(self) -> dict[str, object]:
        return {"options": list(self.options), "min": self.min, "max": self.max}

    def how_to_answer(self) -> str:
        amount = str(self.max) if self.min == self.max else f"{self.min} to {self.max}"
        return f"{amount} of {' '.join(self.options)}" + ("" if self.min else ", or none")


@dataclass(frozen=True, kw_only=True)
class Number(Prompt):
    kind = "number"

    min: int
    max: int

    def read(self, text: str) -> Value:
        number = whole_number(text)
        if number is None:
            raise Unreadable(f"{quoted(text)} is not a number: type {self.how_to_answer()}.")
        return number

    def read_keypad(self, digits: str) -> Value:
        return self.read(digits)

    def keypad_help(self) -> str:
        return f"{self.how_to_answer()}, then #"

    def check(self, value: Value) -> None:
        if not (isinstance(value, int) and self.min <= value <= self.max):
            raise self._misfit(value)

    def sample(self, chance: Chance) -> Value:
        return self.min + chance(self.max - self.min + 1)

    def limits(self) -> dict[str, object]:
        return {"min": self.min, "max": self.max}

    def how_to_answer(self) -> str:
        return f"a number from {self.min} to {self.max}"


@dataclass(frozen=True, kw_only=True)
class Reading(Number):
    """The number that a game's own die shows."""

    by_chance = True

    faces: tuple[int, ...]

    def sample(self, chance: Chance) -> Value:
        return self.faces[chance(len(self.faces))]


@dataclass(frozen=True, kw_only=True)
class Title(Prompt):
    kind = "text"
    takes_any_words = True
    longest: ClassVar[int] = 60

    def read(self, text: str) -> Value:
        # Somebody who has not looked up goes on throwing, and means neither as a title.
        if re.fullmatch(r"[1-6]([ ,+]*[1-6]){0,2}", fold(text)):
            raise Ambiguous(
                f"{quoted(text)} looks like a throw: first type {self.how_to_answer()}."
            )
        return self.default if self.default and fold(text) == "roll" else text

    def read_keypad(self, digits: str) -> Value:
        raise Illegal(f"The keypad cannot spell: press {self.keypad_help()}.")

    def keypad_help(self) -> str:
        return "# alone for the title on offer"

    def check(self, value: Value) -> None:
        if not (isinstance(value, str) and visible(value) and len(value) <= self.longest):
            raise self._misfit(value)

    def sample(self, chance: Chance) -> Value:
        return self.default or f"Untitled {1 + chance(999)}"

    def limits(self) -> dict[str, object]:
        return {}

    def how_to_answer(self) -> str:
        return f"a title of up to {self.longest} characters"
