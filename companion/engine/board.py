"""What there is to show of a game, and how it ended."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.engine.events import Tone


@dataclass(frozen=True)
class Badge:
    text: str
    tone: Tone = "plain"


@dataclass(frozen=True)
class Track:
    """A piece's place on a strip of `length` squares, counted from 0, after `lap` - 1 rounds."""

    length: int
    at: int
    lap: int = 1


@dataclass(frozen=True)
class Row:
    name: str
    facts: Mapping[str, bool | int | str | None]
    """For programs: the fields of this row in a status."""
    badges: tuple[Badge, ...] = ()
    track: Track | None = None
    where: str = ""
    """Where the piece should stand, in terms of the real table."""


@dataclass(frozen=True)
class Board:
    course: str
    """What is being played for: "2 laps of 28 steps"."""
    progress: str
    """How far the game is: "turn 4"."""
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Outcome:
    places: tuple[tuple[str, ...], ...]
    """The players from first to last. Those who share a place share a tuple."""
    ending: str
    """How it ended, in the game's own word."""
    summary: str
    figures: Mapping[str, Mapping[str, int]]
    """Each player's numbers, so that statistics need no replay."""

    @property
    def winners(self) -> tuple[str, ...]:
        return self.places[0] if self.places else ()
