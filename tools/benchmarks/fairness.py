"""Who is favoured over three laps, with the head starts to offer, for any two cars.

Every pair of dice and nitros is tried, with and without pit stops. The slowest pair is then asked
for as a whole command, beside the usual race by a plain recursion.
"""

import subprocess
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import median

from companion.app.fairness import verdict_on_game
from companion.catalogue import find_game
from tools.benchmarks import plain_odds
from tools.benchmarks.builds import TODAY
from tools.benchmarks.figures import Measurement
from tools.benchmarks.samples import sample_count

SECONDS = 1.0
_CARS = list(product(range(4, 0, -1), range(5, -1, -1)))
"""Dice and nitros, the most first."""


def measure(folder: Path) -> Iterator[Measurement]:
    began = time.perf_counter()
    plain_odds.by_recursion(3 * 28)
    yield Measurement("baseline: recursion, the usual cars", f"{time.perf_counter() - began:.2f} s")
    pairs = list(product(_CARS, _CARS, ("yes", "no")))
    timed = sorted(_timed(*pair) for pair in pairs[: sample_count(len(pairs))])
    slowest, settings = timed[-1]
    measured = f"median {median(t for t, _ in timed) * 1000:.0f} ms, most {slowest * 1000:.0f} ms"
    yield Measurement(
        f"{len(timed):,} pairs of cars", measured, f"< {SECONDS} s", slowest < SECONDS
    )
    whole = median(_whole_command(settings) for _ in range(sample_count(5)))
    yield Measurement(
        "the slowest, as a command", f"{whole:.2f} s", f"< {SECONDS} s", whole < SECONDS
    )


def _timed(inner: tuple[int, int], outer: tuple[int, int], pit: str) -> tuple[float, list[str]]:
    given = {
        "laps": "3",
        "dice": f"{inner[0]},{outer[0]}",
        "nitros": f"{inner[1]},{outer[1]}",
        "pit": pit,
    }
    game, began = find_game("speed"), time.perf_counter()
    verdict = verdict_on_game(game, game.settings.read(given), ("Mia", "Tom"))
    seconds = time.perf_counter() - began
    if not (verdict and verdict.chances and verdict.chances.is_exact):
        raise RuntimeError(f"There is no exact answer for {given}.")
    return seconds, [f"--set={key}={value}" for key, value in given.items()]


def _whole_command(settings: list[str]) -> float:
    began = time.perf_counter()
    subprocess.check_output(TODAY.command("odds", "speed", *settings), cwd=TODAY.folder)
    return time.perf_counter() - began
