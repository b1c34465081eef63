"""A ship's printed figures, with its pilot and upgrades."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Colour = Literal["white", "red", "none"]
MOST = 30
"""The most that a ship can have of any one kind of token or charge."""


class Card(BaseModel):
    """The numbers and actions printed for one ship, with its pilot and upgrades applied."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    label: str = Field(max_length=120)
    typed: str = Field(max_length=400)
    """The text that it was read from, to be suggested for the next game."""
    size: Literal["small", "medium", "large", "huge"] = "small"
    initiative: int = Field(default=1, ge=0, le=9)
    attack: int = Field(ge=0, le=9)
    agility: int = Field(ge=0, le=9)
    hull: int = Field(ge=1, le=MOST)
    shields: int = Field(ge=0, le=MOST)
    boost: Colour = "none"
    barrel: Colour = "none"
    force: int = Field(default=0, ge=0, le=MOST)
    charges: int = Field(default=0, ge=0, le=MOST)
    devices: int = Field(default=0, ge=0, le=MOST)
    pilot: int = Field(default=0, ge=0, le=MOST)
    recurring: int = Field(default=0, ge=0, le=MOST)
    points: int = Field(default=0, ge=0, le=999)

    @property
    def pilot_name(self) -> str:
        """Empty if no pilot is named. It is read from the label, which every stored card has."""
        name, bracket, _ = self.label.partition(" (")
        return name if bracket else ""


def x_wing() -> Card:
    """The default ship. It is written out here so that such a game need not read the catalogue."""
    return Card(
        label="T-65 X-wing", typed="X-wing", attack=3, agility=2, hull=4, shields=2, barrel="white"
    )
