"""A ship's printed figures, with its pilot and upgrades."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Colour = Literal["white", "red", "none"]
MOST = 30
"""Of any one kind of token or charge."""


class Card(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    label: str = Field(max_length=120)
    typed: str = Field(max_length=400)
    """What it was made from, to be offered again."""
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


def x_wing() -> Card:
    """What everybody flies by default. It is here so that such a game needs no table."""
    return Card(
        label="T-65 X-wing", typed="X-wing", attack=3, agility=2, hull=4, shields=2, barrel="white"
    )
