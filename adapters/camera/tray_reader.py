"""The firmware's own reader, run on the host."""

import cv2
from cv2.typing import MatLike

from adapters.camera.reader import scaled
from firmware.vision.dice import Die
from firmware.vision.pyramid import HEIGHT, WIDTH
from firmware.vision.reader import Reader


class TrayReader:
    def __init__(self) -> None:
        self._reader = Reader()

    def frame_of(self, picture: MatLike) -> MatLike:
        """In grey, scaled to fit the tray's frame, with black beside it."""
        grey = scaled(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), WIDTH, HEIGHT)
        rows, columns = HEIGHT - grey.shape[0], WIDTH - grey.shape[1]
        top, left = rows // 2, columns // 2
        return cv2.copyMakeBorder(grey, top, rows - top, left, columns - left, cv2.BORDER_CONSTANT)

    def read(self, frame: MatLike) -> list[Die]:
        self._reader.pyramid.take(bytearray(frame.tobytes()))
        return self._reader.read()
