"""How a tray speaks, apart from the cable or radio that carries it."""

from abc import ABC, abstractmethod

from adapters.device import Panel, Request, Sender, Signal, Verdict
from firmware.wire import LONGEST_LINE


class Dialect(ABC):
    """One connection's worth of protocol, without I/O. Times are monotonic seconds."""

    def __init__(self, port: str) -> None:
        self.port = port
        self.is_tray = False
        """Whether the other end has shown that it throws dice."""
        self._output = b""

    @abstractmethod
    def receive(self, data: bytes, now: float) -> list[Signal]:
        """Called with no data too, a few times a second."""

    def ask(self, request: Request) -> None:  # noqa: B027
        """Tell the tray what is wanted, if it listens."""

    def settle(self, sender: Sender, verdict: Verdict) -> None:  # noqa: B027
        """Tell the tray what became of its throw, if it listens."""

    def show(self, panel: Panel) -> None:  # noqa: B027
        """Tell the tray what to display, if it can."""

    def has_more(self) -> bool:
        return bool(self._output)

    def output(self) -> bytes:
        """No more at once than an ESP32's input buffer holds."""
        data, self._output = self._output[:LONGEST_LINE], self._output[LONGEST_LINE:]
        return data
