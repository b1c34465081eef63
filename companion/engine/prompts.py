"""What a game can ask for. Each kind of prompt reads, checks and describes its own answers."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from companion.engine.errors import Illegal, Unreadable
from companion.engine.moves import Answer, Value
from companion.engine.text import counted, listed, match_option, quoted, whole_number

# Gives a number from 0 up to, but without, its argument. The caller owns the randomness.
Chance = Callable[[int], int]


@dataclass(frozen=True, kw_only=True)
class Prompt(ABC):
    kind: ClassVar[str]
    by_chance: ClassVar[bool] = False
    """Whether `roll` answers it."""

    who: str
    topic: str
    """Names the question ("turn 4"), so that a correction can tell which answers still fit."""
    text: str
    short: str
    default: str | None = None
    bot: bool = False
    """The software may roll it unasked."""
    secret: bool = False
    """Only `who` may see the answer."""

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


def _read_keys(text: str, options: Sequence[str]) -> tuple[str, ...]:
    return tuple(match_option(word, options) for word in text.replace(",", " ").split())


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
class Choice(Prompt):
    kind = "choice"

    options: tuple[str, ...]

    def read(self, text: str) -> Value:
        return match_option(text, self.options)

    def check(self, value: Value) -> None:
        if value not in self.options:
            raise self._misfit(value)

    def sample(self, chance: Chance) -> Value:
        return self.options[chance(len(self.options))]

    def limits(self) -> dict[str, object]:
        return {"options": list(self.options)}

    def how_to_answer(self) -> str:
        return listed(self.options, "or")


@dataclass(frozen=True, kw_only=True)
class Pick(Prompt):
    kind = "pick"

    options: tuple[str, ...]
    min: int
    max: int

    def read(self, text: str) -> Value:
        return () if text.casefold() == "none" else _read_keys(text, self.options)

    def check(self, value: Value) -> None:
        if not _taken_from(value, self.options, self.min, self.max):
            raise self._misfit(value)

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
class Title(Prompt):
    kind = "text"
    longest: ClassVar[int] = 60

    def read(self, text: str) -> Value:
        return text

    def check(self, value: Value) -> None:
        if not (isinstance(value, str) and 0 < len(value) <= self.longest):
            raise self._misfit(value)

    def sample(self, chance: Chance) -> Value:
        return self.default or f"Untitled {1 + chance(999)}"

    def limits(self) -> dict[str, object]:
        return {}

    def how_to_answer(self) -> str:
        return f"a title of up to {self.longest} characters"
