"""Second names that an option answers to, such as the pilot's name for a ship called Red 1."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.engine.errors import Ambiguous
from companion.engine.text import listed, quoted, squashed

_SHORTEST_PART = 3
"""In a phrase, a shorter word counts only whole. "Luke s" may be Luke and then Silver."""


class Alias(NamedTuple):
    """A second name for an option. It counts only where a line cannot be read without it."""

    option: str
    name: str
    label: str
    """How to show the option, such as "Soontir Fel (Red 1)"."""
    lead: str = ""
    """A word that has to be typed before the name, as in "lock Soontir"."""

    @property
    def word_count(self) -> int:
        return len(_words(f"{self.lead} {self.name}"))


def match_alias(typed: str, aliases: Sequence[Alias]) -> str | None:
    """The option whose alias `typed` is a part of, if any. Raises `Ambiguous` for several."""
    fitting = fitting_aliases(typed, aliases)
    if len(fitting) > 1:
        raise Ambiguous(
            f"Which one? {quoted(typed)} could be {listed((one.label for one in fitting), 'or')}.",
            "several_options",
            expected=listed((one.option for one in fitting), "or"),
        )
    return fitting[0].option if fitting else None


def fitting_aliases(typed: str, aliases: Sequence[Alias]) -> list[Alias]:
    """Those that fit best: by the whole name, or else by whole words, or else by their starts."""
    scores = [_score(typed, alias.lead, alias.name) for alias in aliases]
    best = max(scores, default=0)
    return [alias for alias, score in zip(aliases, scores, strict=True) if score == best > 0]


@lru_cache(maxsize=1024)  # A command tries the same words in each of its forms.
def _score(typed: str, lead: str, name: str) -> int:
    words, own = _words(typed), _words(name)
    if lead:
        if not (words and lead.startswith(words[0])):
            return 0
        words = words[1:]
    joined = "".join(words)
    # A number is a range or an amount, even beside a pilot called Scimitar 1.
    if not joined or joined.isdecimal() or not all(map(squashed, typed.split())):
        return 0
    if joined == "".join(own):
        return 3
    if _are_among(words, own, shortest_part=len(name) + 1):
        return 2
    if len(typed.split()) > (2 if lead else 1):
        return 1 if _are_among(words, own, _SHORTEST_PART) else 0
    return 1 if any("".join(own[start:]).startswith(joined) for start in range(len(own))) else 0


def _are_among(words: list[str], own: list[str], shortest_part: int) -> bool:
    """Whether each word is one of `own`, or a long enough start of one, in the same order."""
    rest = iter(own)
    return all(
        any(one == word or (len(word) >= shortest_part and one.startswith(word)) for one in rest)
        for word in words
    )


def _words(text: str) -> list[str]:
    return list(filter(None, map(squashed, re.split(r"[\s-]+", text))))
