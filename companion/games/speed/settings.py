"""The settings of a race."""

from typing import Literal

from pydantic import Field

from companion.api import Settings

MOST_CARS = 8


class SpeedSettings(Settings):
    """The length of a race, its bots, and how the unclear rules are read."""

    laps: int = Field(default=2, ge=1, le=20)
    lap_length: int = Field(default=28, ge=1, le=10_000)
    finish: Literal["reach", "pass"] = "reach"
    order: Literal["leader", "fixed"] = "leader"
    tie: Literal["first", "roll-off"] = "first"
    bots: int = Field(default=0, ge=0, le=MOST_CARS)

    @property
    def distance(self) -> int:
        return self.laps * self.lap_length

    @property
    def goal(self) -> int:
        """The fewest steps that count as over the line."""
        return self.distance + 1 if self.finish == "pass" else self.distance

    def lap_at(self, steps: int) -> int:
        return min(steps // self.lap_length + 1, self.laps)
