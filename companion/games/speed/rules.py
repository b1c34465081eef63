"""S1 to S7, as docs/speed.md numbers them."""

from itertools import chain, count, islice
from typing import cast

from companion.engine.errors import BadSetting, Illegal
from companion.engine.events import Event
from companion.engine.game import Events
from companion.engine.moves import Answer, Arguments, Command, Move
from companion.engine.text import counted, visible
from companion.games.speed import events
from companion.games.speed.settings import MOST_CARS, SpeedSettings
from companion.games.speed.spots import spot_of, steps_meant
from companion.games.speed.state import Car, Heat

RUN_TO_THE_FINISH = 12


def start(settings: SpeedSettings, names: tuple[str, ...]) -> tuple[Heat, Events]:
    cars = (*map(Car, names), *(Car(name, is_bot=True) for name in bots(settings, names)))
    if not 2 <= len(cars) <= MOST_CARS:
        problem = f"cannot be {settings.bots} with {counted(len(names), 'driver')}"
        raise BadSetting("bots", problem, f"a heat has 2 to {MOST_CARS} cars in all")
    heat = _line_up(Heat(settings, cars))
    return heat, (events.HeatStarted(heat.names),)


def bots(settings: SpeedSettings, names: tuple[str, ...]) -> tuple[str, ...]:
    if not settings.bots:
        return ()
    taken = set(map(visible, names))
    numbered = (f"Bot {number}" for number in count(1))
    offered = chain(["Bot"] if settings.bots == 1 else [], numbered)
    return tuple(islice((name for name in offered if visible(name) not in taken), settings.bots))


def move_of(faces: tuple[int, ...]) -> tuple[int, bool]:
    """S2 and S4: the steps, and whether the engine blows."""
    blown = faces.count(6) >= 2
    return (sum(faces) + 1) // 2 if blown else sum(faces), blown


def advance(heat: Heat, move: Move) -> tuple[Heat, Events]:
    if isinstance(move, Answer):
        return _throw(heat, heat.car(move.who), cast(tuple[int, ...], move.value))
    car = heat.car(str(move.args["car"]))
    return _light_nitro(heat, car) if move.name == "nitro" else _place(heat, car, move.args)


def ranking(heat: Heat) -> list[Car]:
    """S7, and the places behind the winner."""
    in_order_of_moving = map(heat.car, heat.order)
    return sorted(in_order_of_moving, key=lambda car: _merit(heat, car), reverse=True)


def policy(heat: Heat) -> Move | None:
    """Fire the nitro on the run to the finish, where a blown engine costs least."""
    car = heat.car(heat.waiting[0])
    nearly_over = heat.settings.goal - max(rival.steps for rival in heat.cars) <= RUN_TO_THE_FINISH
    if nearly_over and car.nitro == "ready" and not heat.roll_off_round:
        return Command("nitro", {"car": car.name})
    return None


def _merit(heat: Heat, car: Car) -> tuple[bool, int, tuple[int, ...]]:
    crossed = heat.has_crossed(car)
    return crossed, car.last_move if crossed else car.steps, car.roll_off


def _line_up(heat: Heat) -> Heat:
    """S3. The sort is stable, so level cars stay in lane order."""
    cars = list(heat.cars)
    if heat.settings.order == "leader":
        cars.sort(key=lambda car: -car.steps)
    order = tuple(car.name for car in cars)
    return heat._replace(order=order, waiting=order)


def _throw(heat: Heat, car: Car, faces: tuple[int, ...]) -> tuple[Heat, Events]:
    waiting = tuple(name for name in heat.waiting if name != car.name)
    heat = heat._replace(waiting=waiting, last_thrower=car.name)
    heat, happened = (_roll_off if heat.roll_off_round else _drive)(heat, car, faces)
    if waiting:
        return heat, happened
    heat, ending = _end_turn(heat)
    return heat, happened + ending


