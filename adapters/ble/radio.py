"""What the Bluetooth tray and the Pixels dice share: searching, locking and connecting."""

import asyncio
from abc import abstractmethod
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from bleak import BleakClient
from filelock import BaseFileLock, FileLock, Timeout
from platformdirs import user_cache_path

from adapters.ble.scanning import STEP_SECONDS, FoundDevice, explain
from adapters.device import Presence
from adapters.serial.ports import NoDevice
from adapters.threaded import SEARCH_INTERVAL, ThreadedDevice

DISCONNECT_SECONDS = 2.0


class RadioDevice(ThreadedDevice):
    """A Bluetooth device. It runs bleak in an event loop of its own, so no game waits for it."""

    stop_timeout = 2 * DISCONNECT_SECONDS + 1

    def __init__(self) -> None:
        super().__init__()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._woken = asyncio.Event()
        self._must_stop = asyncio.Event()
        self._locks: dict[str, BaseFileLock] = {}
        self._taken_by_others: set[str] = set()

    def is_in_sight(self) -> bool:
        return True

    @abstractmethod
    async def _search(self) -> None:
        """Find and connect what is missing, or raise `NoDevice`. It is called again and again."""

    def _run(self) -> None:
        asyncio.run(self._until_stopped())

    def _wake(self) -> None:
        if self._loop:
            event = self._must_stop if self._stopping.is_set() else self._woken
            with suppress(RuntimeError):  # The loop has closed meanwhile.
                self._loop.call_soon_threadsafe(event.set)

    async def _until_stopped(self) -> None:
        self._loop = asyncio.get_running_loop()
        # asyncio's own handler would print over the game's screen.
        self._loop.set_exception_handler(lambda loop, context: None)
        looking = asyncio.create_task(self._keep_searching())
        if not self._stopping.is_set():
            await self._must_stop.wait()
        looking.cancel()
        await asyncio.wait([looking])
        await self._disconnect_all()
        for lock in self._locks.values():
            lock.release()

    async def _disconnect_all(self) -> None:
        """Close the connections that stay open after `_search` has returned."""

    async def _keep_searching(self) -> None:
        while True:
            try:
                await self._search()
            except NoDevice as absence:
                self._report_failure(absence.presence)
            except Exception as error:  # Each platform's stack has errors of its own.
                self._report_failure(Presence(False, explain(error)))
            self.has_looked.set()
            # Stopping cancels this task, but an error during the search's clean-up hides that.
            if self._stopping.is_set():
                return
            await asyncio.sleep(SEARCH_INTERVAL)

    def _report_failure(self, absence: Presence) -> None:
        self._report(absence)

    async def _wait_until_woken(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._woken.wait()
        self._woken.clear()

    def _take_lock(self, found_device: FoundDevice) -> bool:
        """Reserve a device for this table. Return False if another table has it.

        Two programs on one computer can share a connection, and both would get every throw. A
        device that was once found taken is never taken later, even if the other program ends.
        """
        if found_device.id in self._taken_by_others:
            return False
        if found_device.id not in self._locks:
            name = f"{found_device.id.encode().hex()}.lock"
            lock = FileLock(user_cache_path("companion", appauthor=False) / name)
            try:
                lock.acquire(blocking=False)
                self._locks[found_device.id] = lock
            except Timeout:
                self._taken_by_others.add(found_device.id)
                return False
            except OSError:
                pass  # With nowhere to keep the lock, one table can still play.
        return True


@asynccontextmanager
async def connected_to(
    found_device: FoundDevice, on_loss: Callable[[], None]
) -> AsyncIterator[BleakClient]:
    """Connect, and always disconnect afterwards: a device that stays connected cannot be found."""
    client = BleakClient(found_device.device, lambda client: on_loss(), timeout=STEP_SECONDS)
    try:
        await client.connect()
        yield client
    finally:
        with suppress(Exception):
            async with asyncio.timeout(DISCONNECT_SECONDS):
                await client.disconnect()
