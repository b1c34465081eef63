"""A device on the radio. bleak has a loop of its own, so that it can never hold the table up."""

import asyncio
from abc import abstractmethod
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from bleak import BleakClient
from filelock import BaseFileLock, FileLock, Timeout
from platformdirs import user_cache_path

from adapters.ble.scanning import STEP_SECONDS, Sighting, explain
from adapters.device import Presence
from adapters.serial.ports import NoTray
from adapters.threaded import SEARCH_INTERVAL, ThreadedDevice

PARTING_SECONDS = 2.0


class RadioDevice(ThreadedDevice):
    leaving_time = 2 * PARTING_SECONDS + 1

    def __init__(self) -> None:
        super().__init__()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._stirred = asyncio.Event()
        self._leaving = asyncio.Event()
        self._claims: dict[str, BaseFileLock] = {}
        self._other_tables: set[str] = set()

    def is_in_sight(self) -> bool:
        return True

    @abstractmethod
    async def _look(self) -> None:
        """Find what is missing. Called again and again; raises `NoTray` to say why not."""

    def _run(self) -> None:
        asyncio.run(self._until_stopped())

    def _wake(self) -> None:
        if self._loop:
            event = self._leaving if self._stopping.is_set() else self._stirred
            with suppress(RuntimeError):  # The loop has closed meanwhile.
                self._loop.call_soon_threadsafe(event.set)

    async def _until_stopped(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._loop.set_exception_handler(lambda loop, context: None)  # It would tear the screen.
        looking = asyncio.create_task(self._keep_looking())
        if not self._stopping.is_set():
            await self._leaving.wait()
        looking.cancel()
        await asyncio.wait([looking])
        await self._leave()
        for claim in self._claims.values():
            claim.release()

    async def _leave(self) -> None:
        """For links that outlast one `_look`."""

    async def _keep_looking(self) -> None:
        while True:
            try:
                await self._look()
            except Exception as error:  # Each platform's stack has errors of its own.
                self._failed(str(error) if isinstance(error, NoTray) else explain(error))
            self.has_looked.set()
            await asyncio.sleep(SEARCH_INTERVAL)

    def _failed(self, reason: str) -> None:
        self._tell(Presence(False, reason))

    async def _rest(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._stirred.wait()
        self._stirred.clear()

    def _claim(self, sighting: Sighting) -> bool:
        """Programs on one computer can share a link, and both would get every throw.

        What was once another table's stays so, even if that table's program ends.
        """
        if sighting.id in self._other_tables:
            return False
        if sighting.id not in self._claims:
            name = f"{sighting.id.encode().hex()}.lock"
            claim = FileLock(user_cache_path("companion", appauthor=False) / name)
            try:
                claim.acquire(blocking=False)
                self._claims[sighting.id] = claim
            except Timeout:
                self._other_tables.add(sighting.id)
                return False
            except OSError:
                pass  # With nowhere to keep the lock, one table can still play.
        return True


@asynccontextmanager
async def linked(sighting: Sighting, on_loss: Callable[[], None]) -> AsyncIterator[BleakClient]:
    """Disconnects however it ends. Otherwise the device would never advertise again."""
    client = BleakClient(sighting.device, lambda client: on_loss(), timeout=STEP_SECONDS)
    try:
        await client.connect()
        yield client
    finally:
        with suppress(Exception):
            await asyncio.wait_for(client.disconnect(), PARTING_SECONDS)
