"""Several tables on one loop and one log.

The clock runs from submitting a throw to its report, commit included, while a second table is
idle, works out hints, or loads a game of 2,000 moves again and again. Then another program records
heats of a tournament, and the clock runs from each commit until a waiting table shows it.
"""

import asyncio
import subprocess
import time
from collections.abc import Awaitable, Callable, Iterator
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from companion.__main__ import tune_python
from companion.app.games import new_setup
from companion.app.tables.actions import ClearTable, JoinTournament, ResumeGame, StartGame
from companion.app.tables.runner import TableRunner, Tables
from companion.app.tables.table import Input
from companion.app.tables.views import Report
from companion.app.tournaments.finding import Tournaments
from companion.catalogue import find_game
from companion.referee.actions import Hint, ThrowDice, Undo
from companion.store.log import Log
from tools.benchmarks.builds import TODAY
from tools.benchmarks.figures import Measurement
from tools.benchmarks.rig import play_piped
from tools.benchmarks.samples import median_and_p99, p99, sample_count

THROWS, CHANGES = 300, 20
TARGET_MS, TARGET_CHANGE_MS = 25, 1000
Work = Callable[[TableRunner], Awaitable[None]]


def measure(folder: Path) -> Iterator[Measurement]:
    tune_python()  # The tables run in this process, so it gets the program's settings.
    db = folder / "tables.db"
    play_piped(db, 2000)
    idle = asyncio.run(_throws(db, _idle))
    yield Measurement("baseline: the other is idle", median_and_p99(idle))
    yield Measurement("  the longest", f"{max(idle):.0f} ms")
    for name, work in {"works out hints": _hints, "loads a long game": _resumes}.items():
        samples = asyncio.run(_throws(db, work))
        is_met = p99(samples) < TARGET_MS
        yield Measurement(
            f"the other {name}", median_and_p99(samples), f"p99 < {TARGET_MS} ms", is_met
        )
        yield Measurement("  the longest", f"{max(samples):.0f} ms")
    slowest = max(asyncio.run(_changes(db)))
    yield Measurement(
        "a change from another program",
        f"{slowest:.0f} ms at most",
        f"< {TARGET_CHANGE_MS:,} ms",
        slowest < TARGET_CHANGE_MS,
    )


def _race(**settings: int) -> StartGame:
    return StartGame(new_setup(find_game("speed"), ["Mia", "Tom"], settings))


async def _idle(runner: TableRunner) -> None:
    await asyncio.Event().wait()


async def _hints(runner: TableRunner) -> None:
    for length in count(100):  # Each new length has to be solved from the beginning.
        await runner.submit(Input(_race(laps=3, lap_length=length)))
        if refusal := (await runner.submit(Input(Hint()))).refusal:
            raise RuntimeError(refusal.text)


async def _resumes(runner: TableRunner) -> None:
    while True:
        await runner.submit(Input(ResumeGame(1)))
        await runner.submit(Input(ClearTable()))


async def _throws(db: Path, work: Work) -> list[float]:
    async with Tables(db) as tables:
        timed, other = await tables.open(), await tables.open()
        await timed.begin(_race())
        await other.begin(ClearTable())
        working, samples = asyncio.ensure_future(work(other)), []
        for _ in range(sample_count(THROWS)):
            await asyncio.sleep(0.02)
            began = time.perf_counter()
            await timed.submit(Input(ThrowDice((2, 3))))
            samples.append((time.perf_counter() - began) * 1000)
            await timed.submit(Input(Undo()))
        if not working.cancel():
            working.result()  # It has failed.
    return samples


class _ShownAt:
    """An output that notes when each report came."""

    def __init__(self) -> None:
        self.times: asyncio.Queue[datetime] = asyncio.Queue()

    def show(self, report: Report) -> None:
        self.times.put_nowait(datetime.now(UTC))


async def _changes(db: Path) -> list[float]:
    async def run(*arguments: str) -> None:
        command = TODAY.command("--db", db, "tournament", *arguments)
        await asyncio.to_thread(
            subprocess.run, command, cwd=TODAY.folder, stdout=subprocess.DEVNULL, check=True
        )

    await run("new", "Cup", *"ABCDEFGHIJKL", "--format=round-robin")
    samples, shown = [], _ShownAt()
    async with Tables(db) as tables:
        runner = await tables.open()
        await runner.begin(JoinTournament(1))
        runner.add_output(shown)
        for heat in range(2, 2 + sample_count(CHANGES)):
            await run("record", str(heat), "1")
            shown_at = await shown.times.get()
            with Log(db, writing=False) as log:
                samples.append(
                    (shown_at - Tournaments(log).find().changed_at).total_seconds() * 1000
                )
    return samples