def _drive(heat: Heat, car: Car, faces: tuple[int, ...]) -> tuple[Heat, Events]:
    """S2, and S4 to S6."""
    moved, blown = move_of(faces)
    boosted = len(faces) > car.plain_dice
    after = car._replace(
        steps=car.steps + moved,
        last_move=moved,
        damaged=car.damaged or blown,
        nitro="used" if boosted else car.nitro,
    )
    heat = heat.with_car(after)
    happened: list[Event] = [events.Moved(car.name, faces, moved)]
    if blown:
        happened.append(events.EngineBlown(car.name, moved, again=car.damaged))
    if boosted and car.nitro == "ready":
        happened.append(events.NitroFired(car.name))
    happened.append(events.Stopped(car.name, after.steps, spot_of(heat, after)))
    lap = heat.settings.lap_at(after.steps)
    if heat.has_crossed(after):
        happened.append(events.Crossed(car.name, heat.waiting))
    elif lap > heat.settings.lap_at(car.steps):
        happened.append(events.LapStarted(car.name, lap, heat.settings.laps))
    return heat, tuple(happened)


def _roll_off(heat: Heat, car: Car, faces: tuple[int, ...]) -> tuple[Heat, Events]:
    after = car._replace(roll_off=car.roll_off + faces)
    return heat.with_car(after), (events.RolledOff(car.name, faces[0]),)


def _end_turn(heat: Heat) -> tuple[Heat, Events]:
    if not any(map(heat.has_crossed, heat.cars)):
        return _line_up(heat._replace(turn=heat.turn + 1)), ()
    ranked = ranking(heat)
    best = tuple(car.name for car in ranked if _merit(heat, car) == _merit(heat, ranked[0]))
    if len(best) > 1 and heat.settings.tie == "roll-off":
        tied = heat._replace(waiting=best, roll_off_round=heat.roll_off_round + 1)
        return tied, (events.Tied(best),)
    return heat, (events.Won(best[0]),)


def _light_nitro(heat: Heat, car: Car) -> tuple[Heat, Events]:
    if heat.roll_off_round:
        raise Illegal("There is no nitro in a roll-off: throw 1 die.", "in_roll_off")
    if car.nitro == "lit":
        raise Illegal(
            f"{car.name}'s nitro is already on: throw {car.plain_dice + 1} dice.",
            "nitro_already_on",
        )
    if car.nitro == "used":
        raise Illegal(f"{car.name} has used its one nitro: throw without it.", "nitro_used")
    if car.name not in heat.waiting:
        raise Illegal(
            f"{car.name} has thrown in this turn.",
            "already_thrown",
            expected="nitro before its next throw",
        )
    return heat.with_car(car._replace(nitro="lit")), (events.NitroFired(car.name),)


def _place(heat: Heat, car: Car, args: Arguments) -> tuple[Heat, Events]:
    if heat.roll_off_round:
        raise Illegal(
            "The cars have finished, and only the roll-off is left.",
            "in_roll_off",
            expected="the roll-off throw, or undo",
        )
    if args.get("rival") == car.name:
        raise Illegal(f"{car.name} cannot be measured from itself: name another car.", "same_car")
    steps = steps_meant(heat, args)
    if steps < 0:
        raise Illegal(
            "That is behind the start.",
            "behind_the_start",
            expected=f"place {car.name} 0 to put it on the line",
        )
    if steps >= heat.settings.goal and not heat.has_crossed(car):
        raise Illegal(
            "Only a throw can finish the race: "
            f"place {car.name} at {heat.settings.goal - 1} steps or fewer.",
            "past_the_finish",
        )
    after = car._replace(steps=steps)
    heat = heat.with_car(after)
    if heat.waiting == heat.order:  # Nobody has thrown yet, so the order is still open.
        heat = _line_up(heat)
    lap = heat.settings.lap_at(steps)
    return heat, (events.Placed(car.name, steps, lap, spot_of(heat, after)),)
