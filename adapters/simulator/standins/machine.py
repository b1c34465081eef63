"""Stands in for a board's pins, in MicroPython and in CPython.

It follows the file `contacts` in the folder that TRAY_PINS names. Each line there holds the
milliseconds for which it applies and the pairs of pins that touch, such as `60 6-10`.
The file `led` in that folder gets a 0 or a 1 whenever the LED changes.
"""

import os
import time

_LEAST_READS = 64  # Four scans, so that a busy computer cannot make the firmware miss a key.
_BOUNCE_MS = 10


class _Wiring:
    def __init__(self, folder: str) -> None:
        self.driven_low: set[str] = set()
        self._script = open(folder + "/contacts", "rb")
        self._led = open(folder + "/led", "ab")
        self._lit = False
        self._touching: list[list[str]] = []
        self._until = 0
        self._reads_owed = 0

    def is_pulled_low(self, name: str) -> bool:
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
            self._reads_owed = _LEAST_READS if milliseconds > _BOUNCE_MS else 0


_wiring = _Wiring(os.getenv("TRAY_PINS") or ".")


class Pin:
    IN, OUT, PULL_UP = 0, 1, 1

    def __init__(self, name: int | str, mode: int, pull: int | None = None) -> None:
        self._name = str(name)
        self.init(mode, pull)

    def init(self, mode: int, pull: int | None = None, value: int = 0) -> None:
        self._pulled_up = pull == Pin.PULL_UP
        _wiring.driven_low.discard(self._name)
        if mode == Pin.OUT:
            self.value(value)

    def value(self, level: int | None = None) -> int | None:
        if level is None:
            if not self._pulled_up:
                raise OSError("pin " + self._name + " is read while it floats")
            return int(not _wiring.is_pulled_low(self._name))
        if self._name == "LED":
            _wiring.light(bool(level))
        elif level:
            _wiring.driven_low.discard(self._name)
        else:
            _wiring.driven_low.add(self._name)
        return None
