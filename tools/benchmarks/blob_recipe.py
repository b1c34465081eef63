"""The usual way to read dice: find round blobs, and take those that are close for one die."""

import cv2
import numpy as np
from cv2.typing import MatLike

_ONE_DIE = 3.6
"""Pips closer than this many pip diameters belong to one die."""


class BlobReader:
    """Reads dice with OpenCV's blob detector, as a baseline for our own readers."""

    def __init__(self) -> None:
        self._detectors = []
        for colour in (0, 255):
            settings = cv2.SimpleBlobDetector.Params()
            settings.filterByColor, settings.blobColor = True, colour
            settings.minArea, settings.maxArea = 100, 2500
            settings.filterByCircularity, settings.minCircularity = True, 0.7
            # Tuned on the cup photos, where OpenCV's defaults get a quarter fewer right.
            settings.minThreshold, settings.maxThreshold = 10, 250
            settings.minInertiaRatio, settings.minRepeatability = 0.5, 3
            self._detectors.append(cv2.SimpleBlobDetector.create(settings))

    def read(self, picture: MatLike) -> list[int]:
        grey = cv2.medianBlur(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), 7)
        faces: list[int] = []
        for detector in self._detectors:
            groups: list[list[cv2.KeyPoint]] = []
            for blob in detector.detect(grey):
                near = [group for group in groups if any(_close(blob, pip) for pip in group)]
                groups = [group for group in groups if group not in near]
                groups.append([blob, *(pip for group in near for pip in group)])
            faces += map(len, groups)
        return sorted(faces)


def _close(one: cv2.KeyPoint, other: cv2.KeyPoint) -> bool:
    return bool(np.hypot(*np.subtract(one.pt, other.pt)) < _ONE_DIE * (one.size + other.size) / 2)
