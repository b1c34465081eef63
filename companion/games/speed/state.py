"""The state of a race. Named tuples copy several times faster than dataclasses."""

from typing import NamedTuple

from companion.games.speed.settings import USUAL_DICE, USUAL_NITROS, SpeedSettings

_new = tuple.__new__
"""Every simulated move copies a car and the state, and this takes a third of the time of
`_replace`. That is why the fields which change most often come first."""


class Car(NamedTuple):
    """One car in a race."""

    steps: int
    last_move: int
    name: str
    dice: int = USUAL_DICE
    """How many it throws while its engine is sound."""
    damaged: bool = False
    """Its engine is blown."""
    nitros: int = USUAL_NITROS
    """How many it has left, without one that is on."""
    is_nitro_on: bool = False
    roll_off: tuple[int, ...] = ()
    """Its die in each round of a roll-off."""
    is_bot: bool = False
    retired: int = 0
    """1 for the first car to retire, 2 for the second, and so on. 0 while it races."""
    head_start: int = 0
    nitros_fired: int = 0
    engines_blown: int = 0
    pit_stops: int = 0

    @property
    def plain_dice(self) -> int:
        """How many dice it throws without nitro."""
        return 1 if self.damaged else self.dice

    @property
    def has_nitro_ready(self) -> bool:
        return self.nitros > 0 and not self.is_nitro_on

    def moved(self, steps: int) -> "Car":
        return _new(Car, (self.steps + steps, steps, *self[2:]))


class SpeedState(NamedTuple):
    """A race at one moment."""

    cars: tuple[Car, ...]
    """By lane, from the inside out."""
    waiting: tuple[str, ...]
    """Who has still to throw in this turn or roll-off. Empty once the race is over."""
    last_thrower: str | None
    order: tuple[str, ...]
    """The order of throwing in this turn (S3). It has every car that has not retired."""
    turn: int
    roll_off_round: int
    settings: SpeedSettings
    # These two follow from the cars and the settings, and are wanted many times in each move.
    names: tuple[str, ...]
    goal: int

    def car(self, name: str) -> Car:
        return self.cars[self.names.index(name)]

    def cars_with(self, changed: Car) -> tuple[Car, ...]:
        cars = list(self.cars)
        cars[self.names.index(changed.name)] = changed
        return tuple(cars)

    def with_car(self, changed: Car) -> "SpeedState":
        return self._replace(cars=self.cars_with(changed))

    def after_turn_of(self, car: Car) -> "SpeedState":
        """With the car as it is after its throw or its pit stop."""
        waiting = list(self.waiting)
        waiting.remove(car.name)
        return _new(SpeedState, (self.cars_with(car), tuple(waiting), car.name, *self[3:]))

    def at_start_of_turn(self, turn: int, order: tuple[str, ...]) -> "SpeedState":
        return _new(SpeedState, (self.cars, order, self.last_thrower, order, turn, *self[5:]))

    @property
    def racing(self) -> list[Car]:
        """The cars that have not retired."""
        return [car for car in self.cars if not car.retired]

    @property
    def leaders_steps(self) -> int:
        farthest = 0
        for car in self.cars:  # A plain loop is twice as quick as `max`, and every move comes here.
            if car.steps > farthest and not car.retired:
                farthest = car.steps
        return farthest

    def has_crossed(self, car: Car) -> bool:
        return car.steps >= self.goal and not car.retired

    def may_fire(self, car: Car) -> bool:
        return car.has_nitro_ready and not self.roll_off_round

    def may_pit(self, car: Car) -> bool:
        return self.settings.pit and car.damaged and not (car.is_nitro_on or self.roll_off_round)
