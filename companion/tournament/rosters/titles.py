"""Telling a title, a total or a note from a racer."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from companion.tournament.rosters import cells, vocabulary
from companion.tournament.rosters.cells import mostly, words_of
from companion.tournament.rosters.choices import Row
from companion.tournament.rosters.headings import could_head_names
from companion.tournament.rosters.vocabulary import ALSO_A_LAST_NAME

Verdict = Literal["racer", "title", "total", "doubtful"]
_SAMPLE = 200


class Place(NamedTuple):
    """Where a row stands in its table."""

    is_alone: bool
    """It has only one cell."""
    is_first: bool
    """Nothing but titles comes before it."""
    is_last: bool
    precedes_headings: bool
    starts_a_block: bool
    """It follows an empty line, in a table that has few of them."""
    stands_apart: bool
    """An empty line follows it, in such a table."""


def is_a_title(text: str) -> bool:
    """Whether it has a word, a year or a mark that a name seldom has."""
    words = words_of(text)
    has_a_year = any(re.fullmatch(r"(19|20)\d\d", word) for word in words)
    # "Den" is also part of a name, as in "van den Berg".
    known = (
        vocabulary.TITLE - {"den", "page"} if cells.looks_like_a_name(text) else vocabulary.TITLE
    )
    is_a_den = len(words) == 2 and words[1] == "den"
    return has_a_year or is_a_den or _is_marked(text) or not known.isdisjoint(words)


def is_a_title_beside_names(row: Row) -> bool:
    """For a row that has nothing where the names are. It may instead be a racer with no name."""
    return len(row.filled) == 1 and (is_a_title(row.shown) or row.shown.isupper())


class Names:
    """What the names in one table are usually like, so that an odd one stands out."""

    def __init__(self, names: Sequence[str], *, have_other_cells: bool) -> None:
        sample = names[:_SAMPLE]
        self._have_other_cells = have_other_cells
        self._are_titles = mostly(is_a_title, sample)
        """As in a list of "Team Red" and "Team Blue"."""
        self._are_capitals = mostly(str.isupper, sample)
        self._are_sentences = mostly(cells.is_a_sentence, sample)
        self._are_data = mostly(cells.is_data, sample)
        self._are_full = len(sample) > 2 and mostly(cells.has_several_words, sample)

    def judge(self, name: str, place: Place) -> Verdict:
        if _is_a_total(name):
            return "total"
        is_outside = place.is_first or place.is_last or place.starts_a_block
        if cells.is_data(name) and not self._are_data:
            is_a_note = place.is_alone and is_outside and not cells.is_number(name)
            return "title" if is_a_note else "doubtful"
        if self._are_data and place.is_first and not cells.is_data(name):
            return "doubtful"
        if not place.is_alone:
            return "racer"
        if _is_marked(name) or (cells.is_a_sentence(name) and not self._are_sentences):
            return "title"
        if is_a_title(name) and not self._are_titles:
            is_a_name_too = cells.looks_like_a_name(name) and words_of(name)[-1] in ALSO_A_LAST_NAME
            is_clear = (is_outside or self._have_other_cells) and not is_a_name_too
            return "title" if is_clear else "doubtful"
        is_loud = name.isupper() and max(map(len, words_of(name))) > 3 and not self._are_capitals
        is_short = self._are_full and not cells.has_several_words(name)
        could_head = place.is_first or place.starts_a_block or place.precedes_headings
        could_head = could_head or self._have_other_cells
        if (is_loud and is_short) or ((is_loud or is_short) and could_head):
            return "doubtful"
        is_odd_start = place.is_first and (place.stands_apart or could_head_names(name))
        return (
            "doubtful"
            if is_odd_start or (place.precedes_headings and place.starts_a_block)
            else "racer"
        )


def _is_a_total(text: str) -> bool:
    words = words_of(text)
    is_known = bool(words) and words[0] in vocabulary.TOTAL
    return is_known and (len(words) == 1 or not cells.looks_like_a_name(text) or is_a_title(text))


def _is_marked(text: str) -> bool:
    return text.endswith(":") or bool(re.fullmatch(r"[-=*_~]{2,}(.*[-=*_~]{2,})?|\[.*\]", text))
