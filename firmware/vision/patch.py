"""Cuts a guessed face out of the frame, at a standard size, angle and contrast."""

from array import array

from firmware.vision.native import micropython, ptr8, ptr32
from firmware.vision.pips import CONTRAST, IS_DARK, RADIUS, SURROUND, PipFinder, X, Y
from firmware.vision.pyramid import HEIGHT, WIDTH, Pyramid

SIDE = 24
# Where each row and column is taken, with 128 as the middle and a corner pip 39 from it. They
# spread towards the rim, which only has to show where the die ends.
_SAMPLE_OFFSETS = bytearray([128 + n * (1900 + 2 * n * n) // 540 for n in range(1 - SIDE, SIDE, 2)])


class Patch:
    """A small square picture of one guessed face: the input of `FaceNetwork`."""

    def __init__(self) -> None:
        self.pixels = bytearray(SIDE * SIDE)
        self.x = self.y = self.span = 0
        """Its middle, and the distance from there to a corner pip, in sixteenths."""
        self._shades = bytearray(256)
        self._axes = array("I", bytes(4 * 4))

    def cut(self, pyramid: Pyramid, pips: PipFinder, first: int, second: int) -> None:
        field = pips.field
        self.x = (field(first, X) + field(second, X)) // 2
        self.y = (field(first, Y) + field(second, Y)) // 2
        vx, vy = field(first, X) - self.x, field(first, Y) - self.y
        if first == second:
            vx = vy = field(first, RADIUS) * 11 // 4
        self.span = _square_root(vx * vx + vy * vy)
        contrast = (field(first, CONTRAST) + field(second, CONTRAST)) // 2
        surround = (field(first, SURROUND) + field(second, SURROUND)) // 2
        gain = 16384 // contrast
        _shade(self._shades, surround, gain if field(first, IS_DARK) else -gain)
        shrink = _pyramid_level(self.span)
        axes = self._axes
        axes[0], axes[1] = self.x + 8, self.y + 8
        axes[2], axes[3] = 8192 + vx + vy, 8192 + vy - vx
        level, width, height = pyramid.level(shrink), WIDTH >> shrink, HEIGHT >> shrink
        _sample(level, width, height, shrink, axes, _SAMPLE_OFFSETS, self._shades, self.pixels)


def _pyramid_level(span: int) -> int:
    """A larger die is sampled from a smaller copy of the frame."""
    if span > 440:
        return 2
    return 1 if span > 200 else 0


def _square_root(square: int) -> int:
    root = square
    while root * root > square:
        root = (root + square // root) // 2 if root < 4096 else 4095
    return root


@micropython.viper
def _shade(shades: ptr8, surround: int, gain: int) -> object:
    """Fill the table that maps the frame's grey levels to dark pips on a face of level 160."""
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
    offsets: ptr8,
    shades: ptr8,
    pixels: ptr8,
) -> object:
    """Fill `pixels` from the image. Whatever lies outside the frame becomes 0."""
    ux = (axes[2] - 8192) * 210 >> 8
    uy = (axes[3] - 8192) * 210 >> 8
    out = 0
    for row in range(24):
        down = offsets[row] - 128
        for column in range(24):
            across = offsets[column] - 128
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
