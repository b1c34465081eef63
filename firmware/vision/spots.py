"""Places that are darker or lighter than a ring around them: where a pip may be."""

from array import array

from firmware.vision.native import micropython, ptr8, ptr32
from firmware.vision.pyramid import HEIGHT, WIDTH, Pyramid

MOST = 150
_CAPACITY = 1500
# The pyramid's level, the ring's reach along the axes and the diagonals, and the radius of the
# pips that it suits, in sixteenths of a pixel.
_RINGS = ((2, 4, 3, 160), (2, 3, 2, 120), (2, 2, 2, 92), (1, 3, 2, 60), (1, 2, 2, 44))


class SpotFinder:
    """Finds the dark and light spots in a frame that may be pips."""

    def __init__(self) -> None:
        self._scores = bytearray(WIDTH * HEIGHT // 4)
        self._peaks = array("I", bytes(4 * _CAPACITY))
        self._best = array("I", bytes(4 * MOST))

    def find(self, pyramid: Pyramid) -> list[tuple[int, int, int, int]]:
        """The clearest first: x, y and radius in sixteenths, and 1 for dark or -1 for light."""
        count = 0
        for ring, (shrink, reach, slant, _) in enumerate(_RINGS):
            width, height = WIDTH >> shrink, HEIGHT >> shrink
            _score(pyramid.level(shrink), self._scores, width, height, reach, slant)
            count = _collect(
                self._scores, width, width * height, ring, self._peaks, count, _CAPACITY
            )
        spots = []
        for index in range(_keep_best(self._peaks, count, self._best, MOST)):
            peak = self._best[index]
            shrink, _, _, radius = _RINGS[peak >> 15 & 7]
            row, column = divmod(peak & 0x7FFF, WIDTH >> shrink)
            x, y = (column * 16 + 8 << shrink) - 8, (row * 16 + 8 << shrink) - 8
            spots.append((x, y, radius, 1 if peak >> 18 & 1 else -1))
        return spots


@micropython.viper
def _score(image: ptr8, scores: ptr8, width: int, height: int, reach: int, slant: int) -> object:
    """Score each pixel by how much it differs from seven of the eight points on a ring around it.

    The score's lowest bit is set for a dark pixel.
    """
    at = 0
    while at < width * height:
        scores[at] = 0
        at += 1
    down = reach * width
    falling = slant * width + slant
    rising = slant * width - slant
    for row in range(reach, height - reach):
        at = row * width + reach - 1
        end = (row + 1) * width - reach - 1
        while at < end:
            at += 1
            here = image[at]
            a = image[at - reach] - here
            b = image[at + reach] - here
            if a < 8 and a > -8 and b < 8 and b > -8:
                continue
            c = image[at - down] - here
            d = image[at + down] - here
            sign = 1
            if a + b + c + d < 0:
                sign = -1
            # Skip the place if more than one of these four points differs too little.
            weak = 0
            if a * sign < 8:
                weak += 1
            if b * sign < 8:
                weak += 1
            if c * sign < 8:
                weak += 1
            if d * sign < 8:
                weak += 1
            if weak > 1:
                continue
            lowest = 255
            second = 255
            for point in range(8):
                step = reach
                if point >= 6:
                    step = rising
                elif point >= 4:
                    step = falling
                elif point >= 2:
                    step = down
                if point & 1:
                    step = 0 - step
                a = (image[at + step] - here) * sign
                if a < lowest:
                    second = lowest
                    lowest = a
                elif a < second:
                    second = a
            if second >= 8:
                second &= 0xFE
                if sign > 0:
                    second |= 1
                scores[at] = second


@micropython.viper
def _collect(
    scores: ptr8, width: int, size: int, ring: int, peaks: ptr32, count: int, capacity: int
) -> int:
    """Adds each local maximum, as its score, ring and place in one word."""
    at = width
    end = size - width - 2
    while at < end and count < capacity:
        at += 1
        score = scores[at]
        if score == 0 or score <= scores[at - 1] or score < scores[at + 1]:
            continue
        above = at - width
        below = at + width
        if score <= scores[above - 1] or score <= scores[above] or score <= scores[above + 1]:
            continue
        if score >= scores[below - 1] and score >= scores[below] and score >= scores[below + 1]:
            peaks[count] = score << 18 | ring << 15 | at
            count += 1
    return count


@micropython.viper
def _keep_best(peaks: ptr32, count: int, best: ptr32, most: int) -> int:
    kept = 0
    for index in range(count):
        peak = peaks[index]
        if kept < most:
            kept += 1
        elif peak < best[kept - 1]:
            continue
        place = kept - 1
        while place > 0 and best[place - 1] < peak:
            best[place] = best[place - 1]
            place -= 1
        best[place] = peak
    return kept
