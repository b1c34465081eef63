"""Each player's numbers, and the columns that `companion stats` shows them in."""

from companion.engine.board import Figures
from companion.engine.statistics import Section, Statistic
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
    found = {
        car.name: {
            "lane": lane,
            "steps": max(car.steps - car.head_start, 0),
            "turns": race.turn,
            "engine_blown": car.engines_blown,
            "nitro_used": car.nitros_fired,
            "pit_stops": car.pit_stops,
        }
        for lane, car in enumerate(race.cars, 1)
    }
    if not race.waiting and race.leaders_steps < race.goal:
        # A race that nobody drove to its end must not count as the quickest.
        del found[race.order[0]]["turns"]
    return found
