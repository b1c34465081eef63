"""A frame at full, half and quarter size."""

from firmware.vision.native import micropython, ptr8

WIDTH, HEIGHT = 320, 240


class Pyramid:
    """Holds the current frame, and copies of it at half and quarter size."""

    def __init__(self) -> None:
        self.half = bytearray(WIDTH * HEIGHT // 4)
        self.quarter = bytearray(WIDTH * HEIGHT // 16)
        self.full: ptr8 = self.half

    def take(self, frame: ptr8) -> None:
        """`frame` is not copied, and must stay as it is until it has been read."""
        if len(frame) != WIDTH * HEIGHT:
            raise ValueError("a frame has 320x240 bytes")
        self.full = frame
        _halve(frame, self.half, WIDTH, HEIGHT)
        _halve(self.half, self.quarter, WIDTH // 2, HEIGHT // 2)

    def level(self, shrink: int) -> ptr8:
        return (self.full, self.half, self.quarter)[shrink]


@micropython.viper
def _halve(large: ptr8, small: ptr8, width: int, height: int) -> object:
    out = 0
    for row in range(height >> 1):
        at = 2 * row * width
        end = at + width
        while at < end:
            below = at + width
            small[out] = (large[at] + large[at + 1] + large[below] + large[below + 1] + 2) >> 2
            out += 1
            at += 2
