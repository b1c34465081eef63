"""Resident memory, and processor time while waiting, on a pty.

One program looks for a tray that is not there. One has a tray connected, from which it has just
taken 2,000 throws. Both then wait for 30 seconds. The baseline only imports the libraries.
"""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from tools.benchmarks.figures import Measurement
from tools.benchmarks.rig import END_OF_FRAME, LONG_RACE, FakeTray, Program
from tools.benchmarks.samples import sample_count
from tools.benchmarks.startup import BASELINE

WAIT_SECONDS = 30
TARGET_MB = 70
TARGET_PERCENT = 1


def measure(folder: Path) -> Iterator[Measurement]:
    command = [sys.executable, "-c", f"{BASELINE}; print(flush=True); input()"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as bare:
        assert bare.stdout
        bare.stdout.readline()
        yield Measurement("baseline, resident", f"{_megabytes(psutil.Process(bare.pid)):.1f} MB")
        bare.communicate(b"\n")

    with (
        FakeTray() as tray,
        Program(folder / "tray.db", *LONG_RACE, tray.option) as with_tray,
        Program(folder / "alone.db", *LONG_RACE) as alone,
    ):
        tray.await_next_prompt()
        for _ in range(sample_count(2000)):
            tray.send("ROLL", "2,3")
            with_tray.read_until(END_OF_FRAME)
            tray.await_next_prompt()
        with_tray.drain(0.3)
        alone.drain(0.3)
        watched = {
            "no tray": psutil.Process(alone.process.pid),
            "tray, 2,000 moves": psutil.Process(with_tray.process.pid),
        }
        for process in watched.values():
            process.cpu_percent()
        until = time.monotonic() + sample_count(WAIT_SECONDS)
        while time.monotonic() < until:
            tray.answer_greetings()
            time.sleep(0.05)
        for name, process in watched.items():
            size, load = _megabytes(process), process.cpu_percent()
            yield Measurement(
                f"{name}, resident", f"{size:.1f} MB", f"< {TARGET_MB} MB", size < TARGET_MB
            )
            yield Measurement(
                f"{name}, waiting",
                f"{load:.1f}% of a core",
                f"< {TARGET_PERCENT}%",
                load < TARGET_PERCENT,
            )


def _megabytes(process: psutil.Process) -> float:
    return process.memory_info().rss / 1e6
