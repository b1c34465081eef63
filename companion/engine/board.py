"""What there is to show of a game, and how it ended."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.engine.events import Tone

Fact = bool | int | float | str | tuple[str, ...] | tuple[int, ...] | Mapping[str, int] | None
Figures = Mapping[str, Mapping[str, int]]
"""Each player's numbers, by name."""


@dataclass(frozen=True)
class Badge:
    text: str
    tone: Tone = "plain"
    short: str = ""
    """For a board that has very little room."""


@dataclass(frozen=True)
class Track:
    """A piece's place on a strip of `length` squares, counted from 0, after `lap` - 1 rounds."""

    length: int
    at: int
    lap: int = 1


@dataclass(frozen=True)
class Goal:
    """A level that a chart must have reached after its first `after` values."""

    after: int
    level: int
    label: str


@dataclass(frozen=True)
class Chart:
    """A row's history: a bar for each value, with a letter or a space under it."""

    title: str
    values: tuple[int, ...]
    marks: str
    goals: tuple[Goal, ...]
    caption: str


@dataclass(frozen=True)
class Row:
    name: str
    facts: Mapping[str, Fact]
    """For programs: the fields of this row in a status."""
    badges: tuple[Badge, ...] = ()
    track: Track | None = None
    where: str = ""
    """Where the piece should stand, in terms of the real table."""
    position: str = ""
    """Changes exactly when the piece has to be moved."""
    retired: bool = False
    """It has left the game, and so the screen."""
    chart: Chart | None = None


@dataclass(frozen=True)
class Square:
    lanes: int
    pieces: tuple[int, ...] = ()
    """Indexes of the board's rows, from the first lane out."""
    marks: str = ""
    """Up to two characters, which the legend explains."""
    label: str = ""
    line_after: bool = False


@dataclass(frozen=True)
class Road:
    """A track that all pieces share."""

    squares: tuple[Square, ...]
    legend: str


@dataclass(frozen=True)
class Board:
    course: str
    """What is being played for: "2 laps of 28 steps"."""
    progress: str
    """How far the game is: "turn 4"."""
    rows: tuple[Row, ...]
    notes: tuple[str, ...] = ()
    """What belongs to no one row."""
    facts: Mapping[str, Fact] = field(default_factory=dict)
    """The same for programs."""
    road: Road | None = None

    @property
    def charts(self) -> tuple[Chart, ...]:
        return tuple(row.chart for row in self.rows if row.chart)


@dataclass(frozen=True)
class Outcome:
    places: tuple[tuple[str, ...], ...]
    """The players from first to last. Those who share a place share a tuple."""
    ending: str
    """How it ended, in the game's own word."""
    summary: str
    figures: Figures
    """Stored with the result, so that statistics need no replay."""

    @property
    def winners(self) -> tuple[str, ...]:
        return self.places[0] if self.places else ()
