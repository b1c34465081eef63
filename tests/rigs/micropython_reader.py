"""The tray's reader in the real MicroPython, with the board's heap."""

import json
import subprocess
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from adapters.simulator.board import FIRMWARE, HEAP, find_micropython
from firmware.vision.dice import SeenDie


class FrameResult(NamedTuple):
    """The dice found in one frame, the time that took, and the bytes of heap in use afterwards."""

    dice: list[SeenDie]
    milliseconds: float
    heap: int


def read_in_micropython(frames: bytes) -> list[FrameResult]:
    script = Path(__file__).with_name("frame_reader.py")
    with NamedTemporaryFile() as file:
        file.write(frames)
        file.flush()
        command = [find_micropython() or "micropython", *HEAP, str(script), file.name]
        lines = subprocess.check_output(command, env={"MICROPYPATH": f"{FIRMWARE.parent}:.frozen"})
    return [
        FrameResult([SeenDie(*die) for die in dice], microseconds / 1000, heap)
        for dice, microseconds, heap in map(json.loads, lines.splitlines())
    ]
