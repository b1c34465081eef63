from dataclasses import dataclass

from companion.engine.events import Event


@dataclass(frozen=True)
class Spot:
    """Where a bike stands, by what can be seen on the table."""

    space: int
    """Of the loop. 0 or less is behind the start."""
    lap: int = 1
    past_finish: int = 0
    beside: tuple[str, ...] = ()
    """The bikes that came there first."""


@dataclass(frozen=True)
class RaceStarted(Event):
    bikes: tuple[str, ...]
    spots: tuple[Spot, ...]
    """Empty without a track."""


@dataclass(frozen=True)
class Moved(Event):
    bike: str
    faces: tuple[int, ...]
    tokens: tuple[int, ...]
    downhill: bool
    discarded: int
    exhaustion: int
    bonus: int
    slowed_by: str | None
    """`puddle` or `ground`, if either lowered the speed."""
    lost_in_puddle: int
    blocked: bool
    moved: int
    spot: Spot | None


@dataclass(frozen=True)
class WeatherKnown(Event):
    reach: int
    pulls: bool


@dataclass(frozen=True)
class Slipstreamed(Event):
    bike: str
    spot: Spot


@dataclass(frozen=True)
class Exhausted(Event):
    people: tuple[str, ...]
    bots: tuple[str, ...]
    real_bags: bool


@dataclass(frozen=True)
class Insisted(Event):
    bike: str


@dataclass(frozen=True)
class Placed(Event):
    bike: str
    spot: Spot


@dataclass(frozen=True)
class ExhaustionSet(Event):
    bike: str
    exhaustion: int


@dataclass(frozen=True)
class ChoiceDropped(Event):
    bike: str


@dataclass(frozen=True)
class GroundTold(Event):
    bike: str
    ground: str


@dataclass(frozen=True)
class Finished(Event):
    winner: str | None
