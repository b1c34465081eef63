"""A Raspberry Pi Pico of any kind, with a 4x4 keypad on GP6 to GP13."""

from firmware.boards.pico_pins import COLUMNS, LAYOUT, ROWS
from firmware.keypad import Keypad
from firmware.light import Light
from firmware.tray import Tray
from firmware.usb import UsbLink

SCAN_MS = 4


def build() -> Tray:
    return Tray("pico-keypad", Keypad(ROWS, COLUMNS, LAYOUT), Light("LED"))


def run() -> None:
    from time import sleep_ms, ticks_diff, ticks_ms  # type: ignore[attr-defined]

    tray, link = build(), UsbLink()
    before = ticks_ms()
    while True:
        now = ticks_ms()
        output = tray.step(link.read(), ticks_diff(now, before))
        if output:
            link.write(output)
        before = now
        sleep_ms(SCAN_MS)
