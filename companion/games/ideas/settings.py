"""The settings of a game."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

from pydantic import Field, field_validator

from companion.api import Settings

USUAL_POOL = 12
MOST_SUPPORTERS, LAST_MONTH = 100_000, 60
_HOW = "give three pairs of supporters and month, like 1000:12,5000:18,10000:24"


class Milestone(NamedTuple):
    """A number of supporters that an idea must have by the end of a month."""

    supporters: int
    month: int


class IdeasSettings(Settings):
    """The number of ideas, the milestones, and how the unclear rules are read."""

    ideas: int | None = Field(default=None, ge=1, le=100)
    live_ideas: int = Field(default=1, ge=1, le=12)
    develop_turns: int = Field(default=2, ge=0, le=20)
    wait_turns: int = Field(default=3, ge=0, le=20)
    first_month: int = Field(default=2, ge=1, le=2)
    calendar: Literal["continue", "restart"] = "continue"
    milestones: tuple[Milestone, ...] = (
        Milestone(1000, 12),
        Milestone(5000, 18),
        Milestone(10_000, 24),
    )
    quick: bool = False

    def pool_for(self, players: int) -> int:
        return self.ideas or (players + 1 if self.quick else USUAL_POOL)

    @field_validator("milestones", mode="before")
    @classmethod
    def _read_milestones(cls, given: object) -> tuple[Milestone, ...]:
        numbers = _numbers_in(given)
        if len(numbers) != 6:
            raise ValueError(_HOW)
        milestones = tuple(map(Milestone, numbers[::2], numbers[1::2]))
        for supporters, month in milestones:
            if not 100 <= supporters <= MOST_SUPPORTERS:
                raise ValueError(f"use 100 to {MOST_SUPPORTERS:,} supporters, not {supporters:,}")
            if not 1 <= month <= LAST_MONTH:
                raise ValueError(f"use months from 1 to {LAST_MONTH}, not {month}")
        for earlier, later in pairwise(milestones):
            if later.supporters <= earlier.supporters:
                raise ValueError(
                    "each needs more supporters than the last, "
                    f"but {later.supporters:,} follows {earlier.supporters:,}"
                )
            if later.month <= earlier.month:
                raise ValueError(
                    "each deadline must be later than the last, "
                    f"but month {later.month} follows month {earlier.month}"
                )
        return milestones


def _numbers_in(given: object) -> list[int]:
    """The numbers of typed text, or of a list of pairs or of tables."""
    if isinstance(given, str):
        words = re.split(r"[\s,;:/@()\[\]]+", given)
        if all(re.fullmatch(r"[+-]?\d{1,9}", word) for word in words if word):
            return [int(word) for word in words if word]
    elif isinstance(given, list | tuple):
        return [number for pair in given for number in _pair_in(pair)]
    raise ValueError(_HOW)


def _pair_in(given: object) -> list[int]:
    if isinstance(given, dict) and given.keys() == set(Milestone._fields):
        given = [given[key] for key in Milestone._fields]
    if isinstance(given, list | tuple) and list(map(type, given)) == [int, int]:
        return list(given)
    raise ValueError(_HOW)
