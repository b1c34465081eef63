"""Reads a typed line as keys from a list, such as the options of a prompt."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.engine.errors import Refused, Unreadable
from companion.engine.text import fold, match_option

_LONGEST_PHRASE = 3


class NoSuchKey(Unreadable):
    """A typed word that is none of the keys."""

    def __init__(self, word: str) -> None:
        super().__init__(word)
        self.word = word


def words_of(text: str, keys: Sequence[str]) -> list[str]:
    """The words of a line. Keys of one character need no space between them."""
    letters = {fold(key) for key in keys if len(key) == 1}
    words = re.findall(r"[^\s,+]+", text)
    return [part for word in words for part in (word if set(fold(word)) <= letters else [word])]


class KeyReader(NamedTuple):
    """Reads a typed line as keys, allowing shortcuts and the starts of keys."""

    keys: Sequence[str]
    shortcuts: Mapping[str, str] = {}
    names: Sequence[str] = ()
    """Words that are not to be read as keys when they are spelled exactly so."""

    def read(self, text: str) -> tuple[str, ...]:
        words, found = words_of(text, self.keys), list[str]()
        while words:
            length, keys = self._phrase(words) or (1, self._word(words[0]))
            found += keys
            words = words[length:]
        return tuple(found)

    def _phrase(self, words: Sequence[str]) -> tuple[int, list[str]] | None:
        """A key with hyphens may be typed with spaces."""
        for length in range(min(_LONGEST_PHRASE, len(words)), 1, -1):
            with suppress(Refused):
                return length, [self._key(" ".join(words[:length]))]
        return None

    def _word(self, word: str) -> list[str]:
        if word not in self.names:
            with suppress(Unreadable):
                return [self._key(word)]
            if all(letter in self.shortcuts for letter in fold(word)):
                return [self.shortcuts[letter] for letter in fold(word)]
        raise NoSuchKey(word)

    def _key(self, typed: str) -> str:
        return self.shortcuts.get(fold(typed)) or match_option(typed, self.keys)
