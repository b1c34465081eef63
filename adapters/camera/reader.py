"""The host's reader: one network finds the dice, and another tells each one's face."""

import cv2
import numpy as np
from cv2.typing import MatLike

from adapters.camera.closeup import closeup
from adapters.camera.finder import Finder, Place, pyramid_of
from adapters.camera.network import Network
from firmware.vision.dice import UNREADABLE, Die, with_doubts

LONGER_SIDE = 640
_TO_320THS = 320 / LONGER_SIDE
_NO_DIE = 0
_PLAIN, _SURE, _LIKELY = 0.995, 0.8, 0.6
_RIVALS = 0.06
"""The most that a sure face leaves to the others."""
_PHANTOM = 0.25
"""What is no die by more than this chance is not worth a doubt."""
_EVIDENT = 1.0
"""The finder's logit for what hides the pips inside it, even if it cannot be read."""
_SMALLEST_PIP = 9
"""So many of them span a die."""
_OTHER_VIEWS = ((0.8, -1, 1.08), (2.0, 1, 0.92), (4.3, -1, 1))
"""Turn, mirror and zoom."""


def scaled(picture: MatLike, width: int, height: int) -> MatLike:
    """As large as fits."""
    rows, columns = picture.shape[:2]
    scale = min(width / columns, height / rows)
    size = max(round(columns * scale), 1), max(round(rows * scale), 1)
    if size == (columns, rows):
        return picture
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)


class HostReader:
    def __init__(self) -> None:
        self._finder = Finder()
        self._faces = Network("faces")

    def frame_of(self, picture: MatLike) -> MatLike:
        """A BGR picture of any size, as `read` takes it."""
        return scaled(picture, LONGER_SIDE, LONGER_SIDE)

    def read(self, frame: MatLike) -> list[Die]:
        pyramid = pyramid_of(frame)
        dice: list[Die] = []
        doubts: list[Die] = []
        for place in sorted(self._finder.find(pyramid), key=lambda place: -place.width):
            x, y, width = (round(length * _TO_320THS) for length in place[:3])
            die = Die(x, y, width, UNREADABLE, False)
            around = [other for other in dice if die.is_within(50, other)]
            if around and place.logit < 0:
                continue
            chances = self._chances(pyramid, place, glance=bool(around))
            face = int(chances[1:7].argmax()) + 1
            rivals = chances[1:7].sum() - chances[face]
            die.face = face if chances[face] > _LIKELY else UNREADABLE
            die.is_sure = bool(chances[face] > _SURE and rivals < _RIVALS)
            if around:
                dice = _settle_nested(dice, around[0], die)
            elif die.is_sure or (chances[_NO_DIE] < _PHANTOM and place.logit > _EVIDENT):
                dice.append(die)
            elif chances[_NO_DIE] < _PHANTOM and (die.face or place.logit > 0):
                doubts.append(die)
        return with_doubts(
            [d for d in dice if d.is_sure], [d for d in dice if not d.is_sure] + doubts
        )

    def _chances(self, pyramid: list[MatLike], place: Place, *, glance: bool) -> MatLike:
        """Of no die, each face, and an unreadable die. Unless it is plain, from several views."""
        views = [self._judge(closeup(pyramid, place))]
        if views[0].max() < _PLAIN and not (glance and views[0][2:7].max() < _LIKELY):
            for turn, mirror, zoom in _OTHER_VIEWS:
                zoomed = place._replace(width=place.width * zoom)
                views.append(self._judge(closeup(pyramid, zoomed, turn, mirror)))
        return np.asarray(np.mean(views, axis=0))

    def _judge(self, planes: MatLike) -> MatLike:
        logits = self._faces.run(planes[None])[0]
        odds = np.exp(logits - logits.max())
        return np.asarray(odds / odds.sum())


def _settle_nested(dice: list[Die], outer: Die, inner: Die) -> list[Die]:
    """A pip with a glint can look like a small die, and a box of dice like a large one."""
    if not inner.is_sure:
        return dice
    is_better_framed = not outer.is_sure and outer.width < 2 * inner.width
    if outer.width > _SMALLEST_PIP * inner.width or is_better_framed:
        return [die for die in dice if die is not outer] + [inner]
    outer.is_sure &= inner.face in (1, outer.face)
    return dice
