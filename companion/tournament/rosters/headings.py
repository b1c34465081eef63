"""What the heading of a column says about it."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from companion.tournament.rosters import vocabulary as words
from companion.tournament.rosters.cells import is_data, words_of
from companion.tournament.rosters.choices import Row

Holds = Literal[
    "name",
    "first",
    "last",
    "number",
    "group",
    "looser group",
    "car",
    "other",
    "some name",
    "unknown",
]
"""With "some name" it is not clear whose name it is. "other" is certainly no racer's name."""
NAME_PARTS: tuple[Holds, ...] = ("name", "first", "last")
MOST_HEADINGS = 200
"""Columns further to the right are not read."""
_ANY_NAME = words.NAME | words.FIRST_NAME | words.LAST_NAME
_RUN_TOGETHER = re.compile(r"(?<=[a-z]{3})(?=(?:first|last|full)?(?:name|number|no)$)")
"""Where "carnumber" and "childsname" part."""


class Heading(NamedTuple):
    """What a column holds, going by its heading alone."""

    holds: Holds
    is_the_racers: bool = False
    """It says whose name it is, as "Scout Name" does, and "Name" or "Pilot" does not."""
    is_weak: bool = False
    """It is a word such as "Kid" or "Driver", which could also stand in a racer's row."""


@lru_cache(maxsize=1024)
def read_heading(text: str) -> Heading:
    # What is in brackets may be advice, as in "Name (as on the certificate)".
    whole, without = _meaning(text), _meaning(re.sub(r"\(.*\)", "", text[:200]))
    if text.startswith("("):
        return Heading("unknown")
    if whole.holds in NAME_PARTS or without.holds == "unknown":
        return whole
    says_whose = _has(text, words.SOMEBODY_ELSE | words.RACER) and not without.is_the_racers
    return whole if says_whose and without.holds in NAME_PARTS else without


def are_headings(row: Row) -> bool:
    """Whether a row is certainly one of headings. A word such as "Rider" alone is not enough."""
    cells = row.filled[:MOST_HEADINGS]
    if has_a_name_heading(row):
        return True
    if any(map(is_data, cells)):
        return False
    known = sum(read_heading(cell).holds != "unknown" for cell in cells)
    # A racer's row can have "Kid" and "Den 2", so these alone are not enough.
    clear = sum(map(_is_only_a_heading, cells))
    has_names = any(map(could_head_names, cells))
    return 2 * known > len(cells) > 1 and (clear > 1 or (clear == 1 and has_names))


def has_a_name_heading(row: Row) -> bool:
    """Whether a cell says in so many words that names stand under it."""
    headings = map(read_heading, row.filled[:MOST_HEADINGS])
    return any(one.holds in NAME_PARTS and not one.is_weak for one in headings)


def could_head_names(cell: str) -> bool:
    """True for "Driver", but not for "Driver 1"."""
    return read_heading(cell).holds in NAME_PARTS and not re.search(r"\d", cell)


def _is_only_a_heading(cell: str) -> bool:
    heading, own = read_heading(cell), set(words_of(cell))
    if heading.holds == "unknown" or any(word.isdecimal() for word in own):
        return False
    if heading.holds in ("other", "some name"):
        known = words.SOMETHING_ELSE | words.SOMEBODY_ELSE | words.FILLER | words.NUMBER | {"e"}
        return own <= known or bool(own & _ANY_NAME)
    return not own <= words.ALSO_A_FIRST_NAME | words.USUAL_GROUP | {"no"}


def _has(text: str, vocabulary: frozenset[str]) -> bool:
    return not vocabulary.isdisjoint(words_of(text))


def _meaning(text: str) -> Heading:
    every = [part for word in words_of(text) for part in _parts(word)]
    own = {word for word in every if word not in words.FILLER and not word.isdecimal()}
    if "#" in text or (own & words.CAR and "id" in own):
        own = own - {"id"} | {"number"}
    if own & (words.FIRST_NAME | words.LAST_NAME):
        own.discard("preferred")
    names, racer = own & _ANY_NAME, own & words.RACER
    if not own:
        return Heading("unknown")
    if own & words.ANOTHER_CHILD and not own & (words.SOMETHING_ELSE | words.SOMEBODY_ELSE):
        return Heading("some name", is_the_racers="who" not in own)
    is_plain = own <= _ANY_NAME | words.RACER or "#" in text
    if not is_plain and _speaks_of_the_racer(every):
        return Heading("some name", is_the_racers=bool(names))
    if own & words.SOMEBODY_ELSE or (own & words.SPARE_NAME and names):
        return Heading("other")
    if own <= words.CAR | words.NAME | words.RACER and own & words.CAR:
        return Heading("car")
    if own <= _ANY_NAME | words.RACER:
        if "your" in every and not racer:  # Often a parent fills the form in.
            return Heading("some name")
        first, last = bool(own & words.FIRST_NAME), bool(own & words.LAST_NAME)
        part: Holds = "name" if first == last else "first" if first else "last"
        is_short = len(every) == 1 and own <= words.ALSO_A_FIRST_NAME | {"first", "last", "family"}
        return Heading(part, bool(names and racer), is_weak=is_short or not names)
    if own & words.NUMBER and own <= words.NUMBER | words.CAR | words.RACER | words.BEFORE_A_NUMBER:
        return Heading("other" if "of" in every and racer else "number")
    beside_a_group = words.NAME | words.NUMBER | words.RACER | {"age"}
    if own <= words.GROUP | beside_a_group and own & words.GROUP:
        return Heading("group")
    if own <= words.LOOSER_GROUP | words.GROUP | beside_a_group and own & words.LOOSER_GROUP:
        return Heading("looser group")
    if own & words.NAME and not own <= words.SOMETHING_ELSE | words.NAME | words.RACER:
        return Heading("some name", bool(racer))
    return Heading("other" if own & words.SOMETHING_ELSE else "unknown")


def _speaks_of_the_racer(every: list[str]) -> bool:
    """True for "Team member" and "Child's name and age", but not for "Child's school"."""
    own = [word for word in every if word not in words.FILLER]
    if not own or (
        "of" in every and own[0] in words.CAR | words.NUMBER | words.GROUP | words.SOMEBODY_ELSE
    ):
        return False
    pairs = pairwise(own)
    is_named = any(one in words.RACER and other in _ANY_NAME for one, other in pairs)
    return is_named or (own[-1] in words.RACER and own[0] not in words.GROUP - {"team", "club"})


def _parts(word: str) -> list[str]:
    if word in _ANY_NAME | words.NUMBER | words.SOMETHING_ELSE:
        return [word]
    parts = _RUN_TOGETHER.split(word, maxsplit=1)
    starts = words.RACER | words.CAR | words.BEFORE_A_NUMBER | words.GROUP | words.SOMEBODY_ELSE
    return parts if parts[0] in starts else [word]
