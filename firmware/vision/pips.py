"""Fits a circle to each spot, and keeps the round ones. Lengths are in sixteenths of a pixel."""

from array import array

from firmware.vision.native import micropython, ptr8, ptr32
from firmware.vision.pyramid import Pyramid
from firmware.vision.spots import SpotFinder

MOST = 56
FIELDS = 6
X, Y, RADIUS, IS_DARK, CONTRAST, SURROUND = range(FIELDS)
_RAYS = 12
_LEAST_CONTRAST = 12
# The cosine and sine of each ray, times 64, plus 64.
_RAY_DIRECTIONS = bytearray(
    (128, 64, 119, 96, 96, 119, 64, 128, 32, 119, 9, 96, 0, 64, 9, 32, 32, 9, 64, 0, 96, 9, 119, 32)
)


class PipFinder:
    """Finds the pips in a frame. `table` then holds `FIELDS` numbers for each of them."""

    def __init__(self) -> None:
        self.table = array("I", bytes(4 * FIELDS * MOST))
        self.count = 0
        self._spots = SpotFinder()
        self._circle = array("I", bytes(4 * 4))
        self._rays = array("I", bytes(4 * 2 * _RAYS))
        # An edge's score grows with the root of its step, so that no strong edge nearby wins.
        self._edge_scores = bytearray(511)
        root = 0
        for step in range(256):
            while (root + 1) * (root + 1) <= step * 60:
                root += 1
            self._edge_scores[255 + step], self._edge_scores[255 - step] = 128 + root, 128 - root

    def find(self, pyramid: Pyramid) -> None:
        self.count = 0
        table, circle, rays = self.table, self._circle, self._rays
        for x, y, radius, sign in self._spots.find(pyramid):
            is_dark = 1 if sign > 0 else 0
            if self.count == MOST or _is_known(table, self.count, x, y, radius, is_dark):
                continue
            circle[0], circle[1], circle[2], circle[3] = x, y, radius, is_dark
            if not _fit(pyramid.full, circle, rays, _RAY_DIRECTIONS, self._edge_scores):
                continue
            contrast = _contrast_if_round(rays)
            x, y, radius, _ = circle
            if contrast >= _LEAST_CONTRAST and not _is_known(
                table, self.count, x, y, radius, is_dark
            ):
                at = self.count * FIELDS
                surround = sorted(rays[_RAYS:])[_RAYS // 2]
                for field, value in enumerate((x, y, radius, is_dark, contrast, surround)):
                    table[at + field] = value
                self.count += 1

    def field(self, pip: int, field: int) -> int:
        return self.table[pip * FIELDS + field]


def _contrast_if_round(rays: ptr32) -> int:
    """Return a spot's contrast, or 0 if it is not round.

    Three rays may be weak, where they meet a touching pip or a glint. A streak is refused because
    it has no edge at either end.
    """
    steps = sorted(rays[:_RAYS])
    weak, usual, strong = steps[3] - 255, steps[6] - 255, steps[9] - 255
    if weak * 10 < strong * 4:
        return 0
    across = min([rays[ray] + rays[ray + 6] for ray in range(6)]) - 2 * 255
    return usual if across * 10 >= usual * 7 else 0


@micropython.viper
def _is_known(table: ptr32, count: int, x: int, y: int, radius: int, is_dark: int) -> bool:
    for pip in range(count):
        at = pip * 6
        dx = table[at] - x
        dy = table[at + 1] - y
        known = table[at + 2]
        if (
            table[at + 3] == is_dark
            and dx * dx + dy * dy < known * known
            and radius * 2 < 3 * known
            and known * 2 < 3 * radius
        ):
            return True
    return False


@micropython.viper
def _fit(frame: ptr8, circle: ptr32, rays: ptr32, directions: ptr8, edge_scores: ptr8) -> bool:
    """Move and resize `circle` until its edge is strongest. Return whether it found an edge.

    `rays` gets each ray's step in brightness plus 255, and then each ray's brightness outside.
    """
    stride = circle[2] >> 2
    least = circle[2] >> 4
    best = 0
    move = 6  # Moves 0 to 5 change x, y or the radius. 6 is the start, and 7 the result.
    failures = 0
    for attempt in range(48):
        if attempt == 47 or stride < least:
            move = 7
        x = circle[0]
        y = circle[1]
        radius = circle[2]
        change = stride
        if move & 1:
            change = 0 - stride
        if move < 2:
            x += change
        elif move < 4:
            y += change
        elif move < 6:
            radius += change
        gap = 6 + (radius >> 3)
        reach = radius + gap
        total = 0
        if radius > 24 and radius < 288 and x > reach and y > reach:  # noqa: SIM102
            if x + reach < 319 * 16 and y + reach < 239 * 16:
                for ray in range(12):
                    across = directions[2 * ray] - 64
                    down = directions[2 * ray + 1] - 64
                    step = 0
                    reach = radius - gap
                    for _ in range(2):
                        u = x + (across * reach >> 6)
                        v = y + (down * reach >> 6)
                        at = (v >> 4) * 320 + (u >> 4)
                        u &= 15
                        upper = frame[at] * (16 - u) + frame[at + 1] * u
                        lower = frame[at + 320] * (16 - u) + frame[at + 321] * u
                        level = (upper * 16 + (lower - upper) * (v & 15)) >> 8
                        step = level - step
                        reach = radius + gap
                    if circle[3] == 0:
                        step = 0 - step
                    rays[ray] = step + 255
                    rays[12 + ray] = level
                    total += edge_scores[step + 255]
        if move == 7:
            return total > 0
        if total > best:
            best = total
            circle[0] = x
            circle[1] = y
            circle[2] = radius
            failures = 0
            if move == 6:
                move = 0
        else:
            failures += 1
            move += 1
            if move >= 6:
                move = 0
            if failures == 6:
                failures = 0
                stride >>= 1
    return False
