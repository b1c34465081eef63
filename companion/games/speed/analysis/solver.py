"""The two-car heat, solved exactly for best play on both sides.

Every value is the inner car's chance to win. A car comes nearer to the finish in every turn, unless
it makes a pit stop, which repairs its engine. So one row of the table, for a number of steps that
the inner car has to go, follows from the rows before it, and from its own half for a sound engine.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from companion.games.speed.rules.core import move_of

Values = NDArray[np.float64]
SOUND, BLOWN = 0, 1
"""The index for each state of an engine."""
NEGLIGIBLE = 1e-12


class Equipment(NamedTuple):
    """A car's dice with a sound engine, and the most nitros that it can have."""

    dice: int
    nitros: int


class Duel(NamedTuple):
    """All that the solution depends on, apart from the distance."""

    inner: Equipment
    outer: Equipment
    has_pits: bool
    is_leader_first: bool
    tie_to_first: float
    """The chance that the car which moved first wins a tie."""

    def table_size(self, steps: int) -> int:
        """How many values there are for two cars with up to that many steps to go."""
        return 4 * (self.inner.nitros + 1) * (self.outer.nitros + 1) * steps**2


class SolvedRow(NamedTuple):
    """The solution for one distance of the inner car from the finish."""

    values: Values
    """The inner car's chance as a turn starts.

    It is indexed by the inner car's engine and nitros, the outer car's engine and nitros, and the
    outer car's steps to go - 1.
    """
    fires_first: NDArray[np.bool_]
    fires_second: NDArray[np.bool_]
    """Whether the inner car should fire, with the outer still to throw or having thrown.

    That is with both engines sound and every nitro left, by the outer car's steps to go - 1.
    """


@cache
def throws(dice: int) -> tuple[tuple[int, bool, float], ...]:
    """Each move, whether it blows the engine, and its chance."""
    ways = Counter(map(move_of, product(range(1, 7), repeat=dice)))
    return tuple((move, blows, number / 6**dice) for (move, blows), number in ways.items())


def rows(duel: Duel, width: int) -> Iterator[SolvedRow]:
    """The rows for 1 to `width` steps to go. The outer car has up to that many too."""
    inner, outer = _InnerCar(duel, width), _OuterCar(duel, width)
    outer_to_go = np.arange(1, width + 1)
    inner_replies = _replies(duel.inner, outer.longest_move, inner.longest_move, duel)
    outer_replies = _replies(duel.outer, inner.longest_move, width, duel)
    # A pit stop looks at the same row with a sound engine, so that half has to come first.
    halves = [slice(0, 1), slice(1, 2)] if duel.has_pits else [slice(0, 2)]
    # The last rows: with the turn over, and with the outer car still to throw.
    turn_over, outer_to_throw = np.ones(inner.shape), np.empty(inner.shape)

    for to_go in range(1, width + 1):
        slot = to_go % inner.longest_move
        for move in range(to_go, inner.longest_move + 1):
            outer_to_throw[(to_go - move) % inner.longest_move] = 1 - outer_replies[move - 1]
        first, fires_first = inner.before_throw(outer_to_throw, to_go)
        second, fires_second = inner.before_throw(turn_over, to_go)
        is_outer_first = outer_to_go < (to_go if duel.is_leader_first else 0)
        for half in halves:
            if half.start == BLOWN:
                np.maximum(first[BLOWN], outer_to_throw[slot, SOUND], out=first[BLOWN])
                np.maximum(second[BLOWN], turn_over[slot, SOUND], out=second[BLOWN])
            values = turn_over[slot, half]
            values[:] = first[half]
            if is_outer_first[0]:
                can_reply = to_go <= inner.longest_move
                if_crossed = inner_replies[:, half, :, to_go - 1] if can_reply else None
                after_outer = outer.before_throw(second[half], if_crossed)
                np.copyto(values, after_outer, where=is_outer_first)
            outer_to_throw[slot, half] = outer.before_throw(values)
        yield SolvedRow(turn_over[slot].copy(), fires_first, fires_second)


