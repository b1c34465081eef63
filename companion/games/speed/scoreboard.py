"""The board of a heat, and its result."""

from companion.engine.board import Badge, Board, Figures, Outcome, Row, Track
from companion.engine.statistics import Section, Statistic
from companion.engine.text import listed
from companion.games.speed.rules import ranking
from companion.games.speed.spots import spot_of
from companion.games.speed.state import Car, Heat
from companion.games.speed.wording import distance, where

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
_NITRO = {
    "ready": Badge("nitro ready", "good"),
    "lit": Badge("NITRO ON", "good"),
    "used": Badge("nitro used", "faint"),
}
_REASONS = {
    "first_over": "",
    "longest_move": " with the longest move",
    "moved_first": " by moving first",
    "roll_off": " by a roll-off",
}


def board(heat: Heat) -> Board:
    rows = tuple(_row(heat, car) for car in heat.cars)
    return Board(distance(heat.settings), f"turn {heat.turn}", rows)


def outcome(heat: Heat) -> Outcome | None:
    if heat.waiting:
        return None
    ranked = ranking(heat)
    ending = _ending(heat, ranked[0], ranked[1])
    behind = listed(car.name for car in ranked[1:])
    return Outcome(
        places=tuple((car.name,) for car in ranked),
        ending=ending,
        summary=f"{ranked[0].name} wins in turn {heat.turn}{_REASONS[ending]}, ahead of {behind}.",
        figures=figures(heat),
    )


def figures(heat: Heat) -> Figures:
    return {
        car.name: {
            "lane": lane,
            "steps": car.steps,
            "turns": heat.turn,
            "engine_blown": int(car.damaged),
            "nitro_used": int(car.nitro != "ready"),
        }
        for lane, car in enumerate(heat.cars, 1)
    }


def _ending(heat: Heat, winner: Car, second: Car) -> str:
    if heat.roll_off_round:
        return "roll_off"
    if not heat.has_crossed(second):
        return "first_over"
    return "longest_move" if winner.last_move > second.last_move else "moved_first"


def _row(heat: Heat, car: Car) -> Row:
    settings = heat.settings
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
            if heat.has_crossed(car)
            else Badge(f"lap {lap}/{settings.laps}"),
            _NITRO[car.nitro],
            Badge("ENGINE BLOWN", "bad") if car.damaged else Badge("engine ok", "faint"),
        ),
        track=Track(settings.lap_length, car.steps - (lap - 1) * settings.lap_length, lap),
        where=where(spot_of(heat, car)),
        position=str(car.steps),
    )
