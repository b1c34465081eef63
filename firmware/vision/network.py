"""A small convolutional network in whole numbers, which says what face a patch shows.

`weights.bin` holds, for each output channel of each layer in turn: a shift, a bias in three bytes
(plus 2**23), and the weights (plus 128). Pictures are stored by row, column and channel.
"""

from array import array

from firmware.vision.native import micropython, ptr8, ptr32
from firmware.vision.patch import SIDE

# Each layer's kernel, stride and channels.
LAYERS = ((4, 2, 12), (3, 2, 24), (3, 1, 32), (3, 1, 48), (1, 1, 9))
NO_DIE, PART_OF_A_DIE, WIDTH = 0, 7, 8
"""The outputs besides the six faces. The die's width is in 32nds of the patch's span."""
STEPS_TO_A_LOGIT = 4
WEIGHTS = __file__[: -len("network.py")] + "weights.bin"


class FaceNetwork:
    """Scores a patch for each face, for "no die" and for "part of a die"."""

    def __init__(self) -> None:
        with open(WEIGHTS, "rb") as file:
            weights = memoryview(file.read())
        self._layers = []
        side, depth = SIDE, 1
        for kernel, stride, channels in LAYERS:
            size, after = channels * (4 + kernel * kernel * depth), (side - kernel) // stride + 1
            if len(weights) < size:
                raise ValueError("weights.bin is cut short")
            output = bytearray(after * after * channels)
            self._layers.append((weights[:size], output, side, depth, kernel, stride, channels))
            weights, side, depth = weights[size:], after, channels
        self._window = array(
            "I", bytes(8 * max([layer[3] * layer[4] * layer[4] for layer in self._layers]))
        )

    def run(self, pixels: bytearray) -> bytearray:
        for weights, output, side, depth, kernel, stride, channels in self._layers:
            _convolve(
                self._window, weights, 0, pixels, output, side, depth, kernel, stride, channels
            )
            pixels = output
        return pixels


@micropython.viper
def _convolve(
    window: ptr32,
    weights: ptr8,
    at: int,
    source: ptr8,
    output: ptr8,
    side: int,
    depth: int,
    kernel: int,
    stride: int,
    channels: int,
) -> object:
    """Viper keeps its first three names in registers, so `at` is an argument."""
    out = 0
    top = 0
    while top + kernel <= side:
        left = 0
        while left + kernel <= side:
            # Most inputs are 0. The window lists the others, each with its weight's place.
            size = 4
            listed = 0
            offset = 0
            for row in range(kernel):
                at = ((top + row) * side + left) * depth
                end = at + kernel * depth
                while at < end:
                    if source[at]:
                        window[listed] = source[at]
                        window[listed + 1] = size
                        offset += source[at]
                        listed += 2
                    size += 1
                    at += 1
            while listed & 7:
                window[listed] = 0
                window[listed + 1] = 0
                listed += 2
            start = 0
            for _ in range(channels):
                shift = weights[start]
                total = weights[start + 1] << 16 | weights[start + 2] << 8 | weights[start + 3]
                total -= 0x800000 + 128 * offset
                at = 0
                while at < listed:
                    total += (
                        window[at] * weights[start + window[at + 1]]
                        + window[at + 2] * weights[start + window[at + 3]]
                        + window[at + 4] * weights[start + window[at + 5]]
                        + window[at + 6] * weights[start + window[at + 7]]
                    )
                    at += 8
                start += size
                total >>= shift
                if total < 0:
                    total = 0
                elif total > 255:
                    total = 255
                output[out] = total
                out += 1
            left += stride
        top += stride
