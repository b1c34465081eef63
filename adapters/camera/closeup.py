"""Cuts one die out of a picture, as input for the network that reads its face."""

import math

import cv2
import numpy as np
from cv2.typing import MatLike

from adapters.camera.finder import DieLocation

SIDE = 40
_SHOWN = 1.6
"""The close-up's width, in widths of the die."""


def closeup(
    pyramid: list[MatLike], place: DieLocation, turn: float = 0, squash: float = 1
) -> MatLike:
    """Return three normalised colour planes of SIDE by SIDE. A negative `squash` mirrors them."""
    across = place.width * _SHOWN
    level = min(max(int(math.log2(across / SIDE)), 0), len(pyramid) - 1)
    step = across / (1 << level) / (2 * SIDE)
    cos, sin = math.cos(turn) * step, math.sin(turn) * step
    axes = np.array([[cos * squash, -sin / abs(squash)], [sin * squash, cos / abs(squash)]])
    corner = np.array(place[:2]) / (1 << level) - 0.5 - axes.sum(axis=1) * (SIDE - 0.5)
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    large = cv2.warpAffine(pyramid[level], np.c_[axes, corner], (2 * SIDE, 2 * SIDE), flags=flags)
    small = cv2.resize(large, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    mean, spread = cv2.meanStdDev(small[10:-10, 10:-10])
    planes = small.transpose(2, 0, 1) - mean.astype(np.float32)[..., None]
    return np.clip(planes / np.float32(np.sqrt((spread**2).mean()) + 6), -4, 4)
