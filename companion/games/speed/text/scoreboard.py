"""The board: a row for each car."""

from companion.api import Badge, Board, Row, Track
from companion.games.speed.rules.positions import spot_of
from companion.games.speed.state import Car, SpeedState
from companion.games.speed.text.wording import distance, where

_NITRO = {
    "ready": Badge("nitro ready", "good"),
    "lit": Badge("NITRO ON", "good"),
    "used": Badge("nitro used", "faint"),
}


def board(race: SpeedState) -> Board:
    rows = tuple(_row(race, car) for car in race.cars)
    return Board(distance(race.settings), f"turn {race.turn}", rows)


def _row(race: SpeedState, car: Car) -> Row:
    settings = race.settings
    lap = settings.lap_at(car.steps)
    return Row(
        car.name,
        facts={
            "steps": car.steps,
            "lap": lap,
            "damaged": car.damaged,
            "nitro": car.nitro == "ready",
        },
        badges=(
            Badge("finished", "good")
            if race.has_crossed(car)
            else Badge(f"lap {lap}/{settings.laps}"),
            _NITRO[car.nitro],
            Badge("ENGINE BLOWN", "bad") if car.damaged else Badge("engine ok", "faint"),
        ),
        track=Track(settings.lap_length, car.steps - (lap - 1) * settings.lap_length, lap),
        where=where(spot_of(race, car)),
        position=str(car.steps),
    )
