"""The one LED: on while a game listens, with a wink for "saved" and a flutter for "not counted"."""

from machine import Pin

WINK_MS = 150
FLUTTER_MS = 1200


class Light:
    def __init__(self, pin: int | str, lit_when: int = 1) -> None:
        self._pin = Pin(pin, Pin.OUT)
        self._lit_when = lit_when
        self._lit: bool | None = None
        self._wink = 0
        self._flutter = 0
        self._second = 0

    def saved(self) -> None:
        self._wink = WINK_MS

    def not_counted(self) -> None:
        self._flutter = FLUTTER_MS

    def update(self, elapsed: int, listening: bool, waiting: bool) -> None:
        self._wink = max(self._wink - elapsed, 0)
        self._flutter = max(self._flutter - elapsed, 0)
        self._second = (self._second + elapsed) % 1000
        if self._flutter:
            lit = self._flutter // 100 % 2 == 1
        elif waiting:
            lit = self._second < 500
        else:
            lit = listening and not self._wink
        if lit != self._lit:  # A Pico W reaches its LED through the radio chip, which is slow.
            self._lit = lit
            self._pin.value(lit == self._lit_when)
