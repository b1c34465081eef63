"""What all devices share: a thread that finds, reads and finds again, and what it is told."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from threading import Event, Thread

from adapters.device import Cue, Panel, Presence, Remark, Request, Sender, Signal, Verdict
from adapters.dialect import Dialect
from firmware import wire

NO_GAME = Request(wire.NOTHING)
"""With nobody asking, keys pressed after the game cannot count when it is resumed."""
SEARCH_INTERVAL = 1.5


class ThreadedDevice(ABC):
    leaving_time = 1.0

    def __init__(self) -> None:
        self.has_looked = Event()
        self._post: Callable[[Signal], None] = lambda signal: None
        self._request = NO_GAME
        self._panel = Panel()
        self._verdicts: deque[tuple[Sender, Verdict]] = deque(maxlen=128)
        self._cues: deque[Cue] = deque(maxlen=4)
        self._presence = Presence(False, "")
        self._lost = False
        self._remarked: set[str] = set()
        self._stopping = Event()
        self._thread = Thread(target=self._run, name=type(self).__name__, daemon=True)

    def start(self, post: Callable[[Signal], None]) -> None:
        self._post = post
        self._thread.start()

    def ask(self, request: Request) -> None:
        if request != self._request:
            self._request = request
            self._wake()

    def settle(self, sender: Sender, verdict: Verdict) -> None:
        self._verdicts.append((sender, verdict))
        self._wake()

    def show(self, panel: Panel) -> None:
        if panel != self._panel:
            self._panel = panel
            self._wake()

    def flash(self, cue: Cue) -> None:
        self._cues.append(cue)

    def play_out(self) -> None:  # noqa: B027
        """Only a recording has an end."""

    def stop(self) -> None:
        self._stopping.set()
        self._wake()
        if self._thread.is_alive():
            self._thread.join(self.leaving_time)

    @abstractmethod
    def _run(self) -> None: ...

    @abstractmethod
    def _wake(self) -> None: ...

    def _hear(self, dialect: Dialect, data: bytes, now: float) -> None:
        for signal in dialect.receive(data, now):
            if isinstance(signal, Remark) and not signal.is_news:
                self._remark_once(signal)
            else:
                self._tell(signal)

    def _reply(self, dialect: Dialect, *, is_leaving: bool) -> bytes:
        while self._verdicts:
            dialect.settle(*self._verdicts.popleft())
        dialect.ask(NO_GAME if is_leaving else self._request)  # No older than the verdicts.
        dialect.show(self._panel)
        return dialect.output()

    def _tell(self, signal: Signal) -> None:
        """Post a signal. Once a device has gone, say no more of it until it is back."""
        if isinstance(signal, Presence):
            if signal == self._presence or (self._lost and not signal.connected):
                return
            self._lost = self._presence.connected and not signal.connected
            self._presence = signal
        self._post(signal)

    def _remark_once(self, remark: Remark) -> None:
        if remark.text not in self._remarked:
            self._remarked.add(remark.text)
            self._post(remark)
