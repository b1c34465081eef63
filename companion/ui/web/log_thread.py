"""The thread in which the pages change the log, and read its tournaments."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from companion.store.log import Log

if TYPE_CHECKING:
    from companion.app.tournaments.stored import StoredTournament

T = TypeVar("T")
_MOST_KEPT = 8


class LogThread:
    """It keeps the last tournaments read, since their pages are asked for every second."""

    def __init__(self, log_path: Path) -> None:
        self._log_path = log_path
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="pages")
        self._opened = ExitStack()
        self._log: Log | None = None
        self._tournaments: dict[int, StoredTournament] = {}

    async def with_log(self, work: Callable[[Log], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(lambda: work(self._open_log())))

    async def with_tournament(self, number: int, work: Callable[["StoredTournament"], T]) -> T:
        return await self.with_log(lambda log: work(self._tournament(log, number)))

    def close(self) -> None:
        self._thread.submit(self._opened.close)
        self._thread.shutdown(wait=False)

    def _open_log(self) -> Log:
        self._log = self._log or self._opened.enter_context(Log(self._log_path))
        return self._log

    def _tournament(self, log: Log, number: int) -> "StoredTournament":
        from companion.app.tournaments.finding import Tournaments  # Loads the tournament code.

        found = self._tournaments.pop(number, None) or Tournaments(log).with_id(number)
        _ = found.state  # One that is damaged raises here, and is read afresh next time.
        self._tournaments[number] = found
        if len(self._tournaments) > _MOST_KEPT:
            del self._tournaments[next(iter(self._tournaments))]
        return found
