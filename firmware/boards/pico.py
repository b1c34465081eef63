"""A Raspberry Pi Pico with a 4x4 keypad. The display is optional, and a W has the radio."""

from machine import I2C, Pin

from firmware import loop
from firmware.boards import pins
from firmware.contacts import Matrix
from firmware.display import Display
from firmware.keypad import Keypad
from firmware.light import Light
from firmware.tray import Tray


def build() -> Tray:
    keypad = Keypad(Matrix(pins.PICO_ROWS, pins.PICO_COLUMNS, pins.PICO_LAYOUT))
    bus = I2C(0, sda=Pin(pins.PICO_SDA), scl=Pin(pins.PICO_SCL))
    return Tray(keypad, Light("LED"), Display(bus, is_optional=True))


def run() -> None:
    loop.run(build())
