"""The circuit, and the cars on it."""

from typing import NamedTuple

from companion.api import Command
from companion.engine.drawing import Drawing, Mark, Picture, Placing, Standing, places_by
from companion.engine.game import Events
from companion.engine.routes import Point, Pose, Route, rounded
from companion.games.speed import events
from companion.games.speed.rules.turns import ranking
from companion.games.speed.state import Car, SpeedState

_CORNERS = ((1122, 500), (1122, 100), (800, 100), (615, 185), (430, 100), (108, 100), (108, 500))
_ROUTE = rounded([(450, 500), *_CORNERS, (450, 500)], 190)
_CAR_LENGTH, _CAR_WIDTH = 84, 50
_MOST_DASHES = 150
"""More than these could not be told apart, so then one dash is drawn for several steps."""


class DrawnCar(NamedTuple):
    """A car on the circuit."""

    name: str
    pose: Pose
    steps: int
    moved: int
    """By the throw that was just made, or 0."""
    has_flame: bool
    has_smoke: bool


class Circuit(NamedTuple):
    """All that the template draws."""

    route: Route
    road_width: int
    dash_gap: float
    car_scale: float
    cars: tuple[DrawnCar, ...]
    lap: int
    """The leader's."""
    laps: int
    is_flag_out: bool


def picture(race: SpeedState, happened: Events) -> Picture:
    settings, is_crowded = race.settings, len(race.cars) > 3
    road_width = 160 if is_crowded else 128
    circuit = Circuit(
        _ROUTE,
        road_width,
        _ROUTE.length / min(settings.lap_length, _MOST_DASHES),
        1.05 if is_crowded else 1.25,
        tuple(_drawn(race, car, road_width, happened) for car in race.racing),
        settings.lap_at(race.leaders_steps),
        settings.laps,
        any(map(race.has_crossed, race.cars)),
    )
    places = _places(race)
    return Picture(tuple(_standing(race, car, places[car.name]) for car in race.cars), circuit)


def _places(race: SpeedState) -> dict[str, int]:
    if any(map(race.has_crossed, race.cars)):
        return {car.name: place for place, car in enumerate(ranking(race), 1)}
    return places_by({car.name: (not car.retired, car.retired or car.steps) for car in race.cars})


def _standing(race: SpeedState, car: Car, place: int) -> Standing:
    if car.retired:
        return Standing(car.name, "Retired", place=place)
    marks, nitros = [], car.nitros + car.is_nitro_on
    if nitros:
        words = "nitro on" if car.is_nitro_on else "nitro ready"
        marks.append(Mark("nitro", words, nitros if nitros > 1 else None))
    if car.damaged:
        marks.append(Mark("smoke", "engine blown"))
    lap = f"Lap {race.settings.lap_at(car.steps)}"
    return Standing(car.name, "Finished" if race.has_crossed(car) else lap, tuple(marks), place)


def _distance(race: SpeedState, steps: int) -> float:
    return steps * _ROUTE.length / race.settings.lap_length


def _side(race: SpeedState, car: Car, road_width: int) -> float:
    """Cars that are close together spread out over the road, in the order of their lanes."""

    def is_close(other: Car) -> bool:
        gap = _distance(race, other.steps - car.steps) % _ROUTE.length
        return min(gap, _ROUTE.length - gap) < _CAR_LENGTH

    close = list(filter(is_close, race.racing))
    if len(close) == 1:  # It keeps off the dashes, so that they can be counted.
        return road_width / 4 * (-1 if race.cars.index(car) < len(race.cars) / 2 else 1)
    spacing = min(road_width / 2, (road_width - _CAR_WIDTH / 2) / (len(close) - 1))
    return round((close.index(car) - (len(close) - 1) / 2) * spacing, 1)


def _drawn(race: SpeedState, car: Car, road_width: int, happened: Events) -> DrawnCar:
    throw = next((e for e in happened if isinstance(e, events.Moved) and e.car == car.name), None)
    is_newly_blown = any(isinstance(e, events.EngineBlown) and not e.again for e in happened)
    plain_dice = car.dice if is_newly_blown else car.plain_dice
    return DrawnCar(
        car.name,
        _ROUTE.pose(_distance(race, car.steps), _side(race, car, road_width)),
        car.steps,
        throw.moved if throw else 0,
        car.is_nitro_on or bool(throw and len(throw.faces) > plain_dice),
        car.damaged,
    )


def _positions(race: SpeedState) -> dict[str, int]:
    can_be_moved = race.waiting and not race.roll_off_round
    return {car.name: car.steps for car in race.racing} if can_be_moved else {}


def _nearest(race: SpeedState, name: str, point: Point) -> int:
    """The position at a point, in the lap that puts it nearest to where the car is now."""
    length = race.settings.lap_length
    first = max(race.car(name).steps - length // 2, 0)
    spots = range(first, first + length, max(length // _MOST_DASHES, 1))
    return spots[_ROUTE.nearest(point, [_distance(race, steps) for steps in spots])]


def _place(race: SpeedState, name: str, steps: int) -> Command:
    return Command("place", {"car": name, "by": steps - race.car(name).steps})


DRAWING = Drawing(__package__, picture, Placing(_positions, _nearest, _place))
