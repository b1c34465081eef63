"""What the tray protocols have in common, whether a cable or Bluetooth carries them."""

from abc import ABC, abstractmethod

from adapters.device import Panel, Request, Sender, Signal, Verdict
from firmware.wire import LONGEST_LINE


class TrayProtocol(ABC):
    """The state of one connection to a tray. It does no I/O; times are monotonic seconds."""

    def __init__(self, port: str) -> None:
        self.port = port
        self.is_tray = False
        """Whether the other end has shown that it throws dice."""
        self._output = b""

    @abstractmethod
    def receive(self, data: bytes, now: float) -> list[Signal]:
        """Return the signals in `data`. It is also called a few times a second with no data."""

    def ask(self, request: Request) -> None:  # noqa: B027
        """Tell the tray what is wanted, if it listens."""

    def settle(self, sender: Sender, verdict: Verdict) -> None:  # noqa: B027
        """Tell the tray what became of its throw, if it listens."""

    def show(self, panel: Panel) -> None:  # noqa: B027
        """Tell the tray what to display, if it can."""

    def has_more(self) -> bool:
        return bool(self._output)

    def output(self) -> bytes:
        """Take the next bytes to send: at most as many as an ESP32's input buffer holds."""
        data, self._output = self._output[:LONGEST_LINE], self._output[LONGEST_LINE:]
        return data
