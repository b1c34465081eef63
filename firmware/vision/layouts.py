"""Guesses where faces are. Every face but the one has two pips in opposite corners."""

from array import array

from firmware.vision.native import micropython, ptr32
from firmware.vision.pips import PipFinder

_CAPACITY = 400


class FaceGuesser:
    """Finds the pairs of pips that could be opposite corners of one face."""

    def __init__(self) -> None:
        self._pairs = array("I", bytes(4 * _CAPACITY))

    def guesses(self, pips: PipFinder) -> list[tuple[int, int]]:
        """Pairs of pips, the likeliest first. For a one, a pip is paired with itself."""
        pairs = sorted(self._pairs[: _pair_up(pips.table, pips.count, self._pairs, _CAPACITY)])
        pairs.reverse()
        return [(pair >> 6 & 63, pair & 63) for pair in pairs]


@micropython.viper
def _clearness(contrast: int) -> int:
    if contrast > 60:
        return 12
    return contrast // 5


@micropython.viper
def _pair_up(table: ptr32, count: int, pairs: ptr32, capacity: int) -> int:
    """Each pair is one word: its rank, its closeness and its two pips.

    It ranks by its contrast, and by the other pips that complete it to a face.
    """
    found = 0
    for first in range(count):
        a = first * 6
        if found < capacity:
            pairs[found] = (12 + int(_clearness(table[a + 4]))) << 20 | first << 6 | first
            found += 1
        for second in range(first):
            b = second * 6
            radii = table[a + 2] + table[b + 2]
            unlike = table[a + 2] - table[b + 2]
            if table[a + 3] != table[b + 3] or unlike * 4 > radii or unlike * -4 > radii:
                continue
            if table[a + 4] > 4 * table[b + 4] or table[b + 4] > 4 * table[a + 4]:
                continue
            vx = (table[a] - table[b]) >> 1
            vy = (table[a + 1] - table[b + 1]) >> 1
            square = vx * vx + vy * vy
            if square * 3 < radii * radii * 2 or square > radii * radii * 12 or square > 800 * 800:
                continue
            middle = 0
            corners = 0
            sides = 0
            strays = 0
            for other in range(count):
                c = other * 6
                if other == first or other == second or table[c + 3] != table[a + 3]:  # noqa: SIM109
                    continue
                dx = table[c] - table[b] - vx
                dy = table[c + 1] - table[b + 1] - vy
                if dx * dx + dy * dy > square + (square >> 1) or table[c + 2] * 3 < radii:
                    continue
                # In hundredths of the half diagonal, squared and not.
                away = (dx * dx + dy * dy) * 100 // square
                along = (dx * vx + dy * vy) * 100 // square
                if along < 0:
                    along = 0 - along
                if away < 5:
                    middle = 1
                elif away > 68 and along < 55:
                    corners += 1
                elif away > 18 and away < 68 and along > 18 and along < 64:
                    sides += 1
                else:
                    strays += 1
            support = 8 + middle + 2 * corners + sides - 2 * strays
            if corners == 0 or middle:
                support -= 2 * sides
            if support >= 6 and found < capacity:
                closeness = 255 - square * 20 // (radii * radii)
                rank = 2 * support + int(_clearness((table[a + 4] + table[b + 4]) >> 1))
                pairs[found] = rank << 20 | closeness << 12 | first << 6 | second
                found += 1
    return found
