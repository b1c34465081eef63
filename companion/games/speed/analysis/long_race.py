"""The exact chance in a long heat of two cars, under the usual rules, without the whole table.

Best play never fires a nitro until a car is near the finish. Until then neither car affects the
other, so it is enough to follow where one car may be, turn by turn. The solver's table gives the
rest, from the first turn that ends with a car near the finish.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from companion.games.speed.analysis.solver import BLOWN, SOUND, SolvedRow, Values, throws
from companion.games.speed.settings import USUAL_DICE

NEAR = 16
"""A car with this many steps to go, or fewer, is near the finish. It is the longest move."""
SOLVED_STEPS = NEAR * NEAR
"""A car that is near finishes within NEAR turns, so a rival with more steps than this has lost."""
_TOO_UNLIKELY = 1e-15
"""The turns are followed until the chance that neither car is near falls below this."""


def inner_chance(goal: int, rows: Sequence[SolvedRow]) -> float:
    """The inner car's chance in a heat of more than SOLVED_STEPS, given that many solved rows."""
    # By the inner car's engine and steps to go, then the outer car's.
    table = np.stack([row.values[:, -1, :, -1] for row in rows], axis=1)
    table[:, NEAR:, :, NEAR:] = 0  # With neither car near, there is another turn to follow.
    solved, too_far_behind = [], 0.0
    for where in _turns(goal):
        solved.append(where[:, :SOLVED_STEPS].flatten())
        too_far_behind += where[:, :NEAR].sum() * where[:, SOLVED_STEPS:].sum()
    by_turn = np.array(solved)
    close_finish = (by_turn @ table.reshape(by_turn.shape[1], -1) * by_turn).sum()
    return float(close_finish + too_far_behind)


def _turns(goal: int) -> Iterator[Values]:
    """After each turn, the chance that a car is at each position and was not near before.

    Each array is indexed by whether its engine is blown, and its steps to go - 1.
    """
    where = np.zeros((2, goal))
    where[SOUND, -1] = 1
    while (far := where[:, NEAR:]).sum() ** 2 > _TOO_UNLIKELY:
        where = np.zeros_like(where)
        for engine, dice in ((SOUND, USUAL_DICE), (BLOWN, 1)):
            for move, blows, chance in throws(dice):
                where[BLOWN if blows else engine, NEAR - move : -move] += chance * far[engine]
        yield where
