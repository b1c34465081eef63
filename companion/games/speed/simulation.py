"""Heats for the simulator."""

from collections.abc import Iterator, Sequence

from companion.engine.events import Event
from companion.engine.moves import Command, Move
from companion.engine.odds import Given, Measure, Simulation, Trial, seat_names, wins_by_seat
from companion.games.speed import rules
from companion.games.speed.game import GAME
from companion.games.speed.settings import SpeedSettings
from companion.games.speed.state import Heat

_FIGURES = (
    Measure("turns", "turns"),
    Measure("engines_blown", "engines blown"),
    Measure("any_engine_blown", "an engine blows", True),
    Measure("won_with_blown_engine", "the winner's engine is blown", True),
    Measure("nitros_fired", "nitros fired"),
    Measure("close_finish", "several cross in one turn", True),
)


def _trial(given: Given, players: int | None) -> Trial:
    settings = SpeedSettings.read(given)
    drivers = max(2 - settings.bots, 0) if players is None else players
    heat, _ = rules.start(settings, GAME.seated(settings, seat_names("Lane", drivers)))
    return Trial(heat, heat.names, wins_by_seat(heat.names) + _FIGURES, _measure)


def _measure(heat: Heat, events: Sequence[Event]) -> Iterator[int]:
    winner, blown = rules.ranking(heat)[0], sum(car.damaged for car in heat.cars)
    yield from (car is winner for car in heat.cars)
    yield from (heat.turn, blown, blown > 0, winner.damaged)
    yield sum(car.nitro == "used" for car in heat.cars)
    yield sum(map(heat.has_crossed, heat.cars)) > 1


def _early(heat: Heat) -> Move | None:
    car = heat.car(heat.waiting[0])
    return Command("nitro", {"car": car.name}) if car.nitro == "ready" else None


def _best(heat: Heat) -> Move | None:
    from companion.games.speed.chances import best_command

    return best_command(heat)


SIMULATION = Simulation(
    _trial,
    {"late": rules.policy, "best": _best, "early": _early, "never": lambda heat: None},
    "heat",
)
