"""From starting the process to the first prompt on a pty.

Each figure is the median of 21 runs, taken in turn with the baseline:
python -c "import typer, pydantic, rich.console, prompt_toolkit, sqlite3"
"""

import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from tools.benchmarks.figures import Figure
from tools.benchmarks.rig import LONG_RACE, Program, play_piped

RUNS = 21
TARGET = 1.5
BASELINE = "import typer, pydantic, rich.console, prompt_toolkit, sqlite3"
SPACE_RACE = ("play", "space-race", "Red", "Blue")


def measure(folder: Path) -> Iterator[Figure]:
    fresh, short, long = (folder / f"start-{name}.db" for name in ("fresh", "short", "long"))
    play_piped(short, 10)
    play_piped(long, 2000)
    starts = {
        "companion play": (fresh, LONG_RACE, b"dice"),
        "companion play --json": (fresh, (*LONG_RACE, "--json"), b'"status"'),
        "companion play ideas": (fresh, ("play", "ideas", "Red", "Blue"), b"1 die"),
        "companion play bmx": (fresh, ("play", "bmx", "Blue", "--bots", "3"), b"token"),
        "companion play space-race": (fresh, (*SPACE_RACE, "--squad", "Luke Skywalker"), b"Round"),
        "companion (guided)": (short, (), b"[yes] >"),
        "companion resume, 10 moves": (short, ("resume",), b"dice"),
        "companion resume, 2,000 moves": (long, ("resume",), b"dice"),
    }
    times = defaultdict(list)
    for _ in range(RUNS):
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", BASELINE], check=True)
        times["baseline"].append(time.perf_counter() - began)
        for name, (db, arguments, prompt) in starts.items():
            with Program(db, *arguments) as program:
                program.read_until(prompt)
                times[name].append(time.perf_counter() - program.started_at)
    baseline = median(times.pop("baseline"))
    yield Figure("baseline", f"{baseline * 1000:.0f} ms")
    for name, samples in times.items():
        ratio = median(samples) / baseline
        measured = f"{median(samples) * 1000:.0f} ms, {ratio:.2f}x"
        yield Figure(name, measured, f"<= {TARGET}x", ratio <= TARGET)
