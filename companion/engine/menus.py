"""The prompts that are answered with keys from a list."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import cast

from companion.engine.errors import Doubtful, Illegal, Refused, Unreadable
from companion.engine.moves import Value
from companion.engine.prompts import Chance, Prompt
from companion.engine.text import counted, fold, listed, match_option, quoted

_TRIES = 20


def _keys_in(text: str, options: Sequence[str]) -> list[str]:
    """The words of a line. Keys of one character need no space between them."""
    letters = {fold(option) for option in options if len(option) == 1}
    words = re.findall(r"[^\s,+]+", text)
    return [key for word in words for key in (word if set(fold(word)) <= letters else [word])]


def _read_keys(text: str, options: Sequence[str], shortcuts: Mapping[str, str]) -> tuple[str, ...]:
    words, keys = _keys_in(text, options)[::-1], []
    while words:
        word = words.pop()
        with suppress(Refused):  # A key with a hyphen may be typed with a space.
            if words:
                keys.append(match_option(f"{word} {words[-1]}", options))
                words.pop()
                continue
        keys.append(shortcuts.get(fold(word)) or match_option(word, options))
    return tuple(keys)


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
        return _read_keys(text, self.bag, {})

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

    def has_key(self, word: str) -> bool:
        starts = (fold(key).split("-")[0] for key in self.options + self.doubtful)
        return len(word) > 1 and fold(word) in starts

    def parts(self, text: str) -> list[str]:
        """A plus sign holds the keys of one answer together."""
        words = re.sub(r"\s*\+\s*", "+", text).replace(",", " ").split()
        keys = self.options + self.doubtful
        return [
            part for word in words for part in ([word] if "+" in word else _keys_in(word, keys))
        ]

    def keypad_line(self, digits: str) -> str:
        keys = self._keypad()
        if keys is None or (self.meant_by_a_throw and set(digits) <= set("123456")):
            return " ".join(digits)
        if not set(digits) <= keys.keys():
            raise Illegal(f"There is no choice {digits}: key in {self.keypad_help()}.")
        return " ".join(keys[digit] for digit in digits)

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
            raise Doubtful(f"{self.doubt} {self.spell(keys)}")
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
    shortcuts: Mapping[str, str] = field(default_factory=dict)
    """Letters that stand for the usual keys, though others start with them too."""
    together: Callable[[tuple[str, ...]], object] = field(default=lambda keys: None, compare=False)
    """Refuses keys that cannot go together."""

    def read(self, text: str) -> Value:
        if text.casefold() == "none":
            return ()
        try:
            return _read_keys(text, self.options + self.doubtful, self.shortcuts)
        except Unreadable:
            keys = listed((*dict.fromkeys(self.options), *["none"] * (not self.min)), "or")
            raise Unreadable(f"{quoted(text)} does not fit {self.who}: use {keys}.") from None

    def check(self, value: Value) -> None:
        if _taken_from(value, self.options + self.doubtful, self.min, self.max):
            self.together(cast(tuple[str, ...], value))
        self._check_keys(value, self.min, self.max)

    def sample(self, chance: Chance) -> Value:
        for _ in range(_TRIES):
            keys = _draw(self.options, self.min + chance(self.max - self.min + 1), chance)
            with suppress(Refused):
                self.together(keys)
                return keys
        return self.options[: self.min]

    def limits(self) -> dict[str, object]:
        return {"options": list(self.options), "min": self.min, "max": self.max}

    def how_to_answer(self) -> str:
        amount = str(self.max) if self.min == self.max else f"{self.min} to {self.max}"
        return f"{amount} of {' '.join(self.options)}" + ("" if self.min else ", or none")
