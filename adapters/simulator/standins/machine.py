"""Stands in for a board's pins, in MicroPython and in CPython.

It follows the file `contacts` in the folder that TRAY_PINS names. Each line there holds the
milliseconds for which it applies and the pairs of pins that touch, such as `60 6-10` or `60 1-GND`.
The file `led` in that folder gets a 0 or a 1 whenever the LED changes. While there is a file
`i2c`, a display is on the bus, and each write to it is added there as a line of hex.
"""

import os
import time
from binascii import hexlify

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_FOLDER = os.getenv("TRAY_PINS") or "."
_LEAST_SCANS = 4  # So that a busy computer cannot make the firmware miss a key.
_BOUNCE_MS = 10
_LEDS = {"LED": 1, "21": 0}
_DISPLAY, _EIO = 0x3C, 5


class _Wiring:
    def __init__(self, folder: str) -> None:
        self.driven_low = {"GND"}
        self.scanned: list[str] = []
        self._script = open(folder + "/contacts", "rb")
        self._led = open(folder + "/led", "ab")
        self._lit = False
        self._touching: list[list[str]] = []
        self._until = 0
        self._reads_owed = 0

    def is_pulled_low(self, name: str) -> bool:
        if name == self.scanned[0]:
            self._follow_script()
        return any(name in pair and set(pair) & self.driven_low for pair in self._touching)

    def light(self, lit: bool) -> None:
        if lit != self._lit:
            self._lit = lit
            self._led.write(b"1" if lit else b"0")
            self._led.flush()

    def _follow_script(self) -> None:
        self._reads_owed = max(self._reads_owed - 1, 0)
        if self._reads_owed or time.time_ns() < self._until:
            return
        words = self._script.readline().decode().split()
        milliseconds = int(words[0]) if words else 2
        self._until = time.time_ns() + milliseconds * 1000000
        if words:
            self._touching = [pair.split("-") for pair in words[1:]]
            self._reads_owed = _LEAST_SCANS * len(self.scanned) * (milliseconds > _BOUNCE_MS)


_wiring = _Wiring(_FOLDER)
interrupts: "list[Callable[[], None]]" = []
"""Run whenever a pin is read, as a board runs its handlers between two lines of the program."""


class Pin:
    IN, OUT, PULL_UP = 0, 1, 1

    def __init__(self, name: int | str, mode: int = 0, pull: int | None = None) -> None:
        self._name = str(name)
        if pull == Pin.PULL_UP:
            _wiring.scanned.append(self._name)
        self.init(mode, pull)

    def init(self, mode: int, pull: int | None = None, value: int = 0) -> None:
        self._pulled_up = pull == Pin.PULL_UP
        _wiring.driven_low.discard(self._name)
        if mode == Pin.OUT and self._name not in _LEDS:
            self.value(value)

    def value(self, level: int | None = None) -> int | None:
        if level is None:
            if not self._pulled_up:
                raise OSError("pin " + self._name + " is read while it floats")
            for interrupt in interrupts:
                interrupt()
            return int(not _wiring.is_pulled_low(self._name))
        if self._name in _LEDS:
            _wiring.light(level == _LEDS[self._name])
        elif level:
            _wiring.driven_low.discard(self._name)
        else:
            _wiring.driven_low.add(self._name)
        return None


class I2C:
    def __init__(self, number: int = -1, *, sda: Pin, scl: Pin) -> None:
        pass

    def writeto(self, address: int, data: bytes) -> None:
        if address != _DISPLAY:
            raise OSError(_EIO)
        with open(_FOLDER + "/i2c", "r+b") as bus:
            bus.seek(0, 2)
            bus.write(hexlify(data) + b"\n")


SoftI2C = I2C


def unique_id() -> bytes:
    return _FOLDER.encode()
