"""Reads a typed line as keys from a list, such as the options of a prompt."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.engine.aliases import Alias, match_alias
from companion.engine.errors import Ambiguous, Refused, Unreadable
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
    aliases: Sequence[Alias] = ()

    def read(self, text: str) -> tuple[str, ...]:
        if (
            self.aliases
        ):  # They come last, so that they never change what a line means without them.
            with suppress(Refused):
                return self._replace(aliases=()).read(text)
        words, found = words_of(text, self.keys), list[str]()
        while words:
            length, keys = self._phrase(words) or (1, self._word(words[0]))
            found += keys
            words = words[length:]
        return tuple(found)

    def _phrase(self, words: Sequence[str]) -> tuple[int, list[str]] | None:
        """A key with hyphens may be typed with spaces."""
        longest = max((_LONGEST_PHRASE, *(alias.word_count for alias in self.aliases)))
        for length in range(min(longest, len(words)), 1, -1):
            phrase = " ".join(words[:length])
            try:
                if length <= _LONGEST_PHRASE:
                    return length, [self._key(phrase)]
            except Ambiguous:
                continue
            except Unreadable:
                pass
            if key := match_alias(phrase, self.aliases):
                return length, [key]
        return None

    def _word(self, word: str) -> list[str]:
        if word not in self.names:
            with suppress(Unreadable):
                return [self._key(word)]
            if all(letter in self.shortcuts for letter in fold(word)):
                return [self.shortcuts[letter] for letter in fold(word)]
            if key := match_alias(word, self.aliases):
                return [key]
        raise NoSuchKey(word)

    def _key(self, typed: str) -> str:
        return self.shortcuts.get(fold(typed)) or match_option(typed, self.keys)
