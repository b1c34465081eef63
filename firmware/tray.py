"""A tray: keys, a light, a display and perhaps a camera, on any link that carries bytes."""

import os
from binascii import crc32, hexlify

from machine import unique_id

from firmware.controls import Controls
from firmware.conversation import Conversation
from firmware.display import Display
from firmware.light import Light

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.eye import Eye

SLOW_MS = 1500  # A throw that has no verdict by now must not look as if it had counted.


class Tray:
    def __init__(
        self, controls: Controls, light: Light, display: Display, eye: "Eye | None" = None
    ) -> None:
        self.name = f"tray-{crc32(unique_id()) & 0xFFFFFF:06x}"
        features = controls.feature + ",camera" * bool(eye)
        self.host = Conversation(hexlify(os.urandom(4)).decode(), self.name, features)
        self.radio_has_failed = False
        self._controls = controls
        self._light = light
        self._display = display
        self._eye = eye
        self._waited = 0

    def step(self, received: bytes, elapsed: int) -> bytes:
        """Take what the host sent in the last `elapsed` milliseconds; return what to send it."""
        host, display = self.host, self._display
        host.has_display = display.works
        host.faults = ("display",) * display.has_failed() + ("radio",) * self.radio_has_failed
        host.faults += ("camera",) * bool(self._eye and self._eye.has_failed)
        host.tick(elapsed)
        verdict = host.receive(received)
        if verdict:
            self._controls.settled(verdict)
        if verdict == "saved":
            self._light.saved()
        if self._controls.update(host, elapsed) or verdict in ("stale", "refused"):
            self._light.not_counted()
        if self._eye and self._eye.update(host, elapsed):
            self._light.not_counted()
        self._waited = min(self._waited + elapsed, SLOW_MS) if host.is_waiting() else 0
        self._light.update(elapsed, host.host_is_there(), host.is_waiting())
        self._show(elapsed)
        return host.output()

    def _show(self, elapsed: int) -> None:
        host, entry = self.host, self._controls.entry()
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
        if entry:
            coming = (coming[:1] or [""]) + [entry] + coming[2:]
        self._display.show(news, coming, elapsed)
