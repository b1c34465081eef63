"""The settings of a race."""

from collections import Counter
from collections.abc import Mapping
from typing import ClassVar, Literal, Self

from pydantic import Field, field_validator, model_validator

from companion.api import BadSetting, Settings
from companion.engine.text import counted
from companion.games.bmx.bot_names import read_bot_names
from companion.games.bmx.tracks import notation
from companion.games.bmx.tracks.layouts import LAYOUTS
from companion.games.bmx.tracks.notation import FASTEST, SPACES_A_BOARD, SpaceEffect

MOST_BIKES = 4
FURTHEST_BACK = -10
FURTHEST_REACH = 2
_SPACE_LISTS = ("narrow_spaces", "downhill_spaces", "puddle_spaces")


class BmxSettings(Settings):
    """The bots, the track, and how the unclear rules are read."""

    other_spellings: ClassVar[Mapping[str, str]] = {
        "lap_length": "length",
        "narrow": "narrow_spaces",
        "downhill": "downhill_spaces",
        "puddles": "puddle_spaces",
    }

    bots: int | None = Field(default=None, ge=0, le=MOST_BIKES)
    bot_names: tuple[str, ...] = ()
    bots_only: bool = False
    bot_dice: Literal["auto", "table", "computer"] = "auto"
    bags: Literal["real", "computer"] = "real"

    track: Literal["plain", "park", "canyon", "own"] = "plain"
    name: str = Field(default="", max_length=40)
    boards: int = Field(default=4, ge=1, le=20)
    length: int | None = Field(default=None, ge=1, le=20 * SPACES_A_BOARD)
    lanes: int = Field(default=2, ge=1, le=MOST_BIKES)
    laps: int = Field(default=1, ge=1, le=20)
    narrow_spaces: tuple[int, ...] = ()
    downhill_spaces: tuple[int, ...] = ()
    puddle_spaces: tuple[int, ...] = ()
    space_effects: tuple[SpaceEffect, ...] = ()
    start_positions: tuple[int, ...] = (0, 0, -1, -1)

    slipstream: Literal["weather", "0", "1", "2"] = "weather"
    weather: Literal["reach", "d6"] = "reach"
    weather_faces: tuple[int, ...] = (0, 0, 1, 1, 2, 2)
    blocking: Literal["pass_through", "no_passing"] = "pass_through"
    downhill_draw: int = Field(default=3, ge=1, le=6)
    downhill_keep: int = Field(default=2, ge=1, le=6)
    empty_bag_speed: int = Field(default=1, ge=0, le=FASTEST)
    puddle_cap: int = Field(default=3, ge=1, le=FASTEST)
    finish: Literal["farthest", "first_across"] = "farthest"

    @property
    def lap_length(self) -> int:
        return self.length or self.boards * SPACES_A_BOARD

    @property
    def distance(self) -> int:
        return self.laps * self.lap_length

    def lap_at(self, position: int) -> int:
        return min(max(position - 1, 0) // self.lap_length + 1, self.laps)

    def space_at(self, position: int) -> int | None:
        """The space's number within the lap, or None behind the start and past the finish."""
        return (position - 1) % self.lap_length + 1 if 1 <= position <= self.distance else None

    def lanes_at(self, position: int) -> int:
        """How many bikes fit side by side at a position (B2, B3)."""
        space = self.space_at(position)
        if space is None:
            return max(self.lanes, 2)
        return 1 if space in self.narrow_spaces else self.lanes

    def spell(self, key: str) -> str:
        if key == "bot_names":
            return ", ".join(self.bot_names)
        return (
            notation.spell_spaces(getattr(self, key)) if key in _SPACE_LISTS else super().spell(key)
        )

    @model_validator(mode="before")
    @classmethod
    def _lay_track(cls, given: dict[str, object]) -> dict[str, object]:
        return LAYOUTS.get(str(given.get("track")), {}) | given

    _read_bot_names = field_validator("bot_names", mode="before")(read_bot_names)
    _read_spaces = field_validator(*_SPACE_LISTS, mode="before")(notation.read_spaces)
    _read_effects = field_validator("space_effects", mode="before")(notation.read_effects)

    @field_validator("start_positions", mode="before")
    @classmethod
    def _read_start(cls, given: object) -> tuple[int, ...]:
        return notation.read_numbers(given, "give a position for each bike, like 0 0 -1 -1")

    @field_validator("weather_faces", mode="before")
    @classmethod
    def _read_weather(cls, given: object) -> tuple[int, ...]:
        how = f"give six reaches from 0 to {FURTHEST_REACH}, like 0 0 1 1 2 2"
        faces = notation.read_numbers(given, how)
        if len(faces) != 6 or not all(0 <= reach <= FURTHEST_REACH for reach in faces):
            raise ValueError(how)
        return faces

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        most = MOST_BIKES if self.bots is None else self.bots
        if (named := len(self.bot_names)) > most:
            problem = f"has {counted(named, 'name')} for {counted(most, 'bot')}"
            advice = (
                f"give {MOST_BIKES} at most"
                if named > MOST_BIKES
                else f"have {counted(named, 'bot')}, or fewer names"
            )
            raise BadSetting("bot_names", problem, advice)
        spaces = {key: getattr(self, key) for key in _SPACE_LISTS}
        spaces["space_effects"] = [effect.space for effect in self.space_effects]
        for key, listed in spaces.items():
            if listed and listed[-1] > self.lap_length:
                problem = f"has space {listed[-1]}, off the end of the track"
                raise BadSetting(key, problem, f"use spaces from 1 to {self.lap_length}")
        for position, bikes in Counter(self.start_positions).items():
            if not FURTHEST_BACK <= position <= self.lap_length:
                advice = f"use positions from {FURTHEST_BACK} to {self.lap_length}"
                raise BadSetting("start_positions", f"has position {position}", advice)
            if bikes > (lanes := self.lanes_at(position)):
                problem = f"puts {bikes} bikes at {position}, which has {counted(lanes, 'lane')}"
                raise BadSetting("start_positions", problem, "start some further back")
        if self.downhill_keep > self.downhill_draw:
            problem = f"cannot be {self.downhill_keep} when {self.downhill_draw} are drawn"
            raise BadSetting("downhill_keep", problem, "keep no more than downhill_draw")
        return self
