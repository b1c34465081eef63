"""Stands in for MicroPython's `camera` module.

It works through files in the folder that TRAY_PINS names:

- `camera-frames` holds grey frames of 76,800 bytes each. Without it, the import fails.
- `camera-count` has one byte for each frame that may be taken. After the last, that frame repeats.
- While `no-sensor` exists, the camera fails.
"""

import os
from array import array

import board_clock

_FOLDER = os.getenv("TRAY_PINS") or "."
_SIZE = 320 * 240
_FRAME_MS = 1000 // 12
_ESP_ERR_NOT_FOUND = 0x105


def _exists(name: str) -> bool:
    return name in os.listdir(_FOLDER)


if not _exists("camera-frames"):
    raise ImportError("no module named 'camera'")

_frames = open(_FOLDER + "/camera-frames", "rb")
_frame = array("b", bytes(_SIZE))  # Signed, as the real one is.


class PixelFormat:
    """The one pixel format that the firmware asks for."""

    GRAYSCALE = 3


class FrameSize:
    """The one frame size that the firmware asks for: 320x240."""

    QVGA = 6


class GrabMode:
    """The one mode that the firmware asks for: always take the newest frame."""

    LATEST = 1


class Camera:
    """The part of the real module's `Camera` that the firmware uses."""

    def __init__(
        self, *, pixel_format: int, frame_size: int, fb_count: int, grab_mode: int
    ) -> None:
        if _exists("no-sensor"):
            raise OSError(_ESP_ERR_NOT_FOUND)
        self._taken_at = 0

    def frame_available(self) -> bool:
        if _exists("no-sensor"):
            return False
        return self._has_new() or board_clock.ticks_ms() - self._taken_at > 2 * _FRAME_MS

    def capture(self) -> "memoryview | None":
        if self._has_new():
            _frames.readinto(_frame)
        self._taken_at = board_clock.ticks_ms()
        return memoryview(_frame)

    def free_buffer(self) -> None:
        pass

    def deinit(self) -> None:
        pass

    def _has_new(self) -> bool:
        return os.stat(_FOLDER + "/camera-count")[6] * _SIZE > _frames.tell()
