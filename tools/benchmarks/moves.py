"""The simulator's moves a second on one core, beside OpenSpiel's Pig and the release.

Pig is written in C++, and is played at random from a Python loop. Ours and the release's are heats
of Speed Champions, without the time to start. Each figure is the best of five runs, taken in turn.
"""

import json
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from tools.benchmarks.builds import TODAY, Build, released_build
from tools.benchmarks.figures import Measurement
from tools.benchmarks.samples import sample_count

HEATS, GAMES_OF_PIG = 10_000, 8000
SPEED_UP = 2


def measure(folder: Path) -> Iterator[Measurement]:
    release = released_build(folder)
    runs = [(_pig(), _heats(release), _heats(TODAY)) for _ in range(sample_count(5))]
    _, (_, released), (_, today) = runs[0]
    if any(today[key] != figure for key, figure in released.items()):
        raise RuntimeError("The same seed gives other results than in the release.")
    pig = max(run[0] for run in runs)
    before, now = max(run[1][0] for run in runs), max(run[2][0] for run in runs)
    yield Measurement("peer: OpenSpiel's Pig", f"{pig:,.0f} moves/s")
    yield Measurement("baseline: the release", f"{before:,.0f} moves/s, {before / pig:.3f} of Pig")
    measured = f"{now:,.0f} moves/s, {now / pig:.3f} of Pig, {now / before:.2f}x"
    yield Measurement("today", measured, f">= {SPEED_UP}x", now / before >= SPEED_UP)


def _pig() -> float:
    import pyspiel  # Only `make bench` installs it.

    game, draw, moves = pyspiel.load_game("pig"), Random(1).random, 0
    began = time.perf_counter()
    for _ in range(GAMES_OF_PIG):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                outcomes = state.chance_outcomes()
                state.apply_action(outcomes[int(draw() * len(outcomes))][0])
            else:
                actions = state.legal_actions()
                state.apply_action(actions[int(draw() * len(actions))])
            moves += 1
    return moves / (time.perf_counter() - began)


def _heats(build: Build) -> tuple[float, dict[str, Any]]:
    """The moves a second, and the simulation's figures."""
    (start_up, _), (seconds, figures) = _simulated(build, 2), _simulated(build, HEATS)
    moves = HEATS * (figures["throws"]["mean"] + figures["nitros_fired"]["mean"])
    return moves / (seconds - start_up), figures


def _simulated(build: Build, heats: int) -> tuple[float, dict[str, Any]]:
    options = (f"--games={heats}", "--workers=1", "--seed=1", "--json")
    began = time.perf_counter()
    printed = subprocess.check_output(
        build.command("simulate", "speed", *options), cwd=build.folder
    )
    return time.perf_counter() - began, json.loads(printed)["figures"]