class _InnerCar:
    """Its throw leads to an earlier row.

    Only as many rows are kept as its longest move has steps. Each new row replaces the oldest.
    """

    def __init__(self, duel: Duel, width: int) -> None:
        chances = _chances(duel.inner)
        self.longest_move = longest = chances.shape[2]
        self.shape = (longest, 2, duel.inner.nitros + 1, 2, duel.outer.nitros + 1, width)
        self._by_slot = [
            chances[:, :, (slot - 1 - np.arange(longest)) % longest].reshape(4, -1)
            for slot in range(longest)
        ]

    def before_throw(self, last_rows: Values, to_go: int) -> tuple[Values, NDArray[np.bool_]]:
        """The values if it throws as well as it can, and where it then fires."""
        chances = self._by_slot[to_go % self.longest_move]
        options = chances @ last_rows.reshape(chances.shape[1], -1)
        kept, fired = options.reshape(2, *self.shape[1:])
        if self.shape[2] == 1:
            return kept, np.zeros(self.shape[-1], dtype=bool)
        fires = fired[SOUND, -2, SOUND, -1] > kept[SOUND, -1, SOUND, -1] + NEGLIGIBLE
        np.maximum(kept[:, 1:], fired[:, :-1], out=kept[:, 1:])
        return kept, fires


class _OuterCar:
    """Its throw leads to a place further left in the same row."""

    def __init__(self, duel: Duel, width: int) -> None:
        chances = _chances(duel.outer)
        self.longest_move = longest = chances.shape[2]
        self._has_pits, self._chances = duel.has_pits, chances.reshape(4, -1)
        self._crosses = np.arange(width) <= np.arange(longest)[:, None]
        # These arrays are filled again for each row, because making new ones takes much longer.
        inner, nitros = (1 if duel.has_pits else 2, duel.inner.nitros + 1), duel.outer.nitros + 1
        self._padded = np.zeros((*inner, 2, nitros, longest + width))
        by_move = sliding_window_view(self._padded, width, axis=4)[..., longest - 1 :: -1, :]
        self._by_move = by_move.transpose(0, 1, 4, 2, 3, 5)
        self._ahead = np.empty(self._by_move.shape)

    def before_throw(self, after: Values, if_crossed: Values | None = None) -> Values:
        """The values if it plays as well as it can. Without `if_crossed`, it wins by crossing."""
        self._padded[..., self.longest_move :] = after
        self._ahead[:] = self._by_move
        if if_crossed is not None:
            replies = if_crossed.transpose(1, 2, 0)[..., None, None, None]
            np.copyto(self._ahead, replies, where=self._crosses[:, None, None])
        inner = after.shape[:2]
        options = self._chances @ self._ahead.reshape(*inner, self._chances.shape[1], -1)
        options = options.reshape(*inner, 2, *after.shape[2:])
        best, fired = options[:, :, 0], options[:, :, 1]
        np.minimum(best[..., 1:, :], fired[..., :-1, :], out=best[..., 1:, :])
        if self._has_pits:
            np.minimum(best[:, :, BLOWN], after[:, :, SOUND], out=best[:, :, BLOWN])
        return best


def _replies(car: Equipment, longest_rival_move: int, width: int, duel: Duel) -> Values:
    """The chance of a car that throws second, when its rival has just crossed the line.

    It is indexed by the rival's move - 1, and the car's engine, nitros and steps to go - 1.
    """
    chances = _chances(car).sum(axis=3)
    moves = np.arange(chances.shape[2])
    longer = np.sign(moves[:, None] - np.arange(longest_rival_move))
    beats = np.where(longer == 0, 1 - duel.tie_to_first, longer > 0)
    crosses = np.arange(width) <= moves[:, None]
    kept, fired = np.einsum("fem,mr,mt->fret", chances, beats, crosses)
    return np.stack([kept, *[np.maximum(kept, fired)] * car.nitros], axis=2)


@cache
def _chances(car: Equipment) -> Values:
    """The chance of each move, by: whether it fires, its engine, move - 1 and its engine after."""
    extra = 1 if car.nitros else 0
    longest = max(move for move, _, _ in throws(car.dice + extra))
    chances = np.zeros((2, 2, longest, 2))
    for fires, engine in product((0, 1), (SOUND, BLOWN)):
        for move, blows, chance in throws((1 if engine else car.dice) + fires * extra):
            chances[fires, engine, move - 1, BLOWN if blows else engine] += chance
    return chances
