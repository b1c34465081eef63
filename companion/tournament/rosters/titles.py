"""Telling a title, a total or a note from a racer."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from companion.tournament.rosters import cells, vocabulary
from companion.tournament.rosters.cells import mostly, words_of
from companion.tournament.rosters.choices import Row
from companion.tournament.rosters.headings import could_head_names

Verdict = Literal["racer", "title", "total", "doubtful"]
_SAMPLE = 200
_MARKED = re.compile(r".*:|[-=*_~]{2,}(.*[-=*_~]{2,})?|\[.*\]|\(.*\)|(?i:e\.g\.|example:).*")


class Place(NamedTuple):
    """Where a row stands in its table."""

    is_alone: bool
    """It has only one cell."""
    is_first: bool
    """Nothing but titles comes before it."""
    is_last: bool
    follows_a_title: bool
    """An earlier row of its table was a title."""
    precedes_headings: bool
    starts_a_block: bool
    """It follows an empty line, in a table that has few of them."""
    stands_apart: bool
    """An empty line follows it, in such a table."""

    @property
    def is_outside(self) -> bool:
        return self.is_first or self.is_last or self.starts_a_block

    @property
    def could_start_a_section(self) -> bool:
        return self.is_first or self.starts_a_block or self.precedes_headings


def is_a_title(text: str) -> bool:
    """Whether it has a word, a year or a mark that a name seldom has."""
    words = words_of(text)
    has_a_year = bool(re.search(r"\b(19|20)\d\d\b", text))
    # "Den" is also part of a name, as in "van den Berg".
    known = (
        vocabulary.TITLE - {"den", "page"} if cells.looks_like_a_name(text) else vocabulary.TITLE
    )
    is_a_den = len(words) == 2 and words[1] == "den"
    return has_a_year or is_a_den or _is_marked(text) or not known.isdisjoint(words)


def has_only_title_words(text: str) -> bool:
    """As "Tigers" and "Wolf Den" have, and no name is likely to."""
    words = set(words_of(text))
    known = vocabulary.TITLE | vocabulary.NUMBER
    return words != {"den"} and bool(words & known) and words <= known | vocabulary.USUAL_GROUP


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
        self._are_tidy = mostly(cells.looks_like_a_name, sample)

    def judge(self, name: str, place: Place) -> Verdict:
        if _is_a_total(name):
            return "total"
        if _is_marked(name):
            return "doubtful" if _is_a_name_in_marks(name) and not place.is_alone else "title"
        if cells.is_data(name) != self._are_data:
            return self._judge_other_kind(name, place)
        if place.is_alone:
            return self._judge_by_words(name, place) or self._judge_by_shape(name, place)
        is_odd = (has_only_title_words(name) and not self._are_titles) or ": " in name
        return "doubtful" if is_odd else "racer"

    def _judge_other_kind(self, name: str, place: Place) -> Verdict:
        """A date or a number among names, or a word among racers who go by numbers."""
        if self._are_data:
            return "doubtful" if place.is_first else "racer"
        is_a_note = place.is_alone and place.is_outside and not cells.is_number(name)
        return "title" if is_a_note else "doubtful"

    def _judge_by_words(self, name: str, place: Place) -> Verdict | None:
        if cells.is_a_sentence(name) and not self._are_sentences:
            return "title"
        could_head = place.is_outside or self._have_other_cells
        if is_a_title(name) and not self._are_titles:
            # As "Sam Derby" could, among other full names.
            could_be_a_name = (
                self._are_full and cells.looks_like_a_name(name) and len(name.split()) == 2
            )
            if could_be_a_name and not (has_only_title_words(name) or place.stands_apart):
                return "doubtful" if could_head else None
            return "title" if could_head else "doubtful"
        if self._are_tidy and could_head and not cells.looks_like_a_name(name):
            words = len(name.split())
            return "title" if words > 3 else "doubtful" if words > 1 and place.is_first else None
        return None

    def _judge_by_shape(self, name: str, place: Place) -> Verdict:
        is_loud = name.isupper() and max(map(len, words_of(name))) > 3 and not self._are_capitals
        is_short = self._are_full and not cells.has_several_words(name)
        could_head = self._have_other_cells or place.could_start_a_section
        is_odd = (
            (is_loud and is_short)
            or ((is_loud or is_short) and could_head)
            or (place.is_first and (place.stands_apart or could_head_names(name)))
            or (self._have_other_cells and place.follows_a_title)
            or (place.precedes_headings and place.starts_a_block)
        )
        return "doubtful" if is_odd else "racer"


def _is_a_total(text: str) -> bool:
    words = [word for word in words_of(text) if word != "grand"]
    is_known = bool(words) and words[0] in vocabulary.TOTAL
    return is_known and (len(words) == 1 or not cells.looks_like_a_name(text) or is_a_title(text))


def _is_marked(text: str) -> bool:
    """As "Wolves:", "--- Wolves ---", "(first and last)" and "e.g. John Smith" are."""
    return bool(_MARKED.fullmatch(text))


def _is_a_name_in_marks(text: str) -> bool:
    """As "**Ada Moss**" and "(Ada Moss)" are."""
    inner = text.strip("-=*_~[]() ")
    return inner[:1].isupper() and cells.looks_like_a_name(inner)
