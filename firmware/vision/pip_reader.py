"""The tray's reader: find pips, guess at faces from their layout, and have each guess checked."""

from firmware.vision.dice import UNREADABLE, SeenDie, with_doubts
from firmware.vision.layouts import FaceGuesser
from firmware.vision.network import NO_DIE, PART_OF_A_DIE, WIDTH, FaceNetwork
from firmware.vision.patch import Patch
from firmware.vision.pips import PipFinder, X, Y
from firmware.vision.pyramid import Pyramid

MOST_CHECKS = 20
# Leads among the network's outputs, in quarters of a logit.
_SURE, _LIKELY = 16, 4
"""How far a sure face, and a likely one, must lead over the other faces."""
_WHOLE = 6
"""How far a sure face must lead over "no die" and "part of a die"."""
_A_DIE = 10
"""How far a face, or "part of a die", must lead over "no die" to be a die at all."""
_LEAST_WIDTH = 22
"""The smallest readable die, in pixels. On a smaller one, the pips run together."""
_OWN_PIPS = 55
"""A pip belongs to a die if it is within this percentage of the die's width from its middle."""


class PipReader:
    """Reads the dice in a grey frame. Give the frame to `pyramid.take`, and then call `read`."""

    def __init__(self) -> None:
        self.pyramid = Pyramid()
        self._pips = PipFinder()
        self._guesser = FaceGuesser()
        self._patch = Patch()
        self._network = FaceNetwork()

    def read(self) -> list[SeenDie]:
        pips, checks = self._pips, 0
        pips.find(self.pyramid)
        places = [
            SeenDie(pips.field(pip, X) >> 4, pips.field(pip, Y) >> 4, 0, UNREADABLE, False)
            for pip in range(pips.count)
        ]
        is_free = [True] * pips.count
        dice: list[SeenDie] = []
        doubts: list[SeenDie] = []
        for first, second in self._guesser.guesses(pips):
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

    def _check(self, first: int, second: int) -> SeenDie | None:
        patch = self._patch
        patch.cut(self.pyramid, self._pips, first, second)
        outputs = self._network.run(patch.pixels)
        (rival, _), (best, face) = sorted([(outputs[face], face) for face in range(1, 7)])[-2:]
        if max(best, outputs[PART_OF_A_DIE]) - outputs[NO_DIE] < _A_DIE:
            return None
        lead, whole = best - rival, best - max(outputs[NO_DIE], outputs[PART_OF_A_DIE])
        die = SeenDie(
            patch.x >> 4, patch.y >> 4, outputs[WIDTH] * patch.span >> 9, UNREADABLE, False
        )
        if lead >= _LIKELY and whole > 0 and die.width >= _LEAST_WIDTH:
            die.face, die.is_sure = face, lead >= _SURE and whole >= _WHOLE
        return die
