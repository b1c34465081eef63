"""Reads dice on the computer (the host), as opposed to on the tray."""

import cv2
import numpy as np
from cv2.typing import MatLike

from adapters.camera.closeup import closeup
from adapters.camera.finder import DiceFinder, DieLocation, pyramid_of
from adapters.camera.onnx_network import OnnxNetwork
from firmware.vision.dice import UNREADABLE, SeenDie, with_doubts

LONGER_SIDE = 640
_TO_320THS = 320 / LONGER_SIDE
_NO_DIE = 0
_CERTAIN, _SURE, _LIKELY = 0.995, 0.8, 0.6
_MOST_RIVAL_CHANCE = 0.06
"""A face is sure only if the other faces together have less than this chance."""
_MOST_NO_DIE_CHANCE = 0.25
"""An unsure find is dropped if its chance of not being a die is above this."""
_CLEAR_LOGIT = 1.0
"""Above this logit, an unreadable find is taken for a die, and finds inside it for its pips."""
_MOST_PIPS_ACROSS = 9
"""No die is wider than this many of its pips."""
_OTHER_VIEWS = ((0.8, -1, 1.08), (2.0, 1, 0.92), (4.3, -1, 1))
"""The turn, mirroring and zoom of each further look at a doubtful die."""


def scaled(picture: MatLike, width: int, height: int) -> MatLike:
    """Scale a picture to the largest size that fits in `width` by `height`."""
    rows, columns = picture.shape[:2]
    scale = min(width / columns, height / rows)
    size = max(round(columns * scale), 1), max(round(rows * scale), 1)
    if size == (columns, rows):
        return picture
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)


class HostReader:
    """Reads dice in a picture: one network finds them, and another reads each one's face."""

    def __init__(self) -> None:
        self._finder = DiceFinder()
        self._faces = OnnxNetwork("faces")

    def frame_of(self, picture: MatLike) -> MatLike:
        """Scale a BGR picture of any size for `read`."""
        return scaled(picture, LONGER_SIDE, LONGER_SIDE)

    def read(self, frame: MatLike) -> list[SeenDie]:
        pyramid = pyramid_of(frame)
        dice: list[SeenDie] = []
        doubts: list[SeenDie] = []
        for place in sorted(self._finder.find(pyramid), key=lambda place: -place.width):
            x, y, width = (round(length * _TO_320THS) for length in place[:3])
            die = SeenDie(x, y, width, UNREADABLE, False)
            around = [other for other in dice if die.is_within(50, other)]
            if around and place.logit < 0:
                continue
            chances = self._chances(pyramid, place, is_nested=bool(around))
            face = int(chances[1:7].argmax()) + 1
            rivals = chances[1:7].sum() - chances[face]
            die.face = face if chances[face] > _LIKELY else UNREADABLE
            die.is_sure = bool(chances[face] > _SURE and rivals < _MOST_RIVAL_CHANCE)
            if around:
                dice = _resolve_nested(dice, around[0], die)
            elif die.is_sure or (
                chances[_NO_DIE] < _MOST_NO_DIE_CHANCE and place.logit > _CLEAR_LOGIT
            ):
                dice.append(die)
            elif chances[_NO_DIE] < _MOST_NO_DIE_CHANCE and (die.face or place.logit > 0):
                doubts.append(die)
        return with_doubts(
            [d for d in dice if d.is_sure], [d for d in dice if not d.is_sure] + doubts
        )

    def _chances(self, pyramid: list[MatLike], place: DieLocation, *, is_nested: bool) -> MatLike:
        """Return the chances of no die, of each face, and of an unreadable die.

        Unless the first view is clear, they are the mean of several views.
        """
        views = [self._classify(closeup(pyramid, place))]
        if views[0].max() < _CERTAIN and not (is_nested and views[0][2:7].max() < _LIKELY):
            for turn, mirror, zoom in _OTHER_VIEWS:
                zoomed = place._replace(width=place.width * zoom)
                views.append(self._classify(closeup(pyramid, zoomed, turn, mirror)))
        return np.asarray(np.mean(views, axis=0))

    def _classify(self, planes: MatLike) -> MatLike:
        logits = self._faces.run(planes[None])[0]
        odds = np.exp(logits - logits.max())
        return np.asarray(odds / odds.sum())


def _resolve_nested(dice: list[SeenDie], outer: SeenDie, inner: SeenDie) -> list[SeenDie]:
    """Decide between a die and another that was found inside it.

    A pip with a glint can look like a small die, and a box of dice like a large one.
    """
    if not inner.is_sure:
        return dice
    is_better_framed = not outer.is_sure and outer.width < 2 * inner.width
    if outer.width > _MOST_PIPS_ACROSS * inner.width or is_better_framed:
        return [die for die in dice if die is not outer] + [inner]
    outer.is_sure &= inner.face in (1, outer.face)
    return dice
