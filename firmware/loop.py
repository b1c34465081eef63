"""The firmware's main loop."""

import time

from firmware.radio import RadioLink
from firmware.tray import TrayFirmware
from firmware.usb import UsbLink

SCAN_MS = 4


class LinkSelector:
    """Connects the tray to USB or Bluetooth. While one has a host, the other is ignored."""

    def __init__(self, tray: TrayFirmware) -> None:
        self._tray = tray
        self._active: UsbLink | RadioLink = UsbLink()
        self._links: list[UsbLink | RadioLink] = [self._active]
        self._radio: RadioLink | None = None
        try:
            self._radio = RadioLink(tray.name)
            self._links.append(self._radio)
        except ImportError:
            pass

    def step(self, elapsed: int) -> None:
        received, tray = b"", self._tray
        for link in self._links:
            data = link.read(elapsed)
            if data and not (received or tray.host.host_is_there()):
                self._active = link
            if link is self._active:
                received = data
        tray.radio_has_failed = bool(self._radio and self._radio.has_failed)
        self._active.write(tray.step(received, elapsed))


def run(tray: TrayFirmware) -> None:
    links, before = LinkSelector(tray), time.ticks_ms()  # type: ignore[attr-defined]
    while True:
        now = time.ticks_ms()  # type: ignore[attr-defined]
        links.step(time.ticks_diff(now, before))  # type: ignore[attr-defined]
        before = now
        time.sleep_ms(SCAN_MS)  # type: ignore[attr-defined]
