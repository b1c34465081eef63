"""From tokens and dice to a speed: B6, B9, B14, B16, B17, B19 and B20."""

from typing import NamedTuple

from companion.games.bmx.settings import BmxSettings
from companion.games.bmx.tracks.notation import SpaceEffect

SIX_RESTED, SIX_TIRED = 3, 1


class Ground(NamedTuple):
    """The ground that a move starts on."""

    downhill: bool = False
    puddle: bool = False
    effect: SpaceEffect | None = None

    @property
    def bot_dice(self) -> int:
        return 2 if self.downhill else 1


def ground_at(settings: BmxSettings, position: int) -> Ground:
    space = settings.space_at(position)
    effect = next((effect for effect in settings.space_effects if effect.space == space), None)
    return Ground(space in settings.downhill_spaces, space in settings.puddle_spaces, effect)


def bot_speed(faces: tuple[int, ...], tokens: int) -> tuple[int, int]:
    """The speed, and the exhaustion tokens that are discarded: one for each die."""
    discarded = min(tokens, len(faces))
    tired_sixes = min(faces.count(6), discarded)
    rested = sum(SIX_RESTED if face == 6 else face for face in faces)
    return rested - tired_sixes * (SIX_RESTED - SIX_TIRED), discarded


def speed_on_ground(settings: BmxSettings, ground: Ground, speed: int) -> int:
    """The speed after the ground's effects: first the bonus, then every limit."""
    if effect := ground.effect:
        speed = min(speed + effect.bonus, effect.max or speed + effect.bonus)
    return min(speed, settings.puddle_cap) if ground.puddle else speed
