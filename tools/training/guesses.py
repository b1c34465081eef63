"""Runs in MicroPython: from a file of frames to a file of the tray's guesses and patches."""

import struct
import sys

from firmware.vision.layouts import FaceGuesser
from firmware.vision.patch import Patch
from firmware.vision.pips import PipFinder, X, Y
from firmware.vision.pyramid import HEIGHT, WIDTH, Pyramid

HEADER = "<8H"
"""The frame's number, both pips' x and y, and the patch's x, y and span."""


def main() -> None:
    pyramid, pips, guesser, patch = Pyramid(), PipFinder(), FaceGuesser(), Patch()
    frame, number = bytearray(WIDTH * HEIGHT), 0
    with open(sys.argv[1], "rb") as frames, open(sys.argv[2], "wb") as out:
        while frames.readinto(frame):
            pyramid.take(frame)
            pips.find(pyramid)
            for pair in guesser.guesses(pips):
                patch.cut(pyramid, pips, *pair)
                ends = [pips.field(pip, field) for pip in pair for field in (X, Y)]
                out.write(struct.pack(HEADER, number, *(ends + [patch.x, patch.y, patch.span])))
                out.write(patch.pixels)
            number += 1


if __name__ == "__main__":
    main()
