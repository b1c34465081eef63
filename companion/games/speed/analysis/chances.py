"""Each car's chance at any moment of a race, and the best use of a nitro."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from math import comb
from typing import NamedTuple

from companion.api import Chances, Command, Illegal
from companion.games.speed.analysis import estimate, solver
from companion.games.speed.analysis.solver import DAMAGED, NEGLIGIBLE, NITRO, Values
from companion.games.speed.policy import policy
from companion.games.speed.rules import core
from companion.games.speed.settings import SpeedSettings
from companion.games.speed.state import Car, SpeedState

LONGEST_SOLVED = 600
"""The most steps for which the whole solution is kept in memory, where it takes 46 MB."""
LONGEST_ESTIMATED = 200
"""The most steps for which chances are estimated during a race."""
LIVE_RACES = 1000
"""How many races are simulated for one estimate during a race."""


class _CarProgress(NamedTuple):
    """How far a car is from the finish, and what else the solver needs to know of it."""

    to_go: int
    condition: int
    last_move: int


def is_solved(race: SpeedState) -> bool:
    return len(race.cars) == 2 and race.settings.goal <= LONGEST_SOLVED


def chances(race: SpeedState, *, fires: bool | None = None) -> Chances:
    """Each car's chance to win.

    `fires` says whether the next car to throw fires its nitro. With None it does whichever is
    better.
    """
    if not race.waiting:
        winner = core.ranking(race)[0]
        return Chances({car.name: float(car == winner) for car in race.cars}, is_exact=True)
    if race.roll_off_round:
        return Chances(_roll_off(race), is_exact=True)
    thrower = race.car(race.waiting[0])
    if fires:
        race = race.with_car(thrower._replace(nitro="lit"))
    if is_solved(race):
        inner = _TwoCars(race).value(holds=fires is False)
        return Chances(dict(zip(race.names, (inner, 1 - inner), strict=True)), is_exact=True)
    if race.settings.goal > LONGEST_ESTIMATED:
        raise Illegal(
            f"This heat is too long for odds at the table: they reach {LONGEST_SOLVED} steps "
            f"for two cars, and {LONGEST_ESTIMATED} for more.",
            "too_long_for_odds",
        )
    shares = estimate.shares(race, LIVE_RACES, holds=thrower.name if fires is False else None)
    return Chances(dict(zip(race.names, shares, strict=True)), is_exact=False)


def can_fire(race: SpeedState) -> bool:
    return race.car(race.waiting[0]).nitro == "ready" and not race.roll_off_round


def best_command(race: SpeedState) -> Command | None:
    """The nitro command, if firing now is best.

    In a race that is not solved exactly, it fires on the final stretch.
    """
    if not can_fire(race):
        return None
    name, nitro = race.waiting[0], Command("nitro", {"car": race.waiting[0]})
    if not is_solved(race):
        return nitro if policy(race) else None
    fired, kept = (chances(race, fires=fires).to_win[name] for fires in (True, False))
    return nitro if fired > kept + NEGLIGIBLE else None


def rows_for(settings: SpeedSettings, steps: int) -> "islice[solver.SolvedRow]":
    """The solution for two cars that each have up to `steps` to go."""
    leader_first, share = settings.order == "leader", _tie_to_first(settings)
    return islice(solver.rows(steps, leader_first=leader_first, tie_to_first=share), steps)


@lru_cache(maxsize=1)
def _solution(settings: SpeedSettings) -> list[Values]:
    return [row.values for row in rows_for(settings, settings.goal)]


def _tie_to_first(settings: SpeedSettings) -> float:
    return 1.0 if settings.tie == "first" else 0.5


class _TwoCars:
    """Works out the inner car's exact chance in the middle of a turn.

    It tries every throw that is left in this turn, and looks up the rest in the solver's table.
    """

    def __init__(self, race: SpeedState) -> None:
        self._heat = race
        self._table = _solution(race.settings)
        to_first = _tie_to_first(race.settings)
        self._tie = to_first if race.order[0] == race.names[0] else 1 - to_first

    def value(self, *, holds: bool) -> float:
        race = self._heat
        lanes = [race.names.index(name) for name in race.waiting]
        inner, outer = (
            _CarProgress(race.settings.goal - car.steps, _condition(car), car.last_move)
            for car in race.cars
        )
        return self._throw(lanes, inner, outer, holds)

    def _throw(
        self, lanes: Sequence[int], inner: _CarProgress, outer: _CarProgress, holds: bool
    ) -> float:
        lane, rest = lanes[0], lanes[1:]
        own, nitro = (outer if lane else inner), self._heat.cars[lane].nitro
        choices = [nitro == "lit"]
        if nitro == "ready" and not holds:
            choices.append(True)
        values = []
        for fires in choices:
            value = 0.0
            for move, condition, chance in solver.throws(own.condition, fires=fires):
                moved = _CarProgress(own.to_go - move, condition, move)
                pair = (inner, moved) if lane else (moved, outer)
                value += chance * (self._throw(rest, *pair, False) if rest else self._after(*pair))
            values.append(value)
        return min(values) if lane else max(values)

    def _after(self, inner: _CarProgress, outer: _CarProgress) -> float:
        if inner.to_go > 0 and outer.to_go > 0:
            return self._table[inner.to_go - 1].item(
                inner.condition, outer.condition, outer.to_go - 1
            )
        own, other = (car.last_move if car.to_go <= 0 else 0 for car in (inner, outer))
        return self._tie if own == other else float(own > other)


def _condition(car: Car) -> int:
    return (0 if car.nitro == "used" else NITRO) | (DAMAGED if car.damaged else 0)


def _roll_off(race: SpeedState) -> dict[str, float]:
    """The chances in a roll-off. The highest die wins, and those who share it throw again."""
    thrown = {c.name: c.roll_off[-1] for c in race.cars if len(c.roll_off) == race.roll_off_round}
    best, waiting = max(thrown.values(), default=0), len(race.waiting)
    leaders = [name for name, face in thrown.items() if face == best]
    # The chance that none of the others is higher and `level` of them match, shared out.
    each_leader = sum(
        comb(waiting, level) * (best - 1) ** (waiting - level) / 6**waiting / (len(leaders) + level)
        for level in range(waiting + 1 if leaders else 0)
    )
    each_waiting = (1 - each_leader * len(leaders)) / waiting
    return (
        dict.fromkeys(race.names, 0.0)
        | dict.fromkeys(race.waiting, each_waiting)
        | dict.fromkeys(leaders, each_leader)
    )
