"""Exact odds, each timed against a simpler way to the same answer.

icepool follows the two-lap heat as a chain of states. The recursion is memoised on both cars'
steps and conditions. A hint is timed through the table, at every move of a heat; the first one,
which loads NumPy and fills the table, is timed by itself in a fresh process.
"""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from companion.app.games import new_setup
from companion.app.tables.actions import StartGame
from companion.app.tables.demo import simple_move
from companion.app.tables.table import Input, Table, TableOptions
from companion.catalogue import find_game
from companion.referee.actions import Hint
from companion.store.log import Log
from tools.benchmarks import plain_odds
from tools.benchmarks.figures import Measurement
from tools.benchmarks.samples import sample_count

HINT_MS = 10
HINTED = (("speed", 2), ("speed", 4), ("ideas", 3))
_FIRST_HINT = """
import time
from companion.catalogue import find_game
game = find_game("speed")
heat, _ = game.start(game.settings.read({"laps": 3}), ("Red", "Blue"))
began = time.perf_counter()
game.odds().hint(heat)
print(time.perf_counter() - began)
"""


def measure(folder: Path) -> Iterator[Measurement]:
    yield from _compare_with("2 laps, no nitro", "icepool", plain_odds.by_icepool, 2, "never", 200)
    yield from _compare_with(
        "3 laps, best play", "recursion", plain_odds.by_recursion, 3, "best", 50
    )
    for key, players in HINTED:
        samples = sorted(_hint_times(key, players))
        slowest = samples[len(samples) * 99 // 100]
        measured = f"median {median(samples):.1f} ms, p99 {slowest:.1f} ms"
        what = f"hint, {key} for {players}"
        yield Measurement(what, measured, f"p99 < {HINT_MS} ms", slowest < HINT_MS)
    first = subprocess.run([sys.executable, "-c", _FIRST_HINT], capture_output=True, check=True)
    yield Measurement("the first hint of a run", f"{float(first.stdout) * 1000:.0f} ms")


def _compare_with(
    what: str, peer: str, solve: Callable[[int], float], laps: int, nitro: str, target: int
) -> Iterator[Measurement]:
    theirs, their_time = _timed(partial(solve, laps * 28))
    runs = [_timed(partial(_ours, laps, nitro)) for _ in range(sample_count(9))]
    if abs(runs[0][0] - theirs) > 1e-9:
        raise RuntimeError(f"{peer} gives {theirs}, and the solver {runs[0][0]}")
    our_time = median(seconds for _, seconds in runs)
    ratio = their_time / our_time
    yield Measurement(f"baseline: {peer}", f"{their_time:.2f} s")
    yield Measurement(
        what, f"{our_time * 1000:.1f} ms, {ratio:.0f}x", f">= {target}x", ratio >= target
    )


def _ours(laps: int, nitro: str) -> float:
    odds = find_game("speed").odds
    assert odds is not None
    chances = odds().before_play({"laps": laps, "nitro": nitro}).data["win"]
    assert isinstance(chances, list)
    return float(chances[0])


def _timed(solve: Callable[[], float]) -> tuple[float, float]:
    """The answer, and the seconds that it took."""
    began = time.perf_counter()
    return solve(), time.perf_counter() - began


def _hint_times(key: str, players: int) -> Iterator[float]:
    game, names = find_game(key), [f"Seat {n}" for n in range(players)]
    with Log(None) as log:
        for seed in range(5):
            table = Table(log, TableOptions(seed=seed))
            table.begin(StartGame(new_setup(game, names, {})))
            table.take(Input(Hint()))
            while table.referee.match.prompts:
                began = time.perf_counter()
                table.take(Input(Hint()))
                yield (time.perf_counter() - began) * 1000
                table.take(Input(simple_move(table.referee.match)))
