"""Detects throws in a webcam's pictures."""

import cv2
from cv2.typing import MatLike

from adapters.camera.reader import HostReader
from adapters.device import Request, Sight
from firmware.vision.throw_detector import ThrowDetector
from firmware.vision.thumbnails import CELL

_CELLS = 320 // CELL
_FEWEST_CELLS = 8
_LEAST_WIDTH = 12


class WebcamDetector:
    """Runs the tray's `ThrowDetector` on pictures of any size, with the host's reader."""

    def __init__(self, reader: HostReader, first: MatLike) -> None:
        self._reader = reader
        self._frame = reader.frame_of(first)
        shape = self._frame.shape[:2]
        rows, columns = (max(side * _CELLS // max(shape), _FEWEST_CELLS) for side in shape)
        self._size, self._cells = (columns, rows), bytearray(columns * rows)
        self._detector = ThrowDetector(columns, rows)
        reader.read(self._frame)  # The first reading at a size is slow.

    def step(
        self, picture: MatLike, elapsed: int, request: Request
    ) -> tuple[str, list[int]] | None:
        """Take the next picture, `elapsed` milliseconds after the last. Return what it shows."""
        self._frame = frame = self._reader.frame_of(picture)
        grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
        self._cells[:] = cv2.resize(grey, self._size, interpolation=cv2.INTER_AREA).tobytes()
        least = request.fewest_sensed if request.sides in (0, 6) else 0
        return self._detector.step(
            self._cells, lambda: self._reader.read(frame), elapsed, request.prompt, least
        )

    def sight(self) -> Sight:
        dice = self._reader.read(self._frame)
        return Sight(bytes(self._cells), self._size[0], dice, _LEAST_WIDTH)
