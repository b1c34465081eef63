"""The result of a finished race: the places, and how it ended."""

from companion.api import Outcome
from companion.engine.text import listed
from companion.games.speed.rules.turns import ranking
from companion.games.speed.state import Car, SpeedState
from companion.games.speed.stats import figures

_REASONS = {
    "first_over": "",
    "longest_move": " with the longest move",
    "moved_first": " by moving first",
    "roll_off": " by a roll-off",
    "last_racing": " as the last car racing",
}


def outcome(race: SpeedState) -> Outcome | None:
    if race.waiting:
        return None
    ranked = ranking(race)
    ending = _ending(race, ranked[0], ranked[1])
    behind = listed(car.name for car in ranked[1:])
    return Outcome(
        places=tuple((car.name,) for car in ranked),
        ending=ending,
        summary=f"{ranked[0].name} wins in turn {race.turn}{_REASONS[ending]}, ahead of {behind}.",
        figures=figures(race),
    )


def _ending(race: SpeedState, winner: Car, second: Car) -> str:
    if not race.has_crossed(winner):
        return "last_racing"
    if race.roll_off_round:
        return "roll_off"
    if not race.has_crossed(second):
        return "first_over"
    return "longest_move" if winner.last_move > second.last_move else "moved_first"
