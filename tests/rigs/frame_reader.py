"""Runs in MicroPython: reads each frame of a file, and prints its dice, time and heap as JSON."""

import gc
import json
import sys
from array import array
from time import ticks_diff, ticks_us  # type: ignore[attr-defined]

from firmware.vision.pip_reader import PipReader
from firmware.vision.pyramid import HEIGHT, WIDTH


def main() -> None:
    reader, frame = PipReader(), array("b", bytes(WIDTH * HEIGHT))
    with open(sys.argv[1], "rb") as frames:
        while frames.readinto(frame):
            began = ticks_us()
            reader.pyramid.take(memoryview(frame))  # Signed, as the camera gives it.
            dice = [(d.x, d.y, d.width, d.face, d.is_sure) for d in reader.read()]
            spent = ticks_diff(ticks_us(), began)
            gc.collect()
            print(json.dumps([dice, spent, gc.mem_alloc()]))  # type: ignore[attr-defined]


main()
