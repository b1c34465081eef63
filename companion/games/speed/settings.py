"""The settings of a race."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from companion.api import Settings
from companion.engine.per_player import PerPlayer, PerPlayerLimits

MOST_CARS, MOST_LAPS, LONGEST_LAP = 8, 20, 10_000
USUAL_DICE, MOST_DICE = 2, 4
USUAL_NITROS, MOST_NITROS = 1, 5


class SpeedSettings(Settings):
    """The length of a race, its bots, how the unclear rules are read, and our house rules."""

    other_spellings: ClassVar[Mapping[str, str]] = {"headstart": "head_start", "pits": "pit"}

    laps: int = Field(default=2, ge=1, le=MOST_LAPS)
    lap_length: int = Field(default=28, ge=1, le=LONGEST_LAP)
    finish: Literal["reach", "pass"] = "reach"
    order: Literal["leader", "fixed"] = "leader"
    tie: Literal["first", "roll-off"] = "first"
    bots: int = Field(default=0, ge=0, le=MOST_CARS)

    dice: Annotated[PerPlayer, PerPlayerLimits(USUAL_DICE, 1, MOST_DICE)] = PerPlayer(USUAL_DICE)
    nitros: Annotated[PerPlayer, PerPlayerLimits(USUAL_NITROS, 0, MOST_NITROS)] = PerPlayer(
        USUAL_NITROS
    )
    head_start: Annotated[PerPlayer, PerPlayerLimits(0, 0, MOST_LAPS * LONGEST_LAP)] = PerPlayer(0)
    pit: bool = False

    @property
    def distance(self) -> int:
        return self.laps * self.lap_length

    @property
    def goal(self) -> int:
        """The fewest steps that count as over the line."""
        return self.distance + 1 if self.finish == "pass" else self.distance

    def lap_at(self, steps: int) -> int:
        lap = steps // self.lap_length + 1
        return lap if lap < self.laps else self.laps
