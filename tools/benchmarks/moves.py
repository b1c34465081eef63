"""The simulator's moves a second on one core, beside OpenSpiel's Pig and the release.

Pig is written in C++, and is played at random from a Python loop. That loop is much of its time, so
there are two: a plain one that draws by each outcome's chance, and a lean one that takes the die to
be fair. Ours and the release's are heats of Speed Champions, without the time to start. Each figure
is the best of five runs, taken in turn.
"""

import json
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

from tools.benchmarks.builds import TODAY, Build, released_build
from tools.benchmarks.figures import Measurement
from tools.benchmarks.samples import sample_count

HEATS, GAMES_OF_PIG = 10_000, 8000
SPEED_UP, SHARE_OF_PIG = 2, 0.14


def measure(folder: Path) -> Iterator[Measurement]:
    release = released_build(folder)
    runs = [
        (_heats(release), _heats(TODAY), _pig(_plain_move), _pig(_lean_move))
        for _ in range(sample_count(5))
    ]
    (_, released), (_, today), *_ = runs[0]
    if any(today[key] != figure for key, figure in released.items()):
        raise RuntimeError("The same seed gives other results than in the release.")
    before, now = max(run[0][0] for run in runs), max(run[1][0] for run in runs)
    plain, lean = max(run[2] for run in runs), max(run[3] for run in runs)
    yield Measurement("baseline: the release", f"{before:,.0f} moves/s")
    measured = f"{now:,.0f} moves/s, {now / before:.2f}x"
    yield Measurement("today", measured, f">= {SPEED_UP}x", now / before >= SPEED_UP)
    for loop, pig in (("plain", plain), ("lean", lean)):
        yield Measurement(f"peer: Pig, {loop} loop", f"{pig:,.0f} moves/s")
        shares = f"{now / pig:.3f} (the release: {before / pig:.3f})"
        target = (f">= {SHARE_OF_PIG}", now / pig >= SHARE_OF_PIG) if loop == "plain" else ()
        yield Measurement("today's share of that", shares, *target)


def _pig(choose: Callable[[Any, Random], int]) -> float:
    import pyspiel  # Only `make bench` installs it.

    game, random, moves = pyspiel.load_game("pig"), Random(1), 0
    began = time.perf_counter()
    for _ in range(GAMES_OF_PIG):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choose(state, random))
            moves += 1
    return moves / (time.perf_counter() - began)


def _plain_move(state: Any, random: Random) -> Any:
    if state.is_chance_node():
        outcomes, chances = zip(*state.chance_outcomes(), strict=True)
        return random.choices(outcomes, chances)[0]
    return random.choice(state.legal_actions())


def _lean_move(state: Any, random: Random) -> Any:
    actions = state.legal_actions()
    return actions[int(random.random() * len(actions))]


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
