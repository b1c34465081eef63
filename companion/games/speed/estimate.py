"""Many heats at once, for fields and distances that are not solved exactly."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from companion.games.speed.rules import RUN_TO_THE_FINISH, move_of
from companion.games.speed.state import Heat

Table = NDArray[np.int64]
"""By car and by heat."""
_WAYS = 6**3
# For one, two and three dice in turn, so that one random number is a whole throw.
_MOVES, _BLOWS = np.array(
    [move_of(faces[:dice]) for dice in (1, 2, 3) for faces in product(range(1, 7), repeat=3)]
).T.copy()


def shares(heat: Heat, heats: int, *, holds: str | None = None) -> list[float]:
    """How often each car wins from here, if each fires its nitro on the run to the finish.

    The car that `holds` does not fire in this turn. The dice are the same in every call, so that
    a board shows the same figure each time, and two choices are compared on equal terms.
    """
    dice, settings, cars = np.random.default_rng(0), heat.settings, heat.cars

    def each(values: list[int]) -> Table:
        return np.array(values, dtype=np.int64)[:, None]

    to_go = each([settings.goal - car.steps for car in cars]).repeat(heats, axis=1)
    last, damaged = each([car.last_move for car in cars]), each([car.damaged for car in cars])
    ready, lit = (each([car.nitro == nitro for car in cars]) for nitro in ("ready", "lit"))
    place = each([heat.order.index(car.name) for car in cars])
    throwing = each([car.name in heat.waiting for car in cars])
    may_fire = each([car.name != holds for car in cars])
    lanes, wins = each(list(range(len(cars)))), np.zeros(len(cars))
    while to_go.size:
        fires = lit | (ready & may_fire & (to_go.min(axis=0) <= RUN_TO_THE_FINISH))
        throw = (1 - damaged + fires) * _WAYS + dice.integers(_WAYS, size=to_go.shape)
        moved = _MOVES[throw]
        to_go, last = to_go - moved * throwing, np.where(throwing, moved, last)
        damaged, ready = damaged | (_BLOWS[throw] & throwing), ready & ~(fires & throwing)
        if (over := to_go.min(axis=0) <= 0).any():
            merit = np.where(to_go <= 0, last, 0) << 32
            merit = (merit - place * (settings.tie == "first")).compress(over, axis=1)
            best = merit == merit.max(axis=0)
            wins += (best / best.sum(axis=0)).sum(axis=1)
            to_go, last, damaged, ready = (
                table.compress(~over, axis=1) for table in (to_go, last, damaged, ready)
            )
        place = to_go * len(cars) * (settings.order == "leader") + lanes
        throwing, may_fire, lit = each([1]), each([1]), each([0])
    return list(map(float, wins / heats))
