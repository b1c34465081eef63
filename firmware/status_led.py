"""The tray's one LED."""

from machine import Pin

SAVED_BLINK_MS = 150
FAST_BLINK_MS = 1200


class StatusLed:
    """An LED that is on while a host listens, and blinks slowly while an answer waits.

    It goes off once, briefly, for "saved", and blinks fast for "not counted".
    """

    def __init__(self, pin: int | str, lit_when: int = 1) -> None:
        self._pin = Pin(pin, Pin.OUT)
        self._lit_when = lit_when
        self._lit: bool | None = None
        self._off_for = 0
        self._fast_blink_for = 0
        self._second = 0

    def saved(self) -> None:
        self._off_for = SAVED_BLINK_MS

    def not_counted(self) -> None:
        self._fast_blink_for = FAST_BLINK_MS

    def update(self, elapsed: int, listening: bool, waiting: bool) -> None:
        self._off_for = max(self._off_for - elapsed, 0)
        self._fast_blink_for = max(self._fast_blink_for - elapsed, 0)
        self._second = (self._second + elapsed) % 1000
        if self._fast_blink_for:
            lit = self._fast_blink_for // 100 % 2 == 1
        elif waiting:
            lit = self._second < 500
        else:
            lit = listening and not self._off_for
        if lit != self._lit:  # A Pico W reaches its LED through the radio chip, which is slow.
            self._lit = lit
            self._pin.value(lit == self._lit_when)
