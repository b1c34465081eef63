"""From a throw's last byte to its announcement, commit included.

A ROLL frame goes to the real program through a pty, and the clock stops when its 80x24 screen
has been redrawn. A terminal emulator then checks that the move is on it. One game stands at
move 10 and one at move 2,000. In random order, each throws and undoes, 1,000 times.
The baseline is a bare SQLite commit of a like row on the same disk.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from statistics import median, quantiles

import pyte

from tools.benchmarks.figures import Figure
from tools.benchmarks.rig import COLUMNS, END_OF_FRAME, ROWS, Program, Tray, play_piped

SAMPLES = 1000
TARGET_MS = 25
SAME_WITHIN = 1.1


class Race:
    def __init__(self, stack: ExitStack, folder: Path, move: int) -> None:
        db = folder / f"latency-{move}.db"
        play_piped(db, move - 1)
        self.samples: list[float] = []
        self._tray = stack.enter_context(Tray())
        self._program = stack.enter_context(Program(db, "resume", self._tray.option))
        self._screen = pyte.Screen(COLUMNS, ROWS)
        self._emulator = pyte.ByteStream(self._screen)
        self._tray.await_next_prompt()
        while "is connected" not in "".join(self._screen.display):
            self._emulator.feed(self._program.read_until(END_OF_FRAME))
        self._emulator.feed(self._program.drain(0.3))

    def throw_and_undo(self, faces: tuple[int, int]) -> None:
        self._tray.serve()
        self._emulator.feed(self._program.drain())
        sent_at = self._tray.send("ROLL", "{},{}".format(*faces))
        output = self._program.read_until(END_OF_FRAME)
        self.samples.append((time.perf_counter() - sent_at) * 1000)
        self._emulator.feed(output)
        shown = "\n".join(self._screen.display)
        if f": move {sum(faces)}." not in shown or "Took back" in shown:
            raise RuntimeError(f"the throw was not announced:\n{shown}")
        self._tray.await_next_prompt()
        self._tray.send("KEY", "undo")
        self._emulator.feed(self._program.read_until(END_OF_FRAME))
        self._tray.await_next_prompt()


def measure(folder: Path) -> Iterator[Figure]:
    rng, commits = Random(1), []
    with ExitStack() as stack:
        # The long one first, or the other's tray would be taken for gone meanwhile.
        races = {move: Race(stack, folder, move) for move in (2000, 10)}
        bare = stack.enter_context(
            closing(sqlite3.connect(folder / "bare.db", isolation_level=None))
        )
        bare.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "CREATE TABLE rows (body)"
        )
        for _ in range(SAMPLES):
            faces = rng.randint(1, 6), rng.randint(1, 5)  # Two sixes would not move their sum.
            for race in rng.sample(list(races.values()), len(races)):
                race.throw_and_undo(faces)
            began = time.perf_counter()
            bare.execute("INSERT INTO rows VALUES (?)", ("x" * 600,))
            commits.append((time.perf_counter() - began) * 1000)
    yield Figure("baseline: bare commit", _spread(commits))
    for move, race in races.items():
        met = _p99(race.samples) < TARGET_MS
        yield Figure(f"at move {move:,}", _spread(race.samples), f"p99 < {TARGET_MS} ms", met)
    ratio = median(races[2000].samples) / median(races[10].samples)
    yield Figure(
        "median, move 2,000 to move 10", f"{ratio:.2f}x", f"< {SAME_WITHIN}x", ratio < SAME_WITHIN
    )


def _p99(samples: list[float]) -> float:
    return quantiles(samples, n=100)[98]


def _spread(samples: list[float]) -> str:
    return f"median {median(samples):.1f} ms, p99 {_p99(samples):.1f} ms"
