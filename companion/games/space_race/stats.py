"""Each player's numbers, and the columns that `companion stats` shows them in."""

from companion.engine.board import Figures
from companion.engine.statistics import Section, Statistic
from companion.games.space_race.state import (
    SpaceRaceState,
)

STATISTICS = (
    Section(
        "In flight",
        (
            Statistic("gates", "gates"),
            Statistic("damage_dealt", "damage dealt"),
            Statistic("ships_lost", "ships lost"),
        ),
    ),
)


def figures(race: SpaceRaceState) -> Figures:
    return {
        player: {
            "gates": sum(ship.gates for ship in race.fleet(player)),
            "damage_dealt": sum(ship.dealt for ship in race.fleet(player)),
            "rounds": race.round,
            "ships_lost": sum(ship.times_destroyed for ship in race.fleet(player)),
        }
        for player in race.players
    }
