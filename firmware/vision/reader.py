"""The tray's reader: find pips, guess at faces from their layout, and have each guess checked."""

from firmware.vision.dice import UNREADABLE, Die, with_doubts
from firmware.vision.layouts import Layouts
from firmware.vision.network import NO_DIE, PART_OF_A_DIE, WIDTH, Network
from firmware.vision.patch import Patch
from firmware.vision.pips import Pips, X, Y
from firmware.vision.pyramid import Pyramid

MOST_CHECKS = 20
# Leads among the network's outputs, in quarters of a logit.
_SURE, _LIKELY = 16, 4
"""Of a face over the other faces."""
_WHOLE = 6
"""Of a face over no die, and over a part of one."""
_A_DIE = 10
"""Of either over no die."""
_LEAST_WIDTH = 22
"""In pixels. On a smaller die, pips run together."""
_OWN_PIPS = 55
"""The pips within this percentage of a die's width from its middle."""


class Reader:
    """Give `pyramid` a frame, then `read` it."""

    def __init__(self) -> None:
        self.pyramid = Pyramid()
        self._pips = Pips()
        self._layouts = Layouts()
        self._patch = Patch()
        self._network = Network()

    def read(self) -> list[Die]:
        pips, checks = self._pips, 0
        pips.find(self.pyramid)
        places = [
            Die(pips.field(pip, X) >> 4, pips.field(pip, Y) >> 4, 0, UNREADABLE, False)
            for pip in range(pips.count)
        ]
        is_free = [True] * pips.count
        dice: list[Die] = []
        doubts: list[Die] = []
        for first, second in self._layouts.guesses(pips):
            if not (is_free[first] and is_free[second]):
                continue
            checks += 1
            if checks > MOST_CHECKS:
                break
            die = self._check(first, second)
            if die and die.is_sure and not any(die.is_within(45, other) for other in dice):
                dice.append(die)
                is_free = [f and not die.is_within(_OWN_PIPS, p) for f, p in zip(is_free, places)]
            elif die:
                doubts.append(die)
        return with_doubts(dice, doubts)

    def _check(self, first: int, second: int) -> Die | None:
        patch = self._patch
        patch.cut(self.pyramid, self._pips, first, second)
        said = self._network.run(patch.pixels)
        (rival, _), (best, face) = sorted([(said[face], face) for face in range(1, 7)])[-2:]
        if max(best, said[PART_OF_A_DIE]) - said[NO_DIE] < _A_DIE:
            return None
        lead, whole = best - rival, best - max(said[NO_DIE], said[PART_OF_A_DIE])
        die = Die(patch.x >> 4, patch.y >> 4, said[WIDTH] * patch.span >> 9, UNREADABLE, False)
        if lead >= _LIKELY and whole > 0 and die.width >= _LEAST_WIDTH:
            die.face, die.is_sure = face, lead >= _SURE and whole >= _WHOLE
        return die
