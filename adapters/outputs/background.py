"""What the voice and the display share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from threading import Event, Thread

from adapters.device import Remark


class BackgroundOutput(ABC):
    """An output with a thread of its own, so that no game waits if it is slow or hangs."""

    def __init__(self) -> None:
        self._complain: Callable[[Remark], None] | None = None
        self._woken = Event()
        self._stopping = False
        self._thread = Thread(target=self._run, name=type(self).__name__, daemon=True)

    def start(self, complain: Callable[[Remark], None]) -> None:
        self._complain = complain
        self._thread.start()

    def stop(self, patience: float = 1.0) -> None:
        self._stopping = True
        self._woken.set()
        if self._thread.is_alive():
            self._thread.join(patience)

    @abstractmethod
    def _run(self) -> None: ...

    def _report_failure(self, text: str) -> None:
        """Tell the user of a failure, unless one has been reported already."""
        complain, self._complain = self._complain, None
        if complain:
            complain(Remark(text))
