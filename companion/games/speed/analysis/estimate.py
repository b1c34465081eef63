"""Estimates chances by simulating many races at once, where there is no exact solution."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from companion.games.speed.policy import FINAL_STRETCH
from companion.games.speed.rules.core import move_of
from companion.games.speed.state import SpeedState

ByCarAndRace = NDArray[np.int64]
"""An array with a row for each car and a column for each simulated race."""
_WAYS = 6**3
# For one, two and three dice in turn, so that one random number is a whole throw.
_MOVES, _BLOWS = np.array(
    [move_of(faces[:dice]) for dice in (1, 2, 3) for faces in product(range(1, 7), repeat=3)]
).T.copy()


def shares(race: SpeedState, races: int, *, holds: str | None = None) -> list[float]:
    """How often each car wins from here, if each fires its nitro on the final stretch.

    The car named by `holds` does not fire in this turn. The dice are the same in every call, so
    that a board shows the same figure each time, and two choices are compared on equal terms.
    """
    dice, settings, cars = np.random.default_rng(0), race.settings, race.cars

    def each(values: list[int]) -> ByCarAndRace:
        """A column with a value for each car, which holds for every heat."""
        return np.array(values, dtype=np.int64)[:, None]

    to_go = each([settings.goal - car.steps for car in cars]).repeat(races, axis=1)
    last, damaged = each([car.last_move for car in cars]), each([car.damaged for car in cars])
    ready, lit = (each([car.nitro == nitro for car in cars]) for nitro in ("ready", "lit"))
    place = each([race.order.index(car.name) for car in cars])
    throwing = each([car.name in race.waiting for car in cars])
    may_fire = each([car.name != holds for car in cars])
    lanes, wins = each(list(range(len(cars)))), np.zeros(len(cars))
    while to_go.size:
        fires = lit | (ready & may_fire & (to_go.min(axis=0) <= FINAL_STRETCH))
        throw = (1 - damaged + fires) * _WAYS + dice.integers(_WAYS, size=to_go.shape)
        moved = _MOVES[throw]
        to_go, last = to_go - np.where(throwing, moved, 0), np.where(throwing, moved, last)
        damaged, ready = damaged | (_BLOWS[throw] & throwing), ready & ~(fires & throwing)
        if (over := to_go.min(axis=0) <= 0).any():
            # The longest move wins. The shift leaves room for the order of moving to break a tie.
            merit = np.where(to_go <= 0, last, 0) << 32
            if settings.tie == "first":
                merit = merit - place
            merit = merit.compress(over, axis=1)
            best = merit == merit.max(axis=0)
            wins += (best / best.sum(axis=0)).sum(axis=1)
            to_go, last, damaged, ready = (
                table.compress(~over, axis=1) for table in (to_go, last, damaged, ready)
            )
        place = to_go * len(cars) + lanes if settings.order == "leader" else lanes
        throwing, may_fire, lit = each([1]), each([1]), each([0])
    return list(map(float, wins / races))
