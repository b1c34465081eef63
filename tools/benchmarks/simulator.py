"""The simulator on one core and on two, as a whole command, start-up included.

Each time is the median of three runs, taken in turn. Memory is the peak of all its processes.
"""

import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

from tools.benchmarks.builds import TODAY
from tools.benchmarks.figures import Measurement
from tools.benchmarks.samples import sample_count

HEATS = 20_000
SPEED_UP = 1.7
SAME_WITHIN = 1.05


def measure(folder: Path) -> Iterator[Measurement]:
    times: dict[int, list[float]] = {1: [], 2: []}
    for _ in range(sample_count(3)):
        for workers, samples in times.items():
            began = time.perf_counter()
            subprocess.run(
                _command(HEATS, workers), cwd=TODAY.folder, stdout=subprocess.DEVNULL, check=True
            )
            samples.append(time.perf_counter() - began)
    one, two = map(median, times.values())
    yield Measurement(f"baseline: {HEATS:,} heats, one core", f"{one:.1f} s")
    ratio = one / two
    yield Measurement(
        "two cores", f"{two:.1f} s, {ratio:.2f}x", f">= {SPEED_UP}x", ratio >= SPEED_UP
    )
    few, many = _peak_megabytes(HEATS // 4), _peak_megabytes(HEATS * 5)
    yield Measurement(f"baseline: {HEATS // 4:,} heats, resident", f"{few:.1f} MB")
    met = many / few < SAME_WITHIN
    yield Measurement(f"{HEATS * 5:,} heats, resident", f"{many:.1f} MB", f"< {SAME_WITHIN}x", met)


def _command(heats: int, workers: int) -> list[str | Path]:
    return TODAY.command(
        "simulate", "speed", f"--games={heats}", f"--workers={workers}", "--seed=1"
    )


def _peak_megabytes(heats: int) -> float:
    peak = 0
    with psutil.Popen(_command(heats, 2), cwd=TODAY.folder, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children())))
            time.sleep(0.05)
    return peak / 1e6
