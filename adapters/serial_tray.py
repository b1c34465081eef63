"""A tray on a serial port, found, read and found again by a thread of its own."""

import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING

from adapters.device import Origin, Presence, Recognised, Request, Signal, Verdict
from adapters.dialect import Dialect
from adapters.frames import PATIENCE, Frames
from adapters.plain_lines import PlainLines
from adapters.ports import AnyTray, Candidate, NamedPort, NoTray, explain_open_failure
from firmware import wire

if TYPE_CHECKING:
    from serial import Serial

BAUD = 115_200
SEARCH_INTERVAL = 1.5
_READ_TIMEOUT = 0.25
_UNINTERRUPTIBLE_READ_TIMEOUT = 0.02

_LINK_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError)
if sys.platform != "win32":
    import termios

    _LINK_ERRORS += (termios.error,)


class SerialTray:
    def __init__(self, finder: NamedPort | AnyTray) -> None:
        self.has_looked = Event()
        self._finder = finder
        self._post: Callable[[Signal], None] = lambda signal: None
        self._request = Request(wire.NOTHING)
        self._verdicts: deque[tuple[Origin, Verdict]] = deque(maxlen=128)
        self._presence = Presence(False, "")
        self._lost = False
        self._stopping = Event()
        self._port: Serial | None = None
        self._port_lock = Lock()
        self._thread = Thread(target=self._run, name="serial tray", daemon=True)

    def is_in_sight(self) -> bool:
        with suppress(NoTray, *_LINK_ERRORS):
            return bool(self._finder.choose())
        return False

    def start(self, post: Callable[[Signal], None]) -> None:
        self._post = post
        self._thread.start()

    def ask(self, request: Request) -> None:
        if request != self._request:
            self._request = request
            self._wake()

    def settle(self, origin: Origin, verdict: Verdict) -> None:
        self._verdicts.append((origin, verdict))
        self._wake()

    def stop(self) -> None:
        self._stopping.set()
        self._wake()
        if self._thread.is_alive():
            self._thread.join(timeout=1)

    def _wake(self) -> None:
        with self._port_lock, suppress(*_LINK_ERRORS):
            if self._port is not None and hasattr(self._port, "cancel_read"):
                self._port.cancel_read()

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._visit(self._finder.choose())
            except NoTray as absence:
                self._tell(Presence(False, str(absence)))
            except _LINK_ERRORS as error:
                self._tell(Presence(False, f"The serial ports cannot be listed ({error})."))
            self.has_looked.set()
            self._stopping.wait(SEARCH_INTERVAL)

    def _visit(self, candidate: Candidate) -> None:
        import serial

        path = candidate.port.path
        try:
            # DTR and RTS stay at their defaults: toggling them can start an ESP32's bootloader.
            port = serial.serial_for_url(
                path, BAUD, timeout=_READ_TIMEOUT, write_timeout=2, exclusive=True
            )
        except Exception as error:  # pyserial's URL handlers raise all sorts.
            raise NoTray(explain_open_failure(path, error)) from None
        self._port = port
        try:
            if not hasattr(port, "cancel_read"):
                port.timeout = _UNINTERRUPTIBLE_READ_TIMEOUT
            dialect = PlainLines(path) if candidate.dialect == "lines" else Frames(path)
            self._converse(port, dialect, candidate)
        except _LINK_ERRORS:
            raise NoTray(f"The dice tray on {path} is gone.") from None
        finally:
            with self._port_lock:
                self._port = None
            with suppress(*_LINK_ERRORS):
                port.close()

    def _converse(self, port: "Serial", dialect: Dialect, candidate: Candidate) -> None:
        give_up_at = time.monotonic() + PATIENCE + 1
        data, recognised = b"", False
        while not self._stopping.is_set():
            for signal in dialect.receive(data, time.monotonic()):
                self._tell(signal)
            self.has_looked.set()
            if dialect.is_tray and not recognised:
                recognised = True
                self._finder.found(candidate)
                self._post(Recognised(candidate.address))
            if candidate.guessed and not recognised and time.monotonic() > give_up_at:
                self._finder.rule_out(candidate)
                return
            self._answer(port, dialect, self._request)
            data = port.read(max(port.in_waiting, 1))
        # With nobody asking, keys pressed after the game cannot count when it is resumed.
        self._answer(port, dialect, Request(wire.NOTHING))

    def _answer(self, port: "Serial", dialect: Dialect, request: Request) -> None:
        while self._verdicts:
            dialect.settle(*self._verdicts.popleft())
        dialect.ask(request)
        if output := dialect.output():
            port.write(output)

    def _tell(self, signal: Signal) -> None:
        """Post a signal. Once a tray has gone, say no more of it until it is back."""
        if isinstance(signal, Presence):
            if not signal.connected and (self._lost or signal == self._presence):
                return
            self._lost = self._presence.connected and not signal.connected
            self._presence = signal
        self._post(signal)
