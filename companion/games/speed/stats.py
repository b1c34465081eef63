"""Each player's numbers, and the columns that `companion stats` shows them in."""

from companion.api import Figures, Section, Statistic
from companion.games.speed.state import SpeedState

STATISTICS = (
    Section(
        "On the road",
        (
            Statistic("steps", "steps"),
            Statistic("engine_blown", "engines blown"),
            Statistic("nitro_used", "nitros fired"),
        ),
    ),
)


def figures(race: SpeedState) -> Figures:
    return {
        car.name: {
            "lane": lane,
            "steps": car.steps,
            "turns": race.turn,
            "engine_blown": int(car.damaged),
            "nitro_used": int(car.nitro != "ready"),
        }
        for lane, car in enumerate(race.cars, 1)
    }
