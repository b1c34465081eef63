"""The prompts that are answered with keys from a list."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import cast

from companion.engine.aliases import match_alias
from companion.engine.errors import Doubtful, Refused, Unreadable
from companion.engine.keys import KeyReader, NoSuchKey, words_of
from companion.engine.moves import Value
from companion.engine.prompts import AnswerKeys, Prompt, RandomSource
from companion.engine.text import counted, fold, listed, match_option

_TRIES = 20


def _draw(items: Sequence[str], count: int, chance: RandomSource) -> tuple[str, ...]:
    left = list(items)
    return tuple(left.pop(chance(len(left))) for _ in range(count))


def _taken_from(value: Value, items: Sequence[str], least: int, most: int) -> bool:
    return (
        isinstance(value, tuple)
        and least <= len(value) <= most
        and Counter[object](value) <= Counter[object](items)
    )


@dataclass(kw_only=True)
class Draw(Prompt):
    """A draw of `count` tokens from a bag. Its value is the tuple of tokens."""

    kind = "draw"
    by_chance = True

    bag: tuple[str, ...]
    count: int

    def read(self, text: str) -> Value:
        try:
            return KeyReader(self.bag).read(text)
        except NoSuchKey as unknown:
            raise self._unknown(unknown.word) from None

    def check(self, value: Value) -> None:
        if not _taken_from(value, self.bag, self.count, self.count):
            raise self._does_not_fit(value)

    def sample(self, chance: RandomSource) -> Value:
        return _draw(self.bag, self.count, chance)

    def limits(self) -> dict[str, object]:
        return {"bag": list(self.bag), "count": self.count}

    def answer_keys(self) -> AnswerKeys:
        return AnswerKeys(self.bag, self.count, self.count)

    def value_of(self, keys: Sequence[str]) -> Value:
        self._refuse_other_keys(keys, self.bag)
        return tuple(keys)

    def how_to_answer(self) -> str:
        return f"the {counted(self.count, 'token')} drawn from {' '.join(map(str, self.bag))}"


@dataclass(kw_only=True)
class Menu(Prompt):
    """A prompt that is answered from a list of options."""

    options: tuple[str, ...]
    doubtful: tuple[str, ...] = ()
    """Keys that are not offered, but are accepted if the players insist."""
    doubt: str = ""
    """The start of the sentence that questions a doubtful key. The keys are added to it."""
    how: str = ""
    """How to answer, where a list of the options would not say it well."""

    def has_key(self, word: str) -> bool:
        return len(word) > 1 and fold(word) in (fold(key).split("-")[0] for key in self.options)

    def parts(self, text: str) -> list[str]:
        """A plus sign holds the keys of one answer together."""
        words = re.sub(r"\s*\+\s*", "+", text).replace(",", " ").split()
        keys = self.options + self.doubtful
        return [
            part for word in words for part in ([word] if "+" in word else words_of(word, keys))
        ]

    def __post_init__(self) -> None:
        self.options = tuple(self.options)
        super().__post_init__()

    def _usual_text(self) -> str:
        return f"{self.who}, choose {self.how_to_answer()}"

    def _check_keys(self, keys: Value, least: int, most: int) -> None:
        if _taken_from(keys, self.options, least, most):
            return
        if _taken_from(keys, self.options + self.doubtful, least, most):
            raise Doubtful(f"{self.doubt} {self.spell(keys)}")
        raise self._does_not_fit(keys)


@dataclass(kw_only=True)
class Choice(Menu):
    """A choice of one of the options. Its value is that option."""

    kind = "choice"

    def read(self, text: str) -> Value:
        try:
            return match_option(text, self.options + self.doubtful)
        except Unreadable:
            if option := match_alias(text, self.aliases):
                return option
            raise self._unknown(text) from None

    def check(self, value: Value) -> None:
        if not isinstance(value, str):
            raise self._does_not_fit(value)
        self._check_keys((value,), 1, 1)

    def sample(self, chance: RandomSource) -> Value:
        return self.options[chance(len(self.options))]

    def limits(self) -> dict[str, object]:
        return {"options": list(self.options)}

    def answer_keys(self) -> AnswerKeys:
        return AnswerKeys(self.options)

    def value_of(self, keys: Sequence[str]) -> Value:
        self._refuse_other_keys(keys, self.options + self.doubtful)
        self._refuse_wrong_count(keys)
        return keys[0]

    def how_to_answer(self) -> str:
        return self.how or listed(self.options, "or")


@dataclass(kw_only=True)
class Pick(Menu):
    """A choice of `min` to `max` of the options. Its value is the tuple of those chosen."""

    kind = "pick"

    min: int
    max: int
    shortcuts: Mapping[str, str] = field(default_factory=dict)
    """Other words or single letters that may be typed, and the key that each stands for."""
    names: tuple[str, ...] = ()
    """Words that are not keys when they are spelled exactly so: Red is a ship, and red a colour."""
    is_offer: bool = False
    """The prompt is a yes-or-no question, and "yes" takes the default."""
    together: Callable[[tuple[str, ...]], object] = field(default=lambda keys: None, compare=False)
    """Raises `Refused` for keys that cannot go together."""

    def has_key(self, word: str) -> bool:
        return word not in self.names and super().has_key(word)

    def read(self, text: str) -> Value:
        if fold(text) in ("none", "no"):
            return ()
        if fold(text) in ("yes", "y") and self.is_offer and self.default and self.default != "none":
            return self.read(self.default)
        try:
            keys = self.options + self.doubtful
            return KeyReader(keys, self.shortcuts, self.names, self.aliases).read(text)
        except NoSuchKey as unknown:
            raise self._unknown(unknown.word) from None

    def check(self, value: Value) -> None:
        if _taken_from(value, self.options + self.doubtful, self.min, self.max):
            self.together(cast(tuple[str, ...], value))
        self._check_keys(value, self.min, self.max)

    def sample(self, chance: RandomSource) -> Value:
        for _ in range(_TRIES):
            keys = _draw(self.options, self.min + chance(self.max - self.min + 1), chance)
            with suppress(Refused):
                self.together(keys)
                return keys
        return self.options[: self.min]

    def limits(self) -> dict[str, object]:
        return {"options": list(self.options), "min": self.min, "max": self.max}

    def answer_keys(self) -> AnswerKeys:
        return AnswerKeys(self.options, self.min, self.max)

    def value_of(self, keys: Sequence[str]) -> Value:
        self._refuse_other_keys(keys, self.options + self.doubtful)
        return tuple(keys)

    def how_to_answer(self) -> str:
        amount = str(self.max) if self.min == self.max else f"{self.min} to {self.max}"
        or_none = "" if self.min else ", or none"
        return self.how or f"{amount} of {' '.join(map(str, self.options))}{or_none}"
