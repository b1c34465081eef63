"""What each move does. S1 to S7 are rule numbers in the manual."""

from functools import cache

from companion.api import Answer, Event, Illegal, Move
from companion.engine.dice import dice_count
from companion.engine.game import Events
from companion.games.speed import events
from companion.games.speed.rules import overrules
from companion.games.speed.rules.positions import spot_of
from companion.games.speed.rules.turns import end_turn
from companion.games.speed.state import Car, SpeedState


@cache
def move_of(faces: tuple[int, ...]) -> tuple[int, bool]:
    """The steps that a throw moves a car, and whether it blows the engine (S2, S4)."""
    blown = faces.count(6) >= 2
    return (sum(faces) + 1) // 2 if blown else sum(faces), blown


def advance(race: SpeedState, move: Move) -> tuple[SpeedState, Events]:
    if isinstance(move, Answer):
        throw = _roll_off if race.roll_off_round else _drive
        race, happened = throw(race, race.car(move.who), move.dice)
    elif move.name == "nitro":
        return _fire_nitro(race, race.car(str(move.args["car"])))
    elif move.name == "pit":
        race, happened = _pit(race, race.car(str(move.args["car"])))
    else:
        return overrules.overrule(race, move)
    if race.waiting:
        return race, happened
    race, ending = end_turn(race)
    return race, happened + ending


def _drive(race: SpeedState, car: Car, faces: tuple[int, ...]) -> tuple[SpeedState, Events]:
    """Move a car by its throw (S2, S4 to S6)."""
    name, settings, (moved, blown) = car.name, race.settings, move_of(faces)
    after = car.moved(moved)
    happened: list[Event] = [events.Moved(name, faces, moved)]
    if blown:
        happened.append(events.EngineBlown(name, moved, again=car.damaged))
        after = after._replace(damaged=True, engines_blown=car.engines_blown + (not car.damaged))
    if car.is_nitro_on:
        after = after._replace(is_nitro_on=False)
    elif len(faces) > car.plain_dice:
        happened.append(events.NitroFired(name))
        after = after._replace(nitros=car.nitros - 1, nitros_fired=car.nitros_fired + 1)
    race = race.after_turn_of(after)
    happened.append(events.Stopped(name, after.steps, spot_of(race, after)))
    if after.steps >= race.goal:
        happened.append(events.Crossed(name, race.waiting))
    elif (lap := settings.lap_at(after.steps)) > car.steps // settings.lap_length + 1:
        happened.append(events.LapStarted(name, lap, settings.laps))
    return race, tuple(happened)


def _roll_off(race: SpeedState, car: Car, faces: tuple[int, ...]) -> tuple[SpeedState, Events]:
    after = car._replace(roll_off=car.roll_off + faces)
    return race.after_turn_of(after), (events.RolledOff(car.name, faces[0]),)


def _fire_nitro(race: SpeedState, car: Car) -> tuple[SpeedState, Events]:
    if race.roll_off_round:
        raise Illegal("There is no nitro in a roll-off: throw 1 die.", "in_roll_off")
    if car.is_nitro_on:
        raise _nitro_is_on(car)
    if not car.nitros:
        spent = {0: "has no nitro", 1: "has used its one nitro"}
        has = spent.get(car.nitros_fired, "has used all its nitros")
        raise Illegal(f"{car.name} {has}: throw without it.", "nitro_used")
    _check_is_waiting(race, car, "nitro before its next throw")
    after = car._replace(is_nitro_on=True, nitros=car.nitros - 1, nitros_fired=car.nitros_fired + 1)
    return race.with_car(after), (events.NitroFired(car.name),)


def _pit(race: SpeedState, car: Car) -> tuple[SpeedState, Events]:
    if not race.settings.pit:
        raise Illegal(
            "This race has no pit stops, since the house rule pit is off.",
            "no_pits",
            expected=f"set {car.name} engine ok to repair an engine anyway",
        )
    if race.roll_off_round:
        raise Illegal("There is no pit stop in a roll-off: throw 1 die.", "in_roll_off")
    _check_is_waiting(race, car, "pit in place of its next throw")
    if not car.damaged:
        raise Illegal(f"{car.name}'s engine is sound, and needs no pit stop.", "engine_sound")
    if car.is_nitro_on:
        raise _nitro_is_on(car)
    after = car._replace(damaged=False, last_move=0, pit_stops=car.pit_stops + 1)
    return race.after_turn_of(after), (events.Pitted(car.name),)


def _nitro_is_on(car: Car) -> Illegal:
    text = f"{car.name}'s nitro is already on: throw {dice_count(car.plain_dice + 1)}."
    return Illegal(text, "nitro_already_on")


def _check_is_waiting(race: SpeedState, car: Car, expected: str) -> None:
    overrules.check_is_racing(car)
    if car.name not in race.waiting:
        raise Illegal(f"{car.name} has thrown in this turn.", "already_thrown", expected=expected)
