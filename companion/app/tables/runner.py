"""Running any number of tables on one event loop and one log."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Semaphore
from typing import NamedTuple, Protocol, Self, TypeVar

from companion.app.error_log import unexpected
from companion.app.tables.actions import Refresh, TableAction
from companion.app.tables.table import DiceDevice, Input, Table, TableOptions
from companion.app.tables.views import Report, TableView
from companion.referee.messages import Notice, Refusal
from companion.store.log import Log

T = TypeVar("T")
_MOST_WAITING = 32
"""The most inputs from devices, pipes and phones that may wait. A flood cannot fill the memory."""
_REFRESH_SECONDS = 0.25


class Output(Protocol):
    """Something that shows a table's reports, such as a screen or a voice."""

    def show(self, report: Report) -> None: ...


class _QueuedInput(NamedTuple):
    """An input in the queue, and where its report goes."""

    input: Input
    reply: asyncio.Future[Report] | None
    is_counted: bool
    """It counts towards `_MOST_WAITING`."""


class TableRunner:
    """Gives one table a queue and a thread. It applies, saves and announces one input at a time.

    The loop only passes inputs and reports along. The work is done in the table's own thread, so a
    table that is slow delays no other.
    """

    def __init__(self, table: Table, thread: ThreadPoolExecutor) -> None:
        self.view = TableView()
        """As of the last report."""
        self.is_closed = False
        self._table = table
        self._thread = thread
        self._loop = asyncio.get_running_loop()
        self._queue: asyncio.Queue[_QueuedInput | None] = asyncio.Queue()
        self._room = Semaphore(_MOST_WAITING)
        self._outputs: list[Output] = []
        self._blocking_outputs: list[Output] = []
        self._task: asyncio.Task[None] | None = None
        self._has_stopped = False

    def add_output(self, output: Output) -> None:
        """It is called on the loop, so it must return at once. It may skip to the newest report."""
        self._outputs.append(output)

    def add_blocking_output(self, output: Output) -> None:
        """For one that may lose nothing, such as a pipe. While it stalls, only this table waits."""
        self._blocking_outputs.append(output)

    def add_device(self, device: DiceDevice) -> None:
        self._table.devices = [*self._table.devices, device]

    def remove(self, attached: object) -> None:
        """Take a device or an output away. New lists are made, since the old may be in use."""
        self._table.devices = [one for one in self._table.devices if one is not attached]
        self._outputs = [one for one in self._outputs if one is not attached]

    async def look(self, read: Callable[[Table], T]) -> T:
        """Call a function that changes nothing, in the table's thread and between two inputs."""
        return await self._loop.run_in_executor(self._thread, read, self._table)

    async def begin(self, action: TableAction, *greetings: Notice) -> Report:
        """Apply the first action, and then start on the queue. Raises if the action is refused."""
        report = await self._announced(lambda: self._table.begin(action, *greetings))
        self._task = asyncio.create_task(self._run())
        return report

    def submit(self, given: Input) -> asyncio.Future[Report]:
        """From the loop. The future is cancelled if the table stops before it has reported."""
        return self._put(given, is_counted=False)

    def submit_if_room(self, given: Input) -> asyncio.Future[Report] | None:
        """As `submit`, but None if too many inputs are waiting."""
        return self._put(given, is_counted=True) if self._room.acquire(blocking=False) else None

    def submit_from_thread(self, given: Input) -> None:
        """Blocks while too many inputs are waiting."""
        if not self._has_stopped and self._room.acquire():
            self._put_from_thread(_QueuedInput(given, None, True))

    def stop(self) -> None:
        """Stop after the inputs that are waiting. It can be called from any thread."""
        self._put_from_thread(None)

    async def wait_until_stopped(self) -> None:
        """Raises what an output raised, if that is why the table stopped."""
        if self._task:
            await asyncio.shield(self._task)

    async def close(self) -> None:
        """Stop as soon as the current input is announced, and free the table's game and racers."""
        if self._task:
            self._task.cancel()
            await asyncio.gather(self._task, return_exceptions=True)
        self._refuse_the_rest()
        await self._loop.run_in_executor(self._thread, self._close_table)
        self._thread.shutdown(wait=False)
        self.is_closed = True

    def _close_table(self) -> None:
        with self._table.log:
            self._table.close()

    def _put(self, given: Input, *, is_counted: bool) -> asyncio.Future[Report]:
        reply: asyncio.Future[Report] = self._loop.create_future()
        if self._has_stopped:
            reply.cancel()
        else:
            self._queue.put_nowait(_QueuedInput(given, reply, is_counted))
        return reply

    def _put_from_thread(self, queued: _QueuedInput | None) -> None:
        with suppress(RuntimeError):  # The loop has closed meanwhile.
            self._loop.call_soon_threadsafe(self._queue.put_nowait, queued)

    async def _run(self) -> None:
        refreshing = asyncio.create_task(self._keep_refreshing())
        try:
            while not self._table.is_closed and (queued := await self._queue.get()):
                await self._take(queued)
        finally:
            refreshing.cancel()
            self._refuse_the_rest()

    async def _take(self, queued: _QueuedInput) -> None:
        reply = queued.reply
        try:
            report = await self._announced(lambda: self._take_safely(queued.input))
            if reply and not reply.done():
                reply.set_result(report)
        finally:
            if reply:
                reply.cancel()  # Does nothing once it has its result.
            if queued.is_counted:
                self._room.release()

    def _take_safely(self, given: Input) -> Report:
        """A fault in one action stops neither this table nor any other."""
        try:
            return self._table.take(given)
        except Exception as error:
            refusal = Refusal.of(unexpected(error))._replace(unsaved=True)
            report = Report((refusal,), self._table.view, is_from_device=given.origin.is_device)
            if given.on_report:
                given.on_report(report)
            return report

    async def _announced(self, work: Callable[[], Report]) -> Report:
        def work_and_write() -> Report:
            report = work()
            if report.is_public:
                # Devices are told before the prompt is shown. Otherwise a quick throw would
                # carry the previous prompt's id, and be refused as too late.
                for device in self._table.devices:
                    device.ask(report.view)
                for output in self._blocking_outputs:
                    output.show(report)
            return report

        report = await self._loop.run_in_executor(self._thread, work_and_write)
        self.view = report.view
        if report.is_public:
            for output in self._outputs:
                output.show(report)
        return report

    async def _keep_refreshing(self) -> None:
        while True:
            await asyncio.sleep(_REFRESH_SECONDS)
            if self.view.tournament:
                refusal = (await self.submit(Input(Refresh()))).refusal
                if refusal and refusal.unsaved:  # Or the same fault would be told without end.
                    return

    def _refuse_the_rest(self) -> None:
        self._has_stopped = True
        self._room.release(_MOST_WAITING)
        while not self._queue.empty():
            if (queued := self._queue.get_nowait()) and queued.reply:
                queued.reply.cancel()


class Tables:
    """The tables that are open on one log. Leaving its `async with` block closes them all."""

    def __init__(self, log_path: Path | None) -> None:
        """Without a path, each table has a log in memory, which is gone when it closes."""
        self.running: list[TableRunner] = []
        self._log_path = log_path

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *failure: object) -> None:
        await asyncio.gather(*map(self.close, list(self.running)))

    async def open(self, options: TableOptions | None = None) -> TableRunner:
        """A new table. Give it its outputs and devices, and then call its `begin`."""
        thread = ThreadPoolExecutor(1, thread_name_prefix="table")
        log = await asyncio.get_running_loop().run_in_executor(thread, Log, self._log_path)
        self.running.append(runner := TableRunner(Table(log, options), thread))
        return runner

    async def close(self, runner: TableRunner) -> None:
        self.running.remove(runner)
        await runner.close()
