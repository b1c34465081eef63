"""From a tap on a phone until every viewer of that table has been sent the new page.

Eight tables are in play, two of each game, with four players each. Every table moves about twice a
second, at random moments. The 100 viewers are on loopback and share the program's cores. At each
table they are an unseated phone, four seated ones, and TVs. The baseline is one table of each game
in turn, with one phone.
"""

import asyncio
import json
import time
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random

from companion.catalogue import OUR_GAMES
from tools.benchmarks.figures import Measurement
from tools.benchmarks.pages import PLAYERS, Served, next_tap, serving
from tools.benchmarks.samples import median_and_p99, p99, sample_count

TABLES, VIEWERS, MOVES_AT_A_TABLE = 8, 100, 150
TARGET_MS = 100
_LONGEST_PAUSE_SECONDS = 1.0
_PATIENCE_SECONDS = 60


def measure(folder: Path) -> Iterator[Measurement]:
    games, moves = list(OUR_GAMES), sample_count(MOVES_AT_A_TABLE)
    alone: list[float] = []
    for key in games:
        alone += asyncio.run(_play(folder / f"room-{key}.db", [key], 1, max(moves // 4, 2)))
    yield Measurement("baseline: one table, one viewer", median_and_p99(alone))
    keys = [games[number % len(games)] for number in range(TABLES)]
    samples = asyncio.run(_play(folder / "room.db", keys, VIEWERS, moves))
    what, is_met = f"{TABLES} tables, {VIEWERS} viewers", p99(samples) < TARGET_MS
    yield Measurement(what, median_and_p99(samples), f"p99 < {TARGET_MS} ms", is_met)
    yield Measurement(f"the slowest of {len(samples)} moves", f"{max(samples):.1f} ms")


class _Table:
    """One table's viewers. The first is the phone that plays."""

    def __init__(self, served: Served, key: str, connections: AsyncExitStack) -> None:
        self._served, self._connections = served, connections
        self._path = served.start_game(key)
        self._watch = served.watch_path(self._path)
        self._viewers: list[asyncio.StreamReader] = []

    async def add_viewers(self, count: int) -> None:
        phones = [f"secret of the phone of {name}" for name in PLAYERS][: count - 1]
        for phone, name in zip(phones, PLAYERS, strict=False):
            await self._post("seat", {"phone": phone, "who": name})
            await asyncio.sleep(0.05)  # The server limits how fast one address may send.
        paths = [f"{self._path}/events?phone={phone.replace(' ', '+')}" for phone in ("", *phones)]
        for path in paths + [f"{self._watch}/events"] * (count - len(paths)):
            self._viewers.append(await self._send(f"GET {path} HTTP/1.0", b""))

    async def play(self, moves: int, random: Random) -> list[float]:
        """For each move, the milliseconds until the last viewer had it."""
        samples, snapshot = [], await self._next_snapshot("")
        for _ in range(moves):
            request = next_tap(snapshot, random)
            await asyncio.sleep(random.uniform(0, _LONGEST_PAUSE_SECONDS))
            tapped_at = time.perf_counter()
            await self._post("act", request)
            snapshot = await self._next_snapshot(str(snapshot["id"]))
            samples.append((time.perf_counter() - tapped_at) * 1000)
        return samples

    async def _next_snapshot(self, seen: str) -> dict[str, object]:
        """Waits until every viewer has one that is not `seen`, and returns the first viewer's."""
        lines, old = [], b'data: {"id": %s' % json.dumps(seen).encode()
        async with asyncio.timeout(_PATIENCE_SECONDS):
            for viewer in self._viewers:
                line = old
                while line.startswith(old) or not line.startswith(b"data: {"):
                    line = await viewer.readuntil(b"\n")
                lines.append(line)
        return dict(json.loads(lines[0].removeprefix(b"data: ")))

    async def _post(self, path: str, request: dict[str, object]) -> None:
        body = json.dumps(request).encode()
        reply = await (await self._send(f"POST {self._path}/{path} HTTP/1.0", body)).read()
        if not reply.endswith(b"\r\n{}"):
            raise RuntimeError(f"{request} did not count: {reply!r}")

    async def _send(self, first_line: str, body: bytes) -> asyncio.StreamReader:
        reader, writer = await asyncio.open_connection("127.0.0.1", self._served.port, limit=2**20)
        self._connections.callback(writer.close)
        head = f"{first_line}\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
        writer.write(head.encode() + body)
        return reader


async def _play(db: Path, keys: Sequence[str], viewers: int, moves: int) -> list[float]:
    async with AsyncExitStack() as stack:
        served = stack.enter_context(serving(db, "serve"))
        reading = asyncio.create_task(_keep_reading_the_terminal(served))
        stack.callback(reading.cancel)
        tables = [_Table(served, key, stack) for key in keys]
        for number, table in enumerate(tables):
            await table.add_viewers(len(range(number, viewers, len(tables))))
        played = (table.play(moves, Random(seed)) for seed, table in enumerate(tables))
        return [sample for samples in await asyncio.gather(*played) for sample in samples]


async def _keep_reading_the_terminal(served: Served) -> None:
    while True:
        served.program.drain()
        await asyncio.sleep(0.05)
