"""Each player's numbers, and the columns that `companion stats` shows them in."""

from companion.engine.board import Figures
from companion.engine.statistics import Section, Statistic
from companion.games.bmx.state import BmxState

STATISTICS = (
    Section(
        "On the track",
        (Statistic("spaces", "spaces"), Statistic("exhaustion_taken", "times exhausted")),
    ),
)


def figures(race: BmxState) -> Figures:
    return {
        bike.name: {
            "spaces": max(bike.position, 0),
            "exhaustion_taken": bike.exhaustion_taken,
            "rounds": race.round,
        }
        for bike in race.bikes
    }
