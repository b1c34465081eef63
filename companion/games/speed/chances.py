"""Each car's chance at any moment of a heat, and the best use of a nitro."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from math import comb
from typing import NamedTuple

from companion.engine.errors import Illegal
from companion.engine.moves import Command
from companion.engine.odds import Chances
from companion.games.speed import estimate, rules, solver
from companion.games.speed.settings import SpeedSettings
from companion.games.speed.solver import DAMAGED, NEGLIGIBLE, NITRO, Values
from companion.games.speed.state import Car, Heat

LONGEST_SOLVED = 600
"""Steps, for a table that is kept whole: 46 MB. It is the most laps of a usual length."""
LONGEST_ESTIMATED = 200
LIVE_HEATS = 1000


class _Standing(NamedTuple):
    to_go: int
    condition: int
    last_move: int


def is_solved(heat: Heat) -> bool:
    return len(heat.cars) == 2 and heat.settings.goal <= LONGEST_SOLVED


def chances(heat: Heat, *, fires: bool | None = None) -> Chances:
    """With the car on turn firing its nitro, keeping it, or else doing whichever is better."""
    if not heat.waiting:
        winner = rules.ranking(heat)[0]
        return Chances({car.name: float(car == winner) for car in heat.cars}, is_exact=True)
    if heat.roll_off_round:
        return Chances(_roll_off(heat), is_exact=True)
    thrower = heat.car(heat.waiting[0])
    if fires:
        heat = heat.with_car(thrower._replace(nitro="lit"))
    if is_solved(heat):
        inner = _TwoCars(heat).value(holds=fires is False)
        return Chances(dict(zip(heat.names, (inner, 1 - inner), strict=True)), is_exact=True)
    if heat.settings.goal > LONGEST_ESTIMATED:
        raise Illegal(
            f"This heat is too long for odds at the table: they reach {LONGEST_SOLVED} steps "
            f"for two cars, and {LONGEST_ESTIMATED} for more.",
            "too_long_for_odds",
        )
    shares = estimate.shares(heat, LIVE_HEATS, holds=thrower.name if fires is False else None)
    return Chances(dict(zip(heat.names, shares, strict=True)), is_exact=False)


def can_fire(heat: Heat) -> bool:
    return heat.car(heat.waiting[0]).nitro == "ready" and not heat.roll_off_round


def best_command(heat: Heat) -> Command | None:
    """Where the heat is not solved, it is the plain rule of the run to the finish."""
    if not can_fire(heat):
        return None
    name, nitro = heat.waiting[0], Command("nitro", {"car": heat.waiting[0]})
    if not is_solved(heat):
        return nitro if rules.policy(heat) else None
    fired, kept = (chances(heat, fires=fires).to_win[name] for fires in (True, False))
    return nitro if fired > kept + NEGLIGIBLE else None


def rows_for(settings: SpeedSettings) -> "islice[solver.Row]":
    leader_first, share = settings.order == "leader", _tie_to_first(settings)
    rows = solver.rows(settings.goal, leader_first=leader_first, tie_to_first=share)
    return islice(rows, settings.goal)


@lru_cache(maxsize=1)
def table_for(settings: SpeedSettings) -> list[Values]:
    return [row.values for row in rows_for(settings)]


def _tie_to_first(settings: SpeedSettings) -> float:
    return 1.0 if settings.tie == "first" else 0.5


class _TwoCars:
    """Plays out the rest of this turn, in whatever order it is left, and looks the next one up."""

    def __init__(self, heat: Heat) -> None:
        self._heat = heat
        self._table = table_for(heat.settings)
        to_first = _tie_to_first(heat.settings)
        self._tie = to_first if heat.order[0] == heat.names[0] else 1 - to_first

    def value(self, *, holds: bool) -> float:
        heat = self._heat
        lanes = [heat.names.index(name) for name in heat.waiting]
        inner, outer = (
            _Standing(heat.settings.goal - car.steps, _condition(car), car.last_move)
            for car in heat.cars
        )
        return self._throw(lanes, inner, outer, holds)

    def _throw(
        self, lanes: Sequence[int], inner: _Standing, outer: _Standing, holds: bool
    ) -> float:
        lane, rest = lanes[0], lanes[1:]
        own, nitro = (outer if lane else inner), self._heat.cars[lane].nitro
        choices = (
            (True,) if nitro == "lit" else (False, True)[: 1 + (nitro == "ready" and not holds)]
        )
        values = []
        for fires in choices:
            value = 0.0
            for move, condition, chance in solver.throws(own.condition, fires=fires):
                moved = _Standing(own.to_go - move, condition, move)
                pair = (inner, moved) if lane else (moved, outer)
                value += chance * (self._throw(rest, *pair, False) if rest else self._after(*pair))
            values.append(value)
        return min(values) if lane else max(values)

    def _after(self, inner: _Standing, outer: _Standing) -> float:
        if inner.to_go > 0 and outer.to_go > 0:
            return self._table[inner.to_go - 1].item(
                inner.condition, outer.condition, outer.to_go - 1
            )
        own, other = (car.last_move if car.to_go <= 0 else 0 for car in (inner, outer))
        return self._tie if own == other else float(own > other)


def _condition(car: Car) -> int:
    return NITRO * (car.nitro != "used") + DAMAGED * car.damaged


def _roll_off(heat: Heat) -> dict[str, float]:
    """The highest die wins, and those who share it have equal chances again."""
    thrown = {c.name: c.roll_off[-1] for c in heat.cars if len(c.roll_off) == heat.roll_off_round}
    best, waiting = max(thrown.values(), default=0), len(heat.waiting)
    leaders = [name for name, face in thrown.items() if face == best]
    # The chance that none of the others is higher and `level` of them match, shared out.
    each_leader = sum(
        comb(waiting, level) * (best - 1) ** (waiting - level) / 6**waiting / (len(leaders) + level)
        for level in range(waiting + 1 if leaders else 0)
    )
    each_waiting = (1 - each_leader * len(leaders)) / waiting
    return {
        name: each_leader if name in leaders else each_waiting * (name in heat.waiting)
        for name in heat.names
    }
