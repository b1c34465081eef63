"""Runs in MicroPython: the keypad tray, with tireless fingers and a quick clock.

The arguments are the number of throws, and a file for the heap in use after each thousand.
"""

import gc
import sys
from time import sleep_ms, ticks_diff, ticks_ms  # type: ignore[attr-defined]

import machine

from firmware.contacts import DEBOUNCE_MS, Contacts
from firmware.display import Display
from firmware.gestures import PAUSE_MS
from firmware.keypad import Keypad
from firmware.light import Light
from firmware.loop import Links
from firmware.tray import Tray
from tests.rigs.throws import faces_of

QUICKER = 8


class Fingers(Contacts):
    key = ""

    def _scan(self) -> str:
        for interrupt in machine.interrupts:
            interrupt()
        return self.key


def main() -> None:
    fingers, bus = Fingers(), machine.I2C(sda=machine.Pin(4), scl=machine.Pin(5))
    tray = Tray(Keypad(fingers), Light("LED"), Display(bus, is_optional=False))
    links, throws = Links(tray), int(sys.argv[1])
    for number in range(throws + 1):
        before = ticks_ms()
        while number == throws or tray.host.is_waiting() or not tray.host.open_prompt():
            sleep_ms(1)
            before, then = ticks_ms(), before
            links.step(QUICKER * ticks_diff(before, then))
        links.step(PAUSE_MS)
        for key in "{}{}#".format(*faces_of(number)):
            for down in (key, key, "", ""):
                fingers.key = down
                links.step(DEBOUNCE_MS)
        if number % 1000 == 999:
            gc.collect()
            with open(sys.argv[2], "a") as heap:
                print(gc.mem_alloc(), file=heap)  # type: ignore[attr-defined]


main()
