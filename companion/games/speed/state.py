"""The state of a race. Named tuples copy several times faster than dataclasses."""

from typing import Literal, NamedTuple

from companion.games.speed.settings import SpeedSettings


class Car(NamedTuple):
    """One car in a race."""

    name: str
    steps: int = 0
    damaged: bool = False
    """Its engine is blown."""
    nitro: Literal["ready", "lit", "used"] = "ready"
    last_move: int = 0
    roll_off: tuple[int, ...] = ()
    """Its die in each round of a roll-off."""
    is_bot: bool = False

    @property
    def plain_dice(self) -> int:
        """How many dice it throws without nitro."""
        return 1 if self.damaged else 2


class SpeedState(NamedTuple):
    """A race at one moment."""

    settings: SpeedSettings
    cars: tuple[Car, ...]
    """By lane, from the inside out."""
    turn: int = 1
    order: tuple[str, ...] = ()
    """The order of throwing in this turn (S3)."""
    waiting: tuple[str, ...] = ()
    """Who has still to throw in this turn or roll-off. Empty once the race is over."""
    roll_off_round: int = 0
    last_thrower: str | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(car.name for car in self.cars)

    def car(self, name: str) -> Car:
        return next(car for car in self.cars if car.name == name)

    def with_car(self, changed: Car) -> "SpeedState":
        cars = tuple(changed if car.name == changed.name else car for car in self.cars)
        return self._replace(cars=cars)

    def has_crossed(self, car: Car) -> bool:
        return car.steps >= self.settings.goal
