from dataclasses import dataclass

from companion.engine.events import Event


@dataclass(frozen=True)
class Spot:
    """Where a car stands, by what can be seen on the table."""

    from_line: int
    """Steps past the nearest crossing of the line; negative before it."""
    nearest: str
    lead: int
    """Steps ahead of the nearest car in the race; negative behind it."""
    lap_length: int


@dataclass(frozen=True)
class HeatStarted(Event):
    cars: tuple[str, ...]


@dataclass(frozen=True)
class NitroFired(Event):
    car: str


@dataclass(frozen=True)
class Moved(Event):
    car: str
    faces: tuple[int, ...]
    moved: int


@dataclass(frozen=True)
class EngineBlown(Event):
    car: str
    moved: int
    again: bool


@dataclass(frozen=True)
class Stopped(Event):
    car: str
    steps: int
    spot: Spot


@dataclass(frozen=True)
class Placed(Event):
    car: str
    steps: int
    lap: int
    spot: Spot


@dataclass(frozen=True)
class LapStarted(Event):
    car: str
    lap: int
    laps: int


@dataclass(frozen=True)
class Crossed(Event):
    car: str
    still_to_throw: tuple[str, ...]


@dataclass(frozen=True)
class Tied(Event):
    cars: tuple[str, ...]


@dataclass(frozen=True)
class RolledOff(Event):
    car: str
    face: int


@dataclass(frozen=True)
class Won(Event):
    car: str
