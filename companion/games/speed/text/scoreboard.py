"""The board: a row for each car."""

from companion.api import Badge, Board, Row, Track
from companion.engine.dice import dice_count
from companion.engine.text import counted
from companion.games.speed.rules.positions import spot_of
from companion.games.speed.settings import USUAL_DICE
from companion.games.speed.state import Car, SpeedState
from companion.games.speed.text.wording import course, where


def board(race: SpeedState) -> Board:
    rows = tuple(_row(race, car) for car in race.cars)
    return Board(rows, course(race.settings), f"turn {race.turn}")


def _row(race: SpeedState, car: Car) -> Row:
    settings = race.settings
    lap = settings.lap_at(car.steps)
    facts = {
        "steps": car.steps,
        "lap": lap,
        "damaged": car.damaged,
        "nitro": car.has_nitro_ready,
        "nitros": car.nitros,
        "dice": car.dice,
        "retired": bool(car.retired),
    }
    if car.retired:
        return Row(car.name, facts, (Badge("retired", "bad"),), where="off the road")
    return Row(
        car.name,
        facts,
        badges=(
            Badge("finished", "good")
            if race.has_crossed(car)
            else Badge(f"lap {lap}/{settings.laps}"),
            _nitro(car),
            _engine(car),
        ),
        track=Track(settings.lap_length, car.steps - (lap - 1) * settings.lap_length, lap),
        where=where(spot_of(race, car)),
        position=str(car.steps),
    )


def _nitro(car: Car) -> Badge:
    if car.is_nitro_on:
        return Badge("NITRO ON", "good")
    if car.nitros:
        return Badge("nitro ready" if car.nitros == 1 else counted(car.nitros, "nitro"), "good")
    return Badge("nitro used" if car.nitros_fired else "no nitro", "faint")


def _engine(car: Car) -> Badge:
    if car.damaged:
        return Badge("ENGINE BLOWN", "bad")
    return Badge("engine ok", "faint") if car.dice == USUAL_DICE else Badge(dice_count(car.dice))
