"""The order of throwing, the end of a turn, and the order of finishing."""

from operator import attrgetter

from companion.engine.game import Events
from companion.games.speed import events
from companion.games.speed.state import Car, SpeedState

_STEPS, _NAME = attrgetter("steps"), attrgetter("name")


def order_for_a_turn(race: SpeedState) -> tuple[str, ...]:
    """The order of throwing (S3). Level cars stay in lane order."""
    cars = race.racing
    if race.settings.order == "leader":
        cars.sort(key=_STEPS, reverse=True)
    return tuple(map(_NAME, cars))


def end_turn(race: SpeedState) -> tuple[SpeedState, Events]:
    """Begin the next turn or a roll-off, or end the race."""
    if race.leaders_steps < race.goal:
        return race.at_start_of_turn(race.turn + 1, order_for_a_turn(race)), ()
    winner, *others = ranking(race)
    if race.settings.tie == "roll-off":
        level = [car for car in others if _merit(race, car) == _merit(race, winner)]
        if level:
            tied = tuple(car.name for car in (winner, *level))
            rolling = race._replace(waiting=tied, roll_off_round=race.roll_off_round + 1)
            return rolling, (events.Tied(tied),)
    return race, (events.Won(winner.name),)


def ranking(race: SpeedState) -> list[Car]:
    """The cars from first to last (S7). The first to retire comes last."""
    cars = sorted(map(race.car, race.order), key=lambda car: _merit(race, car), reverse=True)
    retired = [car for car in race.cars if car.retired]
    return cars + sorted(retired, key=lambda car: -car.retired)


def _merit(race: SpeedState, car: Car) -> tuple[bool, int, tuple[int, ...]]:
    """What a car is ranked by. Higher is better."""
    crossed = race.has_crossed(car)
    return crossed, car.last_move if crossed else car.steps, car.roll_off
