"""The settings of a game."""

import re
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, field_validator, model_validator

from companion.api import BadSetting, Settings
from companion.engine.dice import dice_count
from companion.games.ideas import notation

STUD = 100
"""The supporters that one stud of the track stands for."""
USUAL_POOL = 12
MOST_DICE = 6
LARGEST_GAIN = 10_000
MOST_SUPPORTERS, LAST_MONTH = 100_000, 60
_HOW = "give three pairs of supporters and month, like 1000:12,5000:18,10000:24"
_FACE_LISTS = ("idea_faces", "rejection_faces", "popular_faces", "review_faces")
_SUPPORTER_ROWS = ("first_month_supporters", "stage_4_supporters", "stage_5_supporters")
_SUPPORTER_AMOUNTS = ("staff_pick", "article", "viral", "popular_from", "popular_bonus")

Supporters = Annotated[int, Field(ge=0, le=LARGEST_GAIN, multiple_of=STUD)]


class Milestone(NamedTuple):
    """A number of supporters that an idea must have by the end of a month."""

    supporters: int
    month: int


class IdeasSettings(Settings):
    """The pool, the milestones, what the dice bring, and how the unclear rules are read."""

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

    idea_faces: tuple[int, ...] = (6,)
    submit_dice: int = Field(default=2, ge=1, le=MOST_DICE)
    rejection_faces: tuple[int, ...] = (6,)
    """An idea is rejected if every die shows one of these."""
    develop_rerolls: int = Field(default=2, ge=0, le=5)

    first_month_supporters: tuple[int, ...] = (100, 200, 0, 0, 0, 0)
    popular_faces: tuple[int, ...] = (2,)
    """They make an idea popular in its first month. Later months go by `popular_from`."""
    stage_4_supporters: tuple[int, ...] = (100, 200, 300, 0, 0, 0)
    stage_5_supporters: tuple[int, ...] = (100, 200, 300, 400, 0, 0)
    staff_pick: Supporters = 300
    article: Supporters = 500
    viral: Supporters = 1000
    popular_from: int = Field(default=300, ge=STUD, le=LARGEST_GAIN, multiple_of=STUD)
    popular_bonus: Supporters = 100

    review_dice: int = Field(default=3, ge=1, le=MOST_DICE)
    review_needed: int = Field(default=2, ge=1, le=MOST_DICE)
    review_faces: tuple[int, ...] = (1, 2, 3, 4)

    def pool_for(self, players: int) -> int:
        return self.ideas or (players + 1 if self.quick else USUAL_POOL)

    def spell(self, key: str) -> str:
        if key == "milestones":
            return ",".join(f"{supporters}:{month}" for supporters, month in self.milestones)
        if key in _FACE_LISTS + _SUPPORTER_ROWS:
            return notation.spell_numbers(getattr(self, key))
        return super().spell(key)

    @classmethod
    def allowed(cls, key: str) -> str | None:
        if key in _SUPPORTER_AMOUNTS:
            return _whole_studs(*cls.limits(key))
        return super().allowed(key)

    _read_faces = field_validator(*_FACE_LISTS, mode="before")(notation.read_faces)

    @field_validator(*_SUPPORTER_AMOUNTS, mode="before")
    @classmethod
    def _read_thousands(cls, given: object) -> object:
        """The game writes 1,000 with a comma, so people may too."""
        if isinstance(given, str) and re.fullmatch(r"\d+,\d{3}", given):
            return given.replace(",", "")
        return given

    @field_validator(*_SUPPORTER_ROWS, mode="before")
    @classmethod
    def _read_supporters(cls, given: object) -> tuple[int, ...]:
        row = notation.read_row(given, "give six numbers, one for each face, like 100,200,0,0,0,0")
        if any(number % STUD or not 0 <= number <= LARGEST_GAIN for number in row):
            raise ValueError(f"give each face {_whole_studs(0, LARGEST_GAIN)}")
        return row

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

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if not self.idea_faces:
            advice = "nobody would ever have an idea, so give at least one face, like 6"
            raise BadSetting("idea_faces", "cannot be empty", advice)
        if len(self.rejection_faces) == len(notation.FACES):
            advice = "every idea would be rejected, so leave at least one face out"
            raise BadSetting("rejection_faces", "cannot be every face", advice)
        if not self.review_faces:
            advice = "no idea could pass, so give at least one face, like 1-4"
            raise BadSetting("review_faces", "cannot be empty", advice)
        if self.review_needed > self.review_dice:
            problem = f"cannot be {self.review_needed} with {dice_count(self.review_dice)}"
            advice = f"use {self.review_dice} at most, or raise review_dice"
            raise BadSetting("review_needed", problem, advice)
        return self


def _whole_studs(least: int | None, most: int | None) -> str:
    return f"a multiple of {STUD} from {least} to {most}, since a stud is {STUD} supporters"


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
