"""How races are simulated: what is measured, and the ways to use a nitro."""

from collections.abc import Iterator, Sequence

from companion.api import (
    Command,
    Event,
    Given,
    Measure,
    Move,
    Simulation,
    Trial,
    seat_names,
    wins_by_seat,
)
from companion.games.speed.game import GAME
from companion.games.speed.policy import policy
from companion.games.speed.rules import core
from companion.games.speed.settings import SpeedSettings
from companion.games.speed.state import SpeedState

_MEASURES = (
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
    race, _ = core.start(settings, GAME.seated(settings, seat_names("Lane", drivers)))
    return Trial(race, race.names, wins_by_seat(race.names) + _MEASURES, _measure)


def _measure(race: SpeedState, events: Sequence[Event]) -> Iterator[int]:
    winner, blown = core.ranking(race)[0], sum(car.damaged for car in race.cars)
    yield from (car is winner for car in race.cars)
    yield from (race.turn, blown, blown > 0, winner.damaged)
    yield sum(car.nitro == "used" for car in race.cars)
    yield sum(map(race.has_crossed, race.cars)) > 1


def _early(race: SpeedState) -> Move | None:
    car = race.car(race.waiting[0])
    return Command("nitro", {"car": car.name}) if car.nitro == "ready" else None


def _best(race: SpeedState) -> Move | None:
    # Imported here because it loads NumPy, which the other policies do not need.
    from companion.games.speed.analysis.chances import best_command

    return best_command(race)


SIMULATION = Simulation(
    _trial,
    {"late": policy, "best": _best, "early": _early, "never": lambda race: None},
    "heat",
)
