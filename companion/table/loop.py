"""The table's one queue, and the one task that empties it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from threading import Semaphore

from adapters.device import Device, KeyPress, Signal, Throw
from companion.engine.moves import Move
from companion.table.referee import Referee
from companion.table.remote import Remote
from companion.table.reports import Output, Report
from companion.table.typed import Typed

Input = Typed | Remote | Signal | Move | None
"""None is the end of input."""

_BACKLOG = 32


class Table:
    def __init__(self, referee: Referee, device: Device | None) -> None:
        self.referee = referee
        self.device = device
        self.last_typed_at = float("-inf")
        self._loop = asyncio.get_running_loop()
        self._inbox: asyncio.Queue[tuple[Input, bool]] = asyncio.Queue()
        self._room = Semaphore(_BACKLOG)
        self._outputs: Sequence[Output] = ()
        self._closed = False

    def post(self, item: Input) -> None:
        """From the event loop."""
        self._inbox.put_nowait((item, False))

    def post_from_thread(self, item: Input) -> None:
        """Waits while the table is behind, so that a flood cannot fill the memory."""
        self.offer_from_thread(item, waits=True)

    def offer_from_thread(self, item: Input, *, waits: bool = False) -> bool:
        if not self._closed and self._room.acquire(waits) and not self._closed:
            with suppress(RuntimeError):  # The loop has closed meanwhile.
                self._loop.call_soon_threadsafe(self._inbox.put_nowait, (item, True))
                return True
        return False

    async def caught_up(self) -> None:
        await self._inbox.join()

    def open(self, outputs: Sequence[Output]) -> None:
        self._outputs = outputs
        self._publish(
            self.referee.open(self.device.is_in_sight) if self.device else self.referee.open()
        )

    async def run(self) -> None:
        try:
            if self.device:
                self.device.start(self.post_from_thread)
            while not self.referee.has_quit:
                item, took_room = await self._inbox.get()
                if item is None:
                    return
                self._publish(self._take(item))
                self._inbox.task_done()
                if took_room:
                    self._room.release()
                await asyncio.sleep(0)  # A backlog must not hold up the screen or Ctrl-C.
        finally:
            self._closed = True
            self._room.release(_BACKLOG)
            if self.device:
                self.device.stop()

    def _take(self, item: Typed | Remote | Signal | Move) -> Report | None:
        if isinstance(item, Typed):
            self.last_typed_at = self._loop.time()
            return self.referee.take_line(item)
        if isinstance(item, Remote):
            return self.referee.take_remote(item)
        if isinstance(item, Move):
            return self.referee.take_move(item)
        if isinstance(item, Throw | KeyPress):
            report, verdict = self.referee.take_submission(item)
            if self.device:
                # First, or the old prompt could follow the verdict, and look open again.
                self.device.ask(self.referee.request())
                self.device.settle(item.sender, verdict)
            return report
        return self.referee.take_news(item)

    def _publish(self, report: Report | None) -> None:
        if self.device:
            self.device.ask(self.referee.request())
        if report:
            for output in self._outputs:
                output.show(report)
