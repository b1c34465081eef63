"""The two-car heat, solved exactly for best play on both sides.

Every value is the inner car's chance to win. Both cars come nearer to the finish in every turn, so
one row of the table, for a number of steps that the inner car has to go, follows from those before.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import count, product
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from companion.games.speed.rules.core import move_of

Values = NDArray[np.float64]
CONDITIONS = 4
NITRO, DAMAGED = 1, 2
"""The bits of a car's condition: it still has its nitro, and its engine is blown."""
LONGEST_MOVE = 16
"""A throw of 6, 5 and 5. A second six would halve the move."""
NEGLIGIBLE = 1e-12


class SolvedRow(NamedTuple):
    """The solution for one distance of the inner car from the finish.

    Each array is indexed by the inner car's condition, the outer car's condition, and the outer
    car's steps to go - 1.
    """

    values: Values
    """The inner car's chance to win as a turn starts."""
    fires_first: NDArray[np.bool_]
    fires_second: NDArray[np.bool_]
    """Whether the inner car should fire, with the outer still to throw or having thrown."""


@cache
def throws(condition: int, *, fires: bool) -> tuple[tuple[int, int, float], ...]:
    """Each move, the condition after it, and its chance."""
    plain_dice = 1 if condition & DAMAGED else 2
    dice = plain_dice + 1 if fires else plain_dice
    left = condition & ~NITRO if fires else condition
    ways = Counter(map(move_of, product(range(1, 7), repeat=dice)))
    return tuple(
        (m, left | DAMAGED if blown else left, n / 6**dice) for (m, blown), n in ways.items()
    )


def rows(width: int, *, leader_first: bool, tie_to_first: float) -> Iterator[SolvedRow]:
    """The rows for 1, 2, 3 and more steps to go.

    `tie_to_first` is the chance that the car which moved first wins a tie.
    """
    chances = _chances()
    flat = chances.reshape(2 * CONDITIONS, -1)
    moves, to_go = np.arange(1, LONGEST_MOVE + 1), np.arange(1, width + 1)
    crosses = to_go <= moves[:, None]
    # How a car does that throws second, after its rival has crossed with a move of each length.
    longer = np.sign(moves[:, None] - moves)
    beats = np.where(longer == 0, 1 - tie_to_first, longer > 0)
    reply = np.einsum("fcm,mr,mt->frct", chances.sum(axis=3), beats, crosses).max(axis=0)

    # These arrays are filled again for each row, because making new ones takes most of the time.
    padded = np.zeros((CONDITIONS, CONDITIONS, LONGEST_MOVE + width))
    by_move = sliding_window_view(padded, width, axis=2)[:, :, LONGEST_MOVE - 1 :: -1]
    ahead = np.empty((CONDITIONS, LONGEST_MOVE, CONDITIONS, width))
    # The last rows, each at its steps to go modulo LONGEST_MOVE: with the turn over, and with the
    # outer car still to throw.
    shape = (LONGEST_MOVE, CONDITIONS, CONDITIONS, width)
    turn_over, outer_to_throw = np.ones(shape), np.empty(shape)

    def by_inner(last_rows: Values, inner: int) -> Values:
        """The values before the inner car's throw, by whether it fires."""
        by_row = chances[:, :, (inner - 1 - np.arange(LONGEST_MOVE)) % LONGEST_MOVE]
        options = by_row.reshape(flat.shape) @ last_rows.reshape(flat.shape[1], -1)
        return options.reshape(2, CONDITIONS, CONDITIONS, width)

    def by_outer(after: Values, if_crossed: Values | None = None) -> Values:
        """The values before the outer car's throw. Without `if_crossed`, it wins by crossing."""
        padded[:, :, LONGEST_MOVE:] = after
        ahead[:] = by_move.transpose(0, 2, 1, 3)
        if if_crossed is not None:
            np.copyto(ahead, if_crossed[:, :, None, None], where=crosses[:, None])
        options = flat @ ahead.reshape(CONDITIONS, -1, width)
        best: Values = np.minimum(options[:, :CONDITIONS], options[:, CONDITIONS:])
        return best

    for inner in count(1):
        for move in range(inner, LONGEST_MOVE + 1):
            outer_to_throw[(inner - move) % LONGEST_MOVE] = 1 - reply[move - 1]
        first, second = by_inner(outer_to_throw, inner), by_inner(turn_over, inner)
        values = first.max(axis=0)
        if leader_first and inner > 1:
            if_crossed = reply[:, :, inner - 1].T if inner <= LONGEST_MOVE else None
            values = np.where(to_go < inner, by_outer(second.max(axis=0), if_crossed), values)
        yield SolvedRow(
            values, first[1] > first[0] + NEGLIGIBLE, second[1] > second[0] + NEGLIGIBLE
        )
        turn_over[inner % LONGEST_MOVE] = values
        outer_to_throw[inner % LONGEST_MOVE] = by_outer(values)


def _chances() -> Values:
    """The chance of each move, indexed by: fires or not, condition, move - 1, new condition."""
    chances = np.zeros((2, CONDITIONS, LONGEST_MOVE, CONDITIONS))
    for wants, condition in product((0, 1), range(CONDITIONS)):
        for move, after, chance in throws(condition, fires=bool(wants and condition & NITRO)):
            chances[wants, condition, move - 1, after] += chance
    return chances
