"""Finds where dice may be. A small network looks at the picture in four sizes."""

from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from adapters.camera.onnx_network import OnnxNetwork

LEVELS = 4
STRIDE = 4
USUAL_WIDTH = 15
"""A die's width in pixels, in the size of the picture at which the network finds it."""
_GAP = 8
_LEAST_LOGIT = -1.5
_MOST = 30


class DieLocation(NamedTuple):
    """Where a die may be, in pixels. The higher `logit` is, the likelier it is a die."""

    x: float
    y: float
    width: float
    logit: float = 0


def pyramid_of(picture: MatLike) -> list[MatLike]:
    """Return the picture and smaller copies, each half the size of the one before."""
    levels = [picture]
    for _ in range(LEVELS):
        height, width = (max(side // 2, 1) for side in levels[-1].shape[:2])
        even = levels[-1][: 2 * height, : 2 * width]
        levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
    return levels


def planes_of(picture: MatLike) -> MatLike:
    return cv2.dnn.blobFromImage(picture, 1 / 64, mean=(112, 112, 112))


class DiceFinder:
    """Finds the places in a picture that may hold a die."""

    def __init__(self) -> None:
        self._network = OnnxNetwork("finder")

    def find(self, pyramid: list[MatLike]) -> list[DieLocation]:
        """Return the possible dice, the likeliest first."""
        sheet, corners = _on_one_sheet(pyramid[1:])
        heat, right, down, size = self._network.run(planes_of(sheet))[0]
        is_peak = (heat > _LEAST_LOGIT) & (heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8)))
        places: list[DieLocation] = []
        for row, column in sorted(np.argwhere(is_peak).tolist(), key=lambda at: -heat[*at]):
            x, y = (column + right[row, column]) * STRIDE, (row + down[row, column]) * STRIDE
            level = max(
                n for n, at in enumerate(corners) if (x >= at[0] - 4 and y >= at[1] - 4) or not n
            )
            scale, (left, top) = 2 << level, corners[level]
            width = USUAL_WIDTH * np.exp(size[row, column]) * scale
            place = DieLocation(
                float(x - left) * scale,
                float(y - top) * scale,
                float(width),
                float(heat[row, column]),
            )
            is_inside = place.x < pyramid[0].shape[1] and place.y < pyramid[0].shape[0]
            if is_inside and not any(_is_same(place, other) for other in places):
                places.append(place)
            if len(places) == _MOST:
                break
        return places


def _on_one_sheet(levels: list[MatLike]) -> tuple[MatLike, list[tuple[int, int]]]:
    """Paste all sizes into one picture, to run the network once. Also return their corners."""
    top, left, corners = _rounded_up(levels[0].shape[0] + _GAP), 0, [(0, 0)]
    for level in levels[1:]:
        corners.append((left, top))
        left = _rounded_up(left + level.shape[1] + _GAP)
    size = _rounded_up(top + levels[1].shape[0]), _rounded_up(max(left, levels[0].shape[1]))
    sheet = np.full((*size, 3), 112, np.uint8)
    for level, (x, y) in zip(levels, corners, strict=True):
        sheet[y : y + level.shape[0], x : x + level.shape[1]] = level
    return sheet, corners


def _rounded_up(length: int) -> int:
    return -(-length // STRIDE) * STRIDE


def _is_same(one: DieLocation, other: DieLocation) -> bool:
    narrow, wide = sorted((one.width, other.width))
    return wide < 1.7 * narrow and bool(np.hypot(one.x - other.x, one.y - other.y) < 0.6 * narrow)
