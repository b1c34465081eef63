"""The inner car's chance in a two-car heat, worked out in two simple but slow ways."""

import sys
from collections import Counter
from functools import cache
from itertools import product
from typing import Any

import icepool  # type: ignore[import-untyped]

Car = tuple[int, bool, bool]
"""Its steps, whether its engine is blown, and whether it has its nitro."""


def _dice(is_damaged: bool, fires_nitro: bool) -> int:
    usual = 1 if is_damaged else 2
    return usual + 1 if fires_nitro else usual


@cache
def _throws(dice: int) -> list[tuple[int, bool, float]]:
    """Each outcome of a throw: its steps, whether it blows the engine, and its chance."""
    ways = Counter(map(_move, product(range(1, 7), repeat=dice)))
    return [(move, blown, count / 6**dice) for (move, blown), count in ways.items()]


def _move(faces: tuple[int, ...]) -> tuple[int, bool]:
    blown = faces.count(6) >= 2
    return (sum(faces) + 1) // 2 if blown else sum(faces), blown


def by_recursion(goal: int) -> float:
    """With best play on both sides."""
    sys.setrecursionlimit(10_000)

    def outcomes(car: Car, fires: bool) -> list[tuple[Car, int, float]]:
        steps, damaged, nitro = car
        return [
            ((steps + move, damaged or blown, nitro and not fires), move, chance)
            for move, blown, chance in _throws(_dice(damaged, fires))
        ]

    def finishing_move(car: Car, move: int) -> int:
        return move if car[0] >= goal else 0

    @cache
    def turn(inner: Car, outer: Car) -> float:
        """The inner car's chance at the start of a turn."""
        return leads(inner, outer, True) if inner[0] >= outer[0] else 1 - leads(outer, inner, False)

    def leads(car: Car, rival: Car, is_inner: bool) -> float:
        """The chance of the car that throws first in this turn."""
        return max(
            sum(
                chance * (1 - replies(rival, after, finishing_move(after, move), not is_inner))
                for after, move, chance in outcomes(car, fires)
            )
            for fires in {False, car[2]}
        )

    @cache
    def replies(car: Car, rival: Car, move_to_beat: int, is_inner: bool) -> float:
        """The chance of the car that throws second. `move_to_beat` is 0 unless the rival has
        just finished."""

        def value(after: Car, move: int) -> float:
            if after[0] >= goal or move_to_beat:
                return 1 if after[0] >= goal and move > move_to_beat else 0
            return turn(after, rival) if is_inner else 1 - turn(rival, after)

        return max(
            sum(chance * value(after, move) for after, move, chance in outcomes(car, fires))
            for fires in {False, car[2]}
        )

    return turn((0, False, True), (0, False, True))


def by_icepool(goal: int) -> float:
    """With no nitro. The chain ends in one of two states, which say who won."""
    inner_won, outer_won = (goal, False, 0, False), (0, False, goal, False)
    throws = {
        damaged: icepool.Die(list(map(_move, product(range(1, 7), repeat=_dice(damaged, False)))))
        for damaged in (False, True)
    }

    def turn(inner: int, inner_blown: bool, outer: int, outer_blown: bool) -> Any:
        def after(own: tuple[int, bool], other: tuple[int, bool]) -> Any:
            near, far = inner + own[0], outer + other[0]
            if max(near, far) < goal:
                return near, inner_blown or own[1], far, outer_blown or other[1]
            merits = (near >= goal, own[0], inner >= outer), (far >= goal, other[0], outer > inner)
            return inner_won if merits[0] > merits[1] else outer_won

        if max(inner, outer) >= goal:
            return inner, inner_blown, outer, outer_blown
        return icepool.map(after, throws[inner_blown], throws[outer_blown], star=False)

    start = icepool.Die([(0, False, 0, False)])
    return float(start.map(turn, star=True, repeat=goal).probability(inner_won))
