"""The result of a finished race: the places, and how it ended."""

from itertools import groupby

from companion.api import Outcome
from companion.engine.text import winning
from companion.games.space_race.state import (
    SpaceRaceState,
)
from companion.games.space_race.stats import figures

_HOW = {
    "finished": "",
    "farthest": ", farthest past the finish",
    "last_player_in": ", as the last player in",
}


def outcome(race: SpaceRaceState) -> Outcome | None:
    if race.phase != "over":
        return None

    def progress(player: str) -> list[int]:
        return sorted((ship.gates for ship in race.fleet(player) if not ship.out), reverse=True)

    others = sorted((p for p in race.players if p not in race.winners), key=progress, reverse=True)
    places = (race.winners, *(tuple(level) for _, level in groupby(others, progress)))
    summary = f"{winning(race.winners)} in round {race.round}{_HOW[race.ending]}."
    return Outcome(places, race.ending, summary, figures(race))
