"""Estimates chances by simulating many races at once, where there is no exact solution."""

from functools import cache
from itertools import product
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from companion.games.speed.policy import TOO_NEAR_TO_PIT, final_stretch
from companion.games.speed.rules.core import move_of
from companion.games.speed.settings import USUAL_DICE
from companion.games.speed.state import SpeedState

ByCarAndRace = NDArray[np.int64]
"""An array with a row for each car and a column for each simulated race."""


def margin(races: int) -> float:
    """How far a share of that many races may be from the true chance, 19 times in 20."""
    return 0.98 / sqrt(races)


def likely_throws(race: SpeedState) -> int:
    """Roughly how many throws one simulated race takes."""
    return len(race.cars) * (race.goal // 7 + 1)


def shares(race: SpeedState, races: int, chosen: str | None = None) -> dict[str, float]:
    """How often each car that has not retired wins from here, if all follow the simple policy.

    The next car does what is `chosen` in this turn. The dice are the same in every call, so that a
    board shows the same figure each time, and two choices are compared on equal terms.
    """
    random, settings, cars = np.random.default_rng(0), race.settings, race.racing

    def each(values: list[int]) -> ByCarAndRace:
        """A column with a value for each car, which holds for every heat."""
        return np.array(values, dtype=np.int64)[:, None]

    to_go = each([race.goal - car.steps for car in cars]).repeat(races, axis=1)
    last, damaged = each([car.last_move for car in cars]), each([car.damaged for car in cars])
    dice, nitros = each([car.dice for car in cars]), each([car.nitros for car in cars])
    place = each([race.order.index(car.name) for car in cars])
    throwing = each([car.name in race.waiting for car in cars])
    is_on = each([car.is_nitro_on for car in cars])
    told = each([bool(chosen) and car.name == race.waiting[0] for car in cars])
    lanes, wins = each(list(range(len(cars)))), np.zeros(len(cars))
    ways, moves, blows = _throws(max(int(dice.max()), USUAL_DICE) + 1)
    while to_go.size:
        nearest, is_free = to_go.min(axis=0), throwing & ~(told | is_on)
        fires = is_free & (nitros > 0) & (nearest <= final_stretch(dice, nitros))
        fires |= told & (chosen == "nitro")
        if settings.pit:
            pits = is_free & damaged & (dice > 1) & (to_go > TOO_NEAR_TO_PIT)
            pits |= told & (chosen == "pit")
            fires, throwing, damaged = fires & ~pits, throwing & ~pits, damaged & ~pits
        extra_dice = (dice - 1) * (1 - damaged) + (fires | is_on)
        throw = extra_dice * ways + random.integers(ways, size=to_go.shape)
        moved = moves[throw]
        to_go, last = to_go - moved * throwing, np.where(throwing, moved, last)
        damaged, nitros = damaged | (blows[throw] & throwing), nitros - fires
        if (over := to_go.min(axis=0) <= 0).any():
            # The longest move wins. The shift leaves room for the order of moving to break a tie.
            merit = np.where(to_go <= 0, last, 0) << 32
            if settings.tie == "first":
                merit = merit - place
            merit = merit.compress(over, axis=1)
            best = merit == merit.max(axis=0)
            wins += (best / best.sum(axis=0)).sum(axis=1)
            to_go, last, damaged, nitros = (
                table.compress(~over, axis=1) for table in (to_go, last, damaged, nitros)
            )
        place = to_go * len(cars) + lanes if settings.order == "leader" else lanes
        throwing, told, is_on = each([1]), each([0]), each([0])
    return {car.name: float(won / races) for car, won in zip(cars, wins, strict=True)}


@cache
def _throws(most_dice: int) -> tuple[int, NDArray[np.int64], NDArray[np.int64]]:
    """The ways to throw the most dice, so that one random number is a whole throw.

    Then the move of each way, and whether it blows the engine: for one die, two dice and so on.
    """
    ways = list(product(range(1, 7), repeat=most_dice))
    found = [move_of(faces[:dice]) for dice in range(1, most_dice + 1) for faces in ways]
    moves, blows = np.array(found).T.copy()
    return len(ways), moves, blows
