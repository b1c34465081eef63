"""A tray on a serial port, found, read and found again by a thread of its own."""

import sys
import time
from contextlib import suppress
from threading import Lock
from typing import TYPE_CHECKING

from adapters.device import Presence, Recognised
from adapters.dialect import Dialect
from adapters.frames import PATIENCE, Frames
from adapters.serial.plain_lines import PlainLines
from adapters.serial.ports import AnyTray, Candidate, NamedPort, NoTray, explain_open_failure
from adapters.threaded import SEARCH_INTERVAL, ThreadedDevice

if TYPE_CHECKING:
    from serial import Serial

BAUD = 115_200
_TIME_TO_DRAIN = 0.02
_READ_TIMEOUT = 0.25
_UNINTERRUPTIBLE_READ_TIMEOUT = 0.02

_LINK_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError)
if sys.platform != "win32":
    import termios

    _LINK_ERRORS += (termios.error,)


class SerialTray(ThreadedDevice):
    def __init__(self, finder: NamedPort | AnyTray) -> None:
        super().__init__()
        self._finder = finder
        self._port: Serial | None = None
        self._port_lock = Lock()

    def is_in_sight(self) -> bool:
        with suppress(NoTray, *_LINK_ERRORS):
            return bool(self._finder.choose())
        return False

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
            self._hear(dialect, data, time.monotonic())
            self.has_looked.set()
            if dialect.is_tray and not recognised:
                recognised = True
                self._finder.found(candidate)
                self._post(Recognised(candidate.address))
            if candidate.guessed and not recognised and time.monotonic() > give_up_at:
                self._finder.rule_out(candidate)
                return
            self._answer(port, dialect)
            data = port.read(max(port.in_waiting, 1))
        self._answer(port, dialect, is_leaving=True)

    def _answer(self, port: "Serial", dialect: Dialect, *, is_leaving: bool = False) -> None:
        while output := self._reply(dialect, is_leaving=is_leaving):
            port.write(output)
            if not dialect.has_more():
                return
            time.sleep(_TIME_TO_DRAIN)
