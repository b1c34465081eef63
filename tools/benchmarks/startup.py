"""From starting the process to the first prompt on a pty, today and in the release.

Each figure is the median of 21 runs. The two versions take turns.
A machine's speed can change from second to second, so each run is compared with the runs of the
baseline just before and after it:
python -c "import typer, pydantic, rich.console, prompt_toolkit, sqlite3"
The target is for today's time, as a multiple of the baseline.
"""

import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from tools.benchmarks.builds import TODAY, Build, released_build
from tools.benchmarks.figures import Measurement
from tools.benchmarks.rig import LONG_RACE, Program, play_piped
from tools.benchmarks.samples import sample_count

RUNS = 21
TARGET = 1.5
BASELINE = "import typer, pydantic, rich.console, prompt_toolkit, sqlite3"


class StartCase(NamedTuple):
    """One way to start the program."""

    name: str
    arguments: tuple[str, ...]
    prompt: bytes
    """A part of its first prompt."""
    moves: int = 0
    """The length of the unfinished game that its log holds, if any."""
    has_target: bool = True


_SPACE_RACE = ("play", "space-race", "Red", "Blue", "--squad", "Luke Skywalker")
STARTS = (
    StartCase("companion play", LONG_RACE, b"dice"),
    StartCase("companion play --json", (*LONG_RACE, "--json"), b'"status"'),
    StartCase("companion play ideas", ("play", "ideas", "Red", "Blue"), b"1 die"),
    StartCase("companion play bmx", ("play", "bmx", "Blue", "--bots", "3"), b"token"),
    StartCase("companion play space-race", _SPACE_RACE, b"Round"),
    StartCase("companion (guided)", (), b"[yes] >", moves=10),
    StartCase("companion resume, 10 moves", ("resume",), b"dice", moves=10),
    StartCase("companion resume, 2,000 moves", ("resume",), b"dice", moves=2000, has_target=False),
)


def measure(folder: Path) -> Iterator[Measurement]:
    def log_of(build: Build, moves: int) -> Path:
        return folder / f"start-{build.name}-{moves}.db"

    release = released_build(folder)
    builds = [TODAY, release]
    for build in builds:
        for moves in {start.moves for start in STARTS if start.moves}:
            play_piped(log_of(build, moves), moves, build)

    baselines, seconds, ratios = [_baseline()], defaultdict(list), defaultdict(list)
    for _ in range(sample_count(RUNS)):
        builds.reverse()  # So that neither always goes first.
        for start, build in product(STARTS, builds):
            with Program(log_of(build, start.moves), *start.arguments, build=build) as program:
                program.read_until(start.prompt)
                taken = time.perf_counter() - program.started_at
            baselines.append(_baseline())
            seconds[build, start].append(taken)
            ratios[build, start].append(taken / fmean(baselines[-2:]))

    yield Measurement("baseline", f"{median(baselines) * 1000:.0f} ms")
    for start in STARTS:
        today, released = median(ratios[TODAY, start]), median(ratios[release, start])
        milliseconds = median(seconds[TODAY, start]) * 1000
        measured = f"{milliseconds:.0f} ms, {today:.2f}x; release {released:.2f}x"
        if start.has_target:
            yield Measurement(start.name, measured, f"<= {TARGET}x", today <= TARGET)
        else:
            yield Measurement(start.name, measured)


def _baseline() -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", BASELINE], check=True)
    return time.perf_counter() - began
