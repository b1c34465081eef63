"""Stands in for the camera's module in MicroPython. Without the file `lens`, there is none.

`lens` is in the folder that TRAY_PINS names. Each 76,800 bytes added to it are one grey frame, and
the last one is given again and again. While there is a file `no-sensor`, the camera fails.
"""

import os
import time

_FOLDER = os.getenv("TRAY_PINS") or "."
_SIZE = 320 * 240
_FRAME_NS = 1000000000 // 12
_ESP_ERR_NOT_FOUND = 0x105


def _exists(name: str) -> bool:
    return name in os.listdir(_FOLDER)


if not _exists("lens"):
    raise ImportError("no module named 'camera'")

from array import array  # noqa: E402

_lens = open(_FOLDER + "/lens", "rb")
_frame = array("b", bytes(_SIZE))  # Signed, as the real one is.


class PixelFormat:
    GRAYSCALE = 3


class FrameSize:
    QVGA = 6


class GrabMode:
    LATEST = 1


class Camera:
    def __init__(
        self, *, pixel_format: int, frame_size: int, fb_count: int, grab_mode: int
    ) -> None:
        if _exists("no-sensor"):
            raise OSError(_ESP_ERR_NOT_FOUND)
        self._taken_at = 0

    def frame_available(self) -> bool:
        if _exists("no-sensor"):
            return False
        return self._has_new() or time.time_ns() - self._taken_at > 2 * _FRAME_NS

    def capture(self) -> "memoryview | None":
        if self._has_new():
            _lens.readinto(_frame)
        self._taken_at = time.time_ns()
        return memoryview(_frame)

    def free_buffer(self) -> None:
        pass

    def deinit(self) -> None:
        pass

    def _has_new(self) -> bool:
        return os.stat(_FOLDER + "/lens")[6] >= _lens.tell() + _SIZE
