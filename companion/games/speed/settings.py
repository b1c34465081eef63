from typing import Literal

from pydantic import Field

from companion.engine.settings import Settings, SetupQuestion

MOST_CARS = 8


class SpeedSettings(Settings):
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
        return self.distance + (self.finish == "pass")

    def lap_at(self, steps: int) -> int:
        return min(steps // self.lap_length + 1, self.laps)


SETUP = (
    SetupQuestion(
        "bots",
        "How many bots?",
        "A bot knows when to fire its nitro.",
        when=lambda settings, players: players < 2,
        suggest=lambda settings, players: "1",
    ),
    SetupQuestion("laps", "How many laps?", "One lap is a sprint; two or three are usual."),
    SetupQuestion(
        "lap_length",
        "How many dashes in one lap?",
        "Choose a start line. Count the white dashes in the middle of the road, "
        "once round and back to the line. Each dash is one step.",
    ),
)
