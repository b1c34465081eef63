"""The commands by which the table overrules the referee."""

from companion.api import Command, Illegal, Seats
from companion.engine.game import Events
from companion.engine.moves import Arguments
from companion.engine.text import counted
from companion.games.speed import events
from companion.games.speed.rules.positions import spot_of, steps_meant
from companion.games.speed.rules.turns import end_turn, order_for_a_turn
from companion.games.speed.state import Car, SpeedState

_NAMES = Seats(noun="car", default_names=("Lightning",))


def overrule(race: SpeedState, command: Command) -> tuple[SpeedState, Events]:
    args = command.args
    if command.name == "rename":
        return _rename(race, race.car(str(args["car"])), str(args["name"]))
    if race.roll_off_round:
        raise Illegal(
            "The cars have finished, and only the roll-off is left.",
            "in_roll_off",
            expected="the roll-off throw, or undo",
        )
    if command.name == "laps":
        return _set_laps(race, int(args["laps"]))
    check_is_racing(car := race.car(str(args["car"])))
    if command.name == "place":
        return _place(race, car, args)
    if command.name == "retire":
        return _retire(race, car)
    if "nitros" in args:
        return _set_nitros(race, car, int(args["nitros"]))
    return _set_engine(race, car, is_blown=args["engine"] == "blown")


def check_is_racing(car: Car) -> None:
    if car.retired:
        raise Illegal(f"{car.name} has retired from this race.", "retired")


def _place(race: SpeedState, car: Car, args: Arguments) -> tuple[SpeedState, Events]:
    if args.get("rival") == car.name:
        raise Illegal(f"{car.name} cannot be measured from itself: name another car.", "same_car")
    steps = steps_meant(race, args)
    if steps < 0:
        raise Illegal(
            "That is behind the start.",
            "behind_the_start",
            expected=f"place {car.name} 0 to put it on the line",
        )
    if steps >= race.goal and not race.has_crossed(car):
        raise Illegal(
            "Only a throw can finish the race: "
            f"place {car.name} at {race.goal - 1} steps or fewer.",
            "past_the_finish",
        )
    after = car._replace(steps=steps)
    race = race.with_car(after)
    if race.waiting == race.order:  # Nobody has thrown yet, so the order is still open.
        race = race.at_start_of_turn(race.turn, order_for_a_turn(race))
    lap = race.settings.lap_at(steps)
    return race, (events.Placed(car.name, steps, lap, spot_of(race, after)),)


def _set_engine(race: SpeedState, car: Car, *, is_blown: bool) -> tuple[SpeedState, Events]:
    if car.damaged == is_blown:
        state = "blown" if is_blown else "sound"
        raise Illegal(f"{car.name}'s engine is {state} already.", "no_change")
    after = car._replace(damaged=is_blown, engines_blown=car.engines_blown + is_blown)
    return race.with_car(after), (events.EngineSet(car.name, is_blown),)


def _set_nitros(race: SpeedState, car: Car, nitros: int) -> tuple[SpeedState, Events]:
    if car.nitros == nitros:
        raise Illegal(f"{car.name} has {counted(nitros, 'nitro')} left already.", "no_change")
    return race.with_car(car._replace(nitros=nitros)), (events.NitrosSet(car.name, nitros),)


def _set_laps(race: SpeedState, laps: int) -> tuple[SpeedState, Events]:
    if laps == race.settings.laps:
        raise Illegal(f"The race has {counted(laps, 'lap')} already.", "no_change")
    settings = race.settings.model_copy(update={"laps": laps})
    if race.leaders_steps >= settings.goal:
        text = f"A car has driven {counted(laps, 'lap')}, and only a throw can finish the race."
        raise Illegal(text, "past_the_finish")
    return race._replace(settings=settings, goal=settings.goal), (events.LapsSet(laps),)


def _retire(race: SpeedState, car: Car) -> tuple[SpeedState, Events]:
    if race.has_crossed(car):
        raise Illegal(f"{car.name} has finished, and cannot retire.", "has_finished")
    number = len(race.cars) - len(race.racing) + 1
    waiting, order = (
        tuple(name for name in names if name != car.name) for names in (race.waiting, race.order)
    )
    race = race.with_car(car._replace(retired=number))._replace(waiting=waiting, order=order)
    retired = events.Retired(car.name)
    if len(order) == 1:
        return race._replace(waiting=()), (retired, events.Won(order[0]))
    race, ending = (race, ()) if waiting else end_turn(race)
    return race, (retired, *ending)


def _rename(race: SpeedState, car: Car, typed: str) -> tuple[SpeedState, Events]:
    name = _NAMES.check_name(typed, [other for other in race.names if other != car.name])
    if name == car.name:
        raise Illegal(f"That car is called {name} already.", "no_change")

    def renamed(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name if old == car.name else old for old in names)

    race = race._replace(
        names=renamed(race.names),
        waiting=renamed(race.waiting),
        order=renamed(race.order),
        last_thrower=name if race.last_thrower == car.name else race.last_thrower,
        settings=race.settings.for_players(race.names, renamed(race.names)),
    )
    return race.with_car(car._replace(name=name)), (events.Renamed(car.name, name),)
