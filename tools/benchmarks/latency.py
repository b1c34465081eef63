"""From a throw's last byte to its announcement, commit included, today and in the release.

A ROLL frame goes to the real program through a pty, and the clock stops when its 80x24 screen
has been redrawn. A terminal emulator then checks that the move is on it. Each version has one
game at move 10 and one at move 2,000. In random order, each game throws and undoes, 1,000 times.
"No slower than the release" allows 5% for noise.
The baseline is a bare SQLite commit of a similar row on the same disk.
"""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from statistics import median

import pyte

from tools.benchmarks.builds import TODAY, Build, released_build
from tools.benchmarks.figures import Measurement
from tools.benchmarks.rig import COLUMNS, END_OF_FRAME, ROWS, FakeTray, Program, play_piped
from tools.benchmarks.samples import median_and_p99, p99, sample_count

SAMPLES = 1000
LATE_MOVE, EARLY_MOVE = 2000, 10
TARGET_MS = 25
MOST_LATE_TO_EARLY = 1.1
MOST_TODAY_TO_RELEASE = 1.05


class TimedGame:
    """A resumed game with a tray, and the time that each of its throws took to reach the screen."""

    def __init__(self, stack: ExitStack, build: Build, db: Path) -> None:
        self.milliseconds: list[float] = []
        self._tray = stack.enter_context(FakeTray())
        self._program = stack.enter_context(Program(db, "resume", self._tray.option, build=build))
        self._screen = pyte.Screen(COLUMNS, ROWS)
        self._emulator = pyte.ByteStream(self._screen)
        self._tray.await_next_prompt()
        while "is connected" not in "".join(self._screen.display):
            self._emulator.feed(self._program.read_until(END_OF_FRAME))
        self._emulator.feed(self._program.drain(0.3))

    def keep_tray_connected(self) -> None:
        self._tray.answer_greetings()

    def throw_and_undo(self, faces: tuple[int, int]) -> None:
        self._tray.answer_greetings()
        self._emulator.feed(self._program.drain())
        sent_at = self._tray.send("ROLL", "{},{}".format(*faces))
        output = self._program.read_until(END_OF_FRAME)
        self.milliseconds.append((time.perf_counter() - sent_at) * 1000)
        self._emulator.feed(output)
        shown = "\n".join(self._screen.display)
        if f": move {sum(faces)}." not in shown or "Took back" in shown:
            raise RuntimeError(f"the throw was not announced:\n{shown}")
        self._tray.await_next_prompt()
        self._tray.send("KEY", "undo")
        self._emulator.feed(self._program.read_until(END_OF_FRAME))
        self._tray.await_next_prompt()


def measure(folder: Path) -> Iterator[Measurement]:
    release = released_build(folder)
    logs = {
        (build, move): folder / f"latency-{build.name}-{move}.db"
        for move in (LATE_MOVE, EARLY_MOVE)
        for build in (release, TODAY)
    }
    for (build, move), db in logs.items():
        play_piped(db, move - 1, build)
    games: dict[tuple[Build, int], TimedGame] = {}
    with ExitStack() as stack:
        for (build, move), db in logs.items():
            games[build, move] = TimedGame(stack, build, db)
            for game in games.values():
                game.keep_tray_connected()
        commits = _take_turns(list(games.values()), folder / "bare.db")

    yield Measurement("baseline: bare commit", median_and_p99(commits))
    for move in (EARLY_MOVE, LATE_MOVE):
        yield from _compare(
            move, games[TODAY, move].milliseconds, games[release, move].milliseconds
        )
    late, early = (median(games[TODAY, move].milliseconds) for move in (LATE_MOVE, EARLY_MOVE))
    ratio, target = late / early, f"< {MOST_LATE_TO_EARLY}x"
    yield Measurement(
        "median, move 2,000 to move 10", f"{ratio:.2f}x", target, ratio < MOST_LATE_TO_EARLY
    )


def _take_turns(games: Sequence[TimedGame], bare_db: Path) -> list[float]:
    """Time the games' throws in turn with bare commits. Returns the commits' milliseconds."""
    rng, commits = Random(1), []
    with closing(sqlite3.connect(bare_db, isolation_level=None)) as bare:
        bare.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "CREATE TABLE rows (body)"
        )
        for _ in range(sample_count(SAMPLES)):
            faces = rng.randint(1, 6), rng.randint(1, 5)  # Two sixes would blow the engine.
            for game in rng.sample(games, len(games)):
                game.throw_and_undo(faces)
            began = time.perf_counter()
            bare.execute("INSERT INTO rows VALUES (?)", ("x" * 600,))
            commits.append((time.perf_counter() - began) * 1000)
    return commits


def _compare(move: int, today: Sequence[float], release: Sequence[float]) -> Iterator[Measurement]:
    yield Measurement(f"release, at move {move:,}", median_and_p99(release))
    is_met = p99(today) < TARGET_MS
    yield Measurement(
        f"today, at move {move:,}", median_and_p99(today), f"p99 < {TARGET_MS} ms", is_met
    )
    medians, tails = median(today) / median(release), p99(today) / p99(release)
    measured, target = f"median {medians:.2f}x, p99 {tails:.2f}x", f"<= {MOST_TODAY_TO_RELEASE}x"
    yield Measurement(
        "today to release", measured, target, max(medians, tails) <= MOST_TODAY_TO_RELEASE
    )
