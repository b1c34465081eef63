"""What can happen in a race. The names of these classes and fields appear in JSON."""

from dataclasses import dataclass

from companion.api import Event


@dataclass
class CarSpot:
    """Where a car stands, by what can be seen on the table."""

    from_line: int
    """Steps past the nearest crossing of the line; negative before it."""
    nearest: str
    """Empty if every other car has retired."""
    lead: int
    """Steps ahead of the nearest car in the race; negative behind it."""
    lap_length: int


@dataclass
class HeatStarted(Event):
    """The cars are on the start line, listed from the inner lane out."""

    cars: tuple[str, ...]


@dataclass
class HeadStart(Event):
    """By a house rule, a car starts ahead of the line."""

    car: str
    steps: int
    lap_length: int


@dataclass
class Equipped(Event):
    """By a house rule, these cars have other dice or nitros than usual."""

    cars: tuple[str, ...]
    dice: int
    nitros: int


@dataclass
class PitsOpen(Event):
    """By a house rule, this race has pit stops."""


@dataclass
class Pitted(Event):
    """A car stopped in place of its throw, and its engine is repaired."""

    car: str


@dataclass
class NitroFired(Event):
    """A car fired its nitro."""

    car: str


@dataclass
class Moved(Event):
    """A car threw its dice, and moves that many steps."""

    car: str
    faces: tuple[int, ...]
    moved: int


@dataclass
class EngineBlown(Event):
    """A car threw two sixes, which blows its engine."""

    car: str
    moved: int
    again: bool


@dataclass
class Stopped(Event):
    """A car came to a stop after its move."""

    car: str
    steps: int
    spot: CarSpot


@dataclass
class Placed(Event):
    """The players said where a car really stands."""

    car: str
    steps: int
    lap: int
    spot: CarSpot


@dataclass
class EngineSet(Event):
    """The players said that an engine is blown, or that it is sound."""

    car: str
    blown: bool


@dataclass
class NitrosSet(Event):
    """The players said how many nitros a car has left."""

    car: str
    nitros: int


@dataclass
class LapsSet(Event):
    """The players made the race longer or shorter."""

    laps: int


@dataclass
class Retired(Event):
    """A car left the race."""

    car: str


@dataclass
class Renamed(Event):
    """A car got a new name."""

    car: str
    new_name: str


@dataclass
class LapStarted(Event):
    """A car began a new lap."""

    car: str
    lap: int
    laps: int


@dataclass
class Crossed(Event):
    """A car crossed the finish line."""

    car: str
    still_to_throw: tuple[str, ...]


@dataclass
class Tied(Event):
    """Several cars finished level, and have to roll off."""

    cars: tuple[str, ...]


@dataclass
class RolledOff(Event):
    """A car threw its die in a roll-off."""

    car: str
    face: int


@dataclass
class Won(Event):
    """A car won the race."""

    car: str
