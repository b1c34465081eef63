"""Live frames into a named pipe, in place of a camera."""

from contextlib import suppress
from pathlib import Path
from typing import Self

import cv2

from tests.rigs.pictures.film import RATE
from tests.rigs.pictures.paint import Array


class CameraPipe:
    """Writes frames to a named pipe, which the program opens as a live camera."""

    def __init__(self, pipe: Path) -> None:
        """Waits for a reader."""
        self._pipe = pipe.open("wb")
        self._has_begun = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        with suppress(BrokenPipeError):
            self._pipe.close()

    def send(self, frame: Array) -> None:
        if not self._has_begun:
            self._has_begun, (height, width) = True, frame.shape[:2]
            self._pipe.write(f"YUV4MPEG2 W{width} H{height} F{RATE}:1 Ip C420jpeg\n".encode())
        self._pipe.write(b"FRAME\n" + cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_I420).tobytes())
        self._pipe.flush()
