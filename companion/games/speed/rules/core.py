"""The start of a race, and what each move does. S1 to S7 are rule numbers in the manual."""

from itertools import chain, count, islice
from typing import cast

from companion.api import (
    Answer,
    Arguments,
    BadSetting,
    Event,
    Events,
    Illegal,
    Move,
    counted,
    visible,
)
from companion.games.speed import events
from companion.games.speed.rules.positions import spot_of, steps_meant
from companion.games.speed.settings import MOST_CARS, SpeedSettings
from companion.games.speed.state import Car, SpeedState


def start(settings: SpeedSettings, names: tuple[str, ...]) -> tuple[SpeedState, Events]:
    cars = (*map(Car, names), *(Car(name, is_bot=True) for name in bots(settings, names)))
    if not 2 <= len(cars) <= MOST_CARS:
        problem = f"cannot be {settings.bots} with {counted(len(names), 'driver')}"
        raise BadSetting("bots", problem, f"a heat has 2 to {MOST_CARS} cars in all")
    race = _set_order(SpeedState(settings, cars))
    return race, (events.HeatStarted(race.names),)


def bots(settings: SpeedSettings, names: tuple[str, ...]) -> tuple[str, ...]:
    """The bots' names, none of which is also a player's."""
    if not settings.bots:
        return ()
    taken = set(map(visible, names))
    numbered = (f"Bot {number}" for number in count(1))
    offered = chain(["Bot"] if settings.bots == 1 else [], numbered)
    return tuple(islice((name for name in offered if visible(name) not in taken), settings.bots))


def move_of(faces: tuple[int, ...]) -> tuple[int, bool]:
    """The steps that a throw moves a car, and whether it blows the engine (S2, S4)."""
    blown = faces.count(6) >= 2
    return (sum(faces) + 1) // 2 if blown else sum(faces), blown


def advance(race: SpeedState, move: Move) -> tuple[SpeedState, Events]:
    if isinstance(move, Answer):
        return _throw(race, race.car(move.who), cast(tuple[int, ...], move.value))
    car = race.car(str(move.args["car"]))
    return _light_nitro(race, car) if move.name == "nitro" else _place(race, car, move.args)


def ranking(race: SpeedState) -> list[Car]:
    """The cars from first to last (S7)."""
    in_order_of_moving = map(race.car, race.order)
    return sorted(in_order_of_moving, key=lambda car: _merit(race, car), reverse=True)


def _merit(race: SpeedState, car: Car) -> tuple[bool, int, tuple[int, ...]]:
    """What a car is ranked by. Higher is better."""
    crossed = race.has_crossed(car)
    return crossed, car.last_move if crossed else car.steps, car.roll_off


def _set_order(race: SpeedState) -> SpeedState:
    """Set the order of throwing for this turn (S3). Level cars stay in lane order."""
    cars = list(race.cars)
    if race.settings.order == "leader":
        cars.sort(key=lambda car: -car.steps)
    order = tuple(car.name for car in cars)
    return race._replace(order=order, waiting=order)


def _throw(race: SpeedState, car: Car, faces: tuple[int, ...]) -> tuple[SpeedState, Events]:
    waiting = tuple(name for name in race.waiting if name != car.name)
    race = race._replace(waiting=waiting, last_thrower=car.name)
    race, happened = (_roll_off if race.roll_off_round else _drive)(race, car, faces)
    if waiting:
        return race, happened
    race, ending = _end_turn(race)
    return race, happened + ending


def _drive(race: SpeedState, car: Car, faces: tuple[int, ...]) -> tuple[SpeedState, Events]:
    """Move a car by its throw (S2, S4 to S6)."""
    moved, blown = move_of(faces)
    boosted = len(faces) > car.plain_dice
    after = car._replace(
        steps=car.steps + moved,
        last_move=moved,
        damaged=car.damaged or blown,
        nitro="used" if boosted else car.nitro,
    )
    race = race.with_car(after)
    happened: list[Event] = [events.Moved(car.name, faces, moved)]
    if blown:
        happened.append(events.EngineBlown(car.name, moved, again=car.damaged))
    if boosted and car.nitro == "ready":
        happened.append(events.NitroFired(car.name))
    happened.append(events.Stopped(car.name, after.steps, spot_of(race, after)))
    lap = race.settings.lap_at(after.steps)
    if race.has_crossed(after):
        happened.append(events.Crossed(car.name, race.waiting))
    elif lap > race.settings.lap_at(car.steps):
        happened.append(events.LapStarted(car.name, lap, race.settings.laps))
    return race, tuple(happened)


def _roll_off(race: SpeedState, car: Car, faces: tuple[int, ...]) -> tuple[SpeedState, Events]:
    after = car._replace(roll_off=car.roll_off + faces)
    return race.with_car(after), (events.RolledOff(car.name, faces[0]),)


def _end_turn(race: SpeedState) -> tuple[SpeedState, Events]:
    if not any(map(race.has_crossed, race.cars)):
        return _set_order(race._replace(turn=race.turn + 1)), ()
    ranked = ranking(race)
    best = tuple(car.name for car in ranked if _merit(race, car) == _merit(race, ranked[0]))
    if len(best) > 1 and race.settings.tie == "roll-off":
        tied = race._replace(waiting=best, roll_off_round=race.roll_off_round + 1)
        return tied, (events.Tied(best),)
    return race, (events.Won(best[0]),)


def _light_nitro(race: SpeedState, car: Car) -> tuple[SpeedState, Events]:
    if race.roll_off_round:
        raise Illegal("There is no nitro in a roll-off: throw 1 die.", "in_roll_off")
    if car.nitro == "lit":
        raise Illegal(
            f"{car.name}'s nitro is already on: throw {car.plain_dice + 1} dice.",
            "nitro_already_on",
        )
    if car.nitro == "used":
        raise Illegal(f"{car.name} has used its one nitro: throw without it.", "nitro_used")
    if car.name not in race.waiting:
        raise Illegal(
            f"{car.name} has thrown in this turn.",
            "already_thrown",
            expected="nitro before its next throw",
        )
    return race.with_car(car._replace(nitro="lit")), (events.NitroFired(car.name),)


def _place(race: SpeedState, car: Car, args: Arguments) -> tuple[SpeedState, Events]:
    if race.roll_off_round:
        raise Illegal(
            "The cars have finished, and only the roll-off is left.",
            "in_roll_off",
            expected="the roll-off throw, or undo",
        )
    if args.get("rival") == car.name:
        raise Illegal(f"{car.name} cannot be measured from itself: name another car.", "same_car")
    steps = steps_meant(race, args)
    if steps < 0:
        raise Illegal(
            "That is behind the start.",
            "behind_the_start",
            expected=f"place {car.name} 0 to put it on the line",
        )
    if steps >= race.settings.goal and not race.has_crossed(car):
        raise Illegal(
            "Only a throw can finish the race: "
            f"place {car.name} at {race.settings.goal - 1} steps or fewer.",
            "past_the_finish",
        )
    after = car._replace(steps=steps)
    race = race.with_car(after)
    if race.waiting == race.order:  # Nobody has thrown yet, so the order is still open.
        race = _set_order(race)
    lap = race.settings.lap_at(steps)
    return race, (events.Placed(car.name, steps, lap, spot_of(race, after)),)
