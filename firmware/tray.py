"""Joins the parts of a tray."""

import os
from binascii import crc32, hexlify

from machine import unique_id

from firmware.controls import Controls
from firmware.display import Display
from firmware.host_connection import HostConnection
from firmware.status_led import StatusLed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.tray_camera import TrayCamera

SLOW_MS = 1500  # A throw that has no verdict by now must not look as if it had counted.


class TrayFirmware:
    """A whole tray: its controls, LED, display and perhaps camera. `step` runs one turn."""

    def __init__(
        self,
        controls: Controls,
        led: StatusLed,
        display: Display,
        camera: "TrayCamera | None" = None,
    ) -> None:
        self.name = f"tray-{crc32(unique_id()) & 0xFFFFFF:06x}"
        features = controls.feature + ",camera" if camera else controls.feature
        self.host = HostConnection(hexlify(os.urandom(4)).decode(), self.name, features)
        self.radio_has_failed = False
        self._controls = controls
        self._led = led
        self._display = display
        self._camera = camera
        self._waited = 0

    def step(self, received: bytes, elapsed: int) -> bytes:
        """Take what the host sent in the last `elapsed` milliseconds; return what to send it."""
        host = self.host
        host.has_display = self._display.works
        host.faults = self._failed_parts()
        host.tick(elapsed)
        verdict = host.receive(received)
        if verdict:
            self._controls.settled(verdict)
        if verdict == "saved":
            self._led.saved()
        if self._controls.update(host, elapsed) or verdict in ("stale", "refused"):
            self._led.not_counted()
        if self._camera and self._camera.update(host, elapsed):
            self._led.not_counted()
        self._waited = min(self._waited + elapsed, SLOW_MS) if host.is_waiting() else 0
        self._led.update(elapsed, host.host_is_there(), host.is_waiting())
        self._show(elapsed)
        return host.output()

    def _failed_parts(self) -> tuple[str, ...]:
        parts: tuple[str, ...] = ()
        if self._display.has_failed():
            parts += ("display",)
        if self.radio_has_failed:
            parts += ("radio",)
        if self._camera and self._camera.has_failed:
            parts += ("camera",)
        return parts

    def _show(self, elapsed: int) -> None:
        host, status = self.host, self._controls.status_text()
        news, coming = host.news, host.coming
        if not (host.host_is_there() and host.has_game) or self._waited == SLOW_MS:
            reason = (
                "No game is on" if host.host_is_there() and not host.has_game else "No companion"
            )
            news, coming = ["", "NOT COUNTED", "", reason], [self.name, ""]
            if host.is_waiting():
                news, coming = (
                    ["", "NOT COUNTED YET", "", reason],
                    ["The entry waits:", "no need to redo"],
                )
        if status:
            coming = (coming[:1] or [""]) + [status] + coming[2:]
        self._display.show(news, coming, elapsed)
