"""Drives a tray, over whichever link its host is on."""

from firmware.radio import RadioLink
from firmware.tray import Tray
from firmware.usb import UsbLink

SCAN_MS = 4


class Links:
    """One host at a time: while it is there, whatever comes over the other link is dropped."""

    def __init__(self, tray: Tray) -> None:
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


def run(tray: Tray) -> None:
    from time import sleep_ms, ticks_diff, ticks_ms  # type: ignore[attr-defined]

    links, before = Links(tray), ticks_ms()
    while True:
        now = ticks_ms()
        links.step(ticks_diff(now, before))
        before = now
        sleep_ms(SCAN_MS)
