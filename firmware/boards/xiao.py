"""A Seeed XIAO ESP32S3 with three buttons and a display. The Sense has a camera too."""

from machine import Pin, SoftI2C

from firmware import loop
from firmware.boards import pins
from firmware.buttons import Buttons
from firmware.contacts import Switches
from firmware.display import Display
from firmware.light import Light
from firmware.tray import Tray


def build() -> Tray:
    buttons = Buttons(Switches(pins.XIAO_BUTTONS, "LMR"))
    # In software, since a camera on this board takes an I2C controller for itself.
    bus = SoftI2C(sda=Pin(pins.XIAO_SDA), scl=Pin(pins.XIAO_SCL))
    light, display = Light(pins.XIAO_LED, lit_when=0), Display(bus, is_optional=False)
    try:
        import camera  # noqa: F401
    except ImportError:
        return Tray(buttons, light, display)
    from firmware.eye import Eye

    return Tray(buttons, light, display, Eye())


def run() -> None:
    loop.run(build())
