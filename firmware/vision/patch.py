"""The surroundings of a guess, brought to one size, turn and contrast."""

from array import array

from firmware.vision.native import micropython, ptr8, ptr32
from firmware.vision.pips import CONTRAST, IS_DARK, RADIUS, SURROUND, Pips, X, Y
from firmware.vision.pyramid import HEIGHT, WIDTH, Pyramid

SIDE = 24
# Where each row and column is taken, with 128 as the middle and a corner pip 39 from it. They
# spread towards the rim, which only has to show where the die ends.
_STOPS = bytearray([128 + n * (1900 + 2 * n * n) // 540 for n in range(1 - SIDE, SIDE, 2)])


class Patch:
    def __init__(self) -> None:
        self.pixels = bytearray(SIDE * SIDE)
        self.x = self.y = self.span = 0
        """Its middle, and the distance from there to a corner pip, in sixteenths."""
        self._shades = bytearray(256)
        self._axes = array("I", bytes(4 * 4))

    def cut(self, pyramid: Pyramid, pips: Pips, first: int, second: int) -> None:
        field = pips.field
        self.x = (field(first, X) + field(second, X)) // 2
        self.y = (field(first, Y) + field(second, Y)) // 2
        vx, vy = field(first, X) - self.x, field(first, Y) - self.y
        if first == second:
            vx = vy = field(first, RADIUS) * 11 // 4
        self.span = _root(vx * vx + vy * vy)
        contrast = (field(first, CONTRAST) + field(second, CONTRAST)) // 2
        surround = (field(first, SURROUND) + field(second, SURROUND)) // 2
        _shade(self._shades, surround, (2 * field(first, IS_DARK) - 1) * (16384 // contrast))
        shrink = int(self.span > 200) + int(self.span > 440)
        axes = self._axes
        axes[0], axes[1] = self.x + 8, self.y + 8
        axes[2], axes[3] = 8192 + vx + vy, 8192 + vy - vx
        level, width, height = pyramid.level(shrink), WIDTH >> shrink, HEIGHT >> shrink
        _sample(level, width, height, shrink, axes, _STOPS, self._shades, self.pixels)


def _root(square: int) -> int:
    root = square
    while root * root > square:
        root = (root + square // root) // 2 if root < 4096 else 4095
    return root


@micropython.viper
def _shade(shades: ptr8, surround: int, gain: int) -> object:
    """Pips come out dark, on a face of 160."""
    for level in range(256):
        shade = 160 + ((level - surround) * gain >> 8)
        if shade > 224:
            shade = 224 + ((shade - 224) >> 3)
        elif shade < 48:
            shade = 48 + ((shade - 48) >> 3)
        if shade > 255:
            shade = 255
        elif shade < 0:
            shade = 0
        shades[level] = shade


@micropython.viper
def _sample(
    image: ptr8,
    width: int,
    height: int,
    shrink: int,
    axes: ptr32,
    stops: ptr8,
    shades: ptr8,
    pixels: ptr8,
) -> object:
    """What lies outside the frame is 0."""
    ux = (axes[2] - 8192) * 210 >> 8
    uy = (axes[3] - 8192) * 210 >> 8
    out = 0
    for row in range(24):
        down = stops[row] - 128
        for column in range(24):
            across = stops[column] - 128
            x = ((axes[0] + ((across * ux - down * uy) >> 6)) >> shrink) - 8
            y = ((axes[1] + ((across * uy + down * ux) >> 6)) >> shrink) - 8
            shade = 0
            if x >= 0 and y >= 0 and (x >> 4) < width - 1 and (y >> 4) < height - 1:
                at = (y >> 4) * width + (x >> 4)
                x &= 15
                upper = image[at] * (16 - x) + image[at + 1] * x
                lower = image[at + width] * (16 - x) + image[at + width + 1] * x
                shade = shades[(upper * 16 + (lower - upper) * (y & 15)) >> 8]
            pixels[out] = shade
            out += 1
