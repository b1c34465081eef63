"""The gates with the ships between them, and a card for each ship."""

from collections.abc import Iterator
from heapq import nlargest
from math import ceil, sin
from typing import NamedTuple

from companion.engine.drawing import Drawing, Mark, Picture, Standing, places_by
from companion.engine.game import Events
from companion.engine.routes import Pose, Route
from companion.engine.text import counted
from companion.games.space_race.charge_names import CHARGE_NAMES
from companion.games.space_race.state import (
    CHARGES,
    LASTING_TOKENS,
    MINE_HULL,
    ROUND_TOKENS,
    Ship,
    SpaceRaceState,
)

_ROUTE = Route([(x, 140 + 16 * sin(x / 120)) for x in range(0, 1231, 30)])
_COURSE_WIDTH = 180
_LARGEST_SHIP = 90


class Gate(NamedTuple):
    """A gate of the course."""

    number: int
    pose: Pose
    is_finish: bool


class DrawnShip(NamedTuple):
    """A ship on the course, and its card."""

    ship: Ship
    pose: Pose
    size: float
    lap: int
    title: str
    subtitle: str
    status: str
    tokens: tuple[Mark, ...]


class Course(NamedTuple):
    """All that the template draws."""

    route: Route
    gates: tuple[Gate, ...]
    ships: tuple[DrawnShip, ...]
    mines: tuple[Standing, ...]
    columns: int


def picture(race: SpaceRaceState, happened: Events) -> Picture:
    settings, count = race.settings, _gates_drawn(race)
    gates = tuple(
        Gate(settings.gate_after(n), _ROUTE.pose((n + 1) * _gap(race)), n == count - 1)
        for n in range(count)
    )
    ships = tuple(_drawn(race, ship) for ship in race.ships)
    mines = tuple(
        Standing(mine.name, marks=(Mark("hull", "hull", MINE_HULL - mine.cards),))
        for mine in race.mines
        if not mine.gone
    )
    rows = 1 if len(ships) <= 3 else 2 if len(ships) <= 8 else 3 if len(ships) <= 15 else 4
    course = Course(_ROUTE, gates, ships, mines, ceil(len(ships) / rows))
    return Picture(_standings(race), course, (*map(_piece, ships), *mines))


def _standings(race: SpaceRaceState) -> tuple[Standing, ...]:
    """Only the gates of each player's leading ships count: as many ships as have to finish."""
    passed = {
        player: [ship.gates for ship in race.fleet(player) if not ship.out]
        for player in race.players
    }
    gates = {player: nlargest(race.to_finish, own) for player, own in passed.items()}
    places = places_by(
        {player: (player in race.winners, bool(own), sum(own)) for player, own in gates.items()}
    )
    goal = counted(race.settings.crossings * race.to_finish, "gate")
    return tuple(
        Standing(player, f"{sum(own)} of {goal}" if own else "Out", place=places[player])
        for player, own in gates.items()
    )


def _gates_drawn(race: SpaceRaceState) -> int:
    """Where gate 1 is also the finish, it is drawn again at the end."""
    return race.settings.gates + (1 if race.settings.start_is_finish else 0)


def _gap(race: SpaceRaceState) -> float:
    return _ROUTE.length / (_gates_drawn(race) + 1)


def _passed_in_lap(race: SpaceRaceState, ship: Ship) -> int:
    return ship.gates - (race.settings.lap_at(ship.gates) - 1) * race.settings.gates


def _drawn(race: SpaceRaceState, ship: Ship) -> DrawnShip:
    """Ships that wait for the same gate fly in rows, and are smaller where they are many."""
    passed, gap = _passed_in_lap(race, ship), _gap(race)
    here = [other for other in race.ships if _passed_in_lap(race, other) == passed]

    def size_with(rows: int) -> float:
        return min(_LARGEST_SHIP, _COURSE_WIDTH / rows, gap * 0.8 / ceil(len(here) / rows))

    rows = max(range(len(here), 0, -1), key=size_with)
    size, (column, row) = size_with(rows), divmod(here.index(ship), rows)
    behind = (column - (ceil(len(here) / rows) - 1) / 2) * size
    pose = _ROUTE.pose((passed + 0.5) * gap - behind, round((row - (rows - 1) / 2) * size, 1))
    card, lap = ship.card, race.settings.lap_at(ship.gates)
    title, subtitle = (card.pilot_name, ship.name) if card.pilot_name else (ship.name, card.label)
    tokens = tuple(_tokens(ship))
    return DrawnShip(ship, pose, round(size), lap, title, subtitle, _status(race, ship), tokens)


def _status(race: SpaceRaceState, ship: Ship) -> str:
    settings = race.settings
    if not ship.is_flying:
        return "Out" if ship.out else "Destroyed"
    if race.has_finished(ship):
        return "Finished"
    lap = f", lap {settings.lap_at(ship.gates)}" if settings.laps > 1 else ""
    return f"To gate {settings.gate_after(ship.gates)}{lap}"


def _tokens(ship: Ship) -> Iterator[Mark]:
    for kind in ("faceup", *LASTING_TOKENS, *ROUND_TOKENS):
        if amount := ship.amount(kind):
            yield Mark(kind, kind, amount if amount > 1 else None)
    if ship.lock:
        yield Mark("lock", f"lock on {ship.lock}")
    for kind in CHARGES:
        if getattr(ship.card, kind):
            symbol = kind if kind in ("force", "devices") else "charge"
            yield Mark(symbol, CHARGE_NAMES.get(kind, kind), ship.amount(kind))


def _piece(drawn: DrawnShip) -> Standing:
    ship = drawn.ship
    health = Mark("shield", "shields", ship.shields), Mark("hull", "hull", ship.hull)
    label = f"{drawn.title} ({ship.name})" if drawn.title != ship.name else ""
    return Standing(ship.name, drawn.status, health + drawn.tokens, owner=ship.player, label=label)


DRAWING = Drawing(__package__, picture)
