"""The one LED: on while a game listens, with a wink for "saved" and a flutter for "not counted"."""

from machine import Pin

WINK_MS = 150
FLUTTER_MS = 1200


class Light:
    def __init__(self, pin: int | str) -> None:
        self._pin = Pin(pin, Pin.OUT)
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
            self._pin.value(self._flutter // 100 % 2)
        elif waiting:
            self._pin.value(self._second < 500)
        else:
            self._pin.value(listening and not self._wink)
