"""What can happen in a race. The names of these classes and fields appear in JSON."""

from dataclasses import dataclass

from companion.api import Event


@dataclass
class BikeSpot:
    """Where a bike stands, by what can be seen on the table."""

    space: int
    """The space's number within the lap. 0 is the start line, and less is behind it."""
    lap: int = 1
    past_finish: int = 0
    beside: tuple[str, ...] = ()
    """The bikes that came there first."""


@dataclass
class RaceStarted(Event):
    """The bikes are at the start."""

    bikes: tuple[str, ...]
    spots: tuple[BikeSpot, ...]
    """Where each bike stands. Empty in a bots-only race."""


@dataclass
class Moved(Event):
    """A bike moved, by a bot's dice or a person's tokens."""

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
    spot: BikeSpot | None


@dataclass
class WeatherKnown(Event):
    """The weather die said how far slipstream reaches in this round."""

    reach: int
    pulls: bool


@dataclass
class Slipstreamed(Event):
    """Slipstream pulled a bike forward."""

    bike: str
    spot: BikeSpot


@dataclass
class Exhausted(Event):
    """The bikes with nobody directly ahead each took an exhaustion token."""

    people: tuple[str, ...]
    bots: tuple[str, ...]
    real_bags: bool


@dataclass
class Insisted(Event):
    """A rider played a token that should not be in their bag, and the players confirmed it."""

    bike: str


@dataclass
class Placed(Event):
    """The players said where a bike really stands."""

    bike: str
    spot: BikeSpot


@dataclass
class ExhaustionSet(Event):
    """The players changed a bike's number of exhaustion tokens."""

    bike: str
    exhaustion: int


@dataclass
class ChoiceDropped(Event):
    """A correction made a rider's choice impossible, so they choose again."""

    bike: str


@dataclass
class GroundTold(Event):
    """The players said that a bot's next move starts downhill or in a puddle."""

    bike: str
    ground: str


@dataclass
class Finished(Event):
    """The race is over. A bots-only race may end with no winner named."""

    winner: str | None
