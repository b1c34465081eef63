"""How races are simulated: what is measured, and the ways to use a nitro."""

from collections.abc import Sequence

from companion.api import Command, Event, Move
from companion.engine.odds import Given, Measure, Simulation, Trial, wins_by_seat
from companion.games.speed.game import GAME
from companion.games.speed.policy import policy, timely_pit_stop
from companion.games.speed.rules import grid, turns
from companion.games.speed.settings import SpeedSettings
from companion.games.speed.state import SpeedState

_MEASURES = (
    Measure("turns", "turns"),
    Measure("engines_blown", "engines blown"),
    Measure("any_engine_blown", "an engine blows", True),
    Measure("won_with_blown_engine", "the winner's engine is blown", True),
    Measure("nitros_fired", "nitros fired"),
    Measure("close_finish", "several cross in one turn", True),
    Measure("pit_stops", "pit stops"),
)


def _trial(given: Given, players: int | None) -> Trial:
    settings = SpeedSettings.read(given)
    people = GAME.seats_for(settings, "Lane", players)
    race, _ = grid.start(settings.tied_to_names(GAME.everybody(settings, people)), people)
    return Trial(race, race.names, wins_by_seat(race.names) + _MEASURES, _measure)


def _measure(race: SpeedState, events: Sequence[Event]) -> list[int]:
    winner, cars = turns.ranking(race)[0], race.cars
    blown = sum([car.engines_blown for car in cars])
    return [
        *[car is winner for car in cars],
        *(race.turn, blown, blown > 0, winner.damaged),
        sum([car.nitros_fired for car in cars]),
        sum(map(race.has_crossed, cars)) > 1,
        sum([car.pit_stops for car in cars]),
    ]


def _early(race: SpeedState) -> Move | None:
    car = race.car(race.waiting[0])
    return _never(race) or (Command("nitro", {"car": car.name}) if race.may_fire(car) else None)


def _never(race: SpeedState) -> Move | None:
    return timely_pit_stop(race, race.car(race.waiting[0]))


def _best(race: SpeedState) -> Move | None:
    # Imported here because it loads NumPy, which the other policies do not need.
    from companion.games.speed.analysis.chances import best_command

    return best_command(race)


SIMULATION = Simulation(
    _trial,
    {"late": policy, "best": _best, "early": _early, "never": _never},
    "heat",
)
