"""A home-made tray that prints lines such as `3 4` or `key 8`. It is never written to."""

import re

from adapters.device import KeyPress, Presence, Sender, Signal, Throw
from adapters.tray_protocol import TrayProtocol

LONGEST_LINE = 4096
_THROW = re.compile(rb"[0-9][0-9 \t,;+]*")
_KEY = re.compile(rb"key ([a-z]{1,16}|[0-9]{1,8})")


class PlainLineProtocol(TrayProtocol):
    """Reads throws and keys from plain lines of text, and ignores all other lines."""

    def __init__(self, port: str) -> None:
        super().__init__(port)
        self._announced = False
        self._unfinished = b""

    def receive(self, data: bytes, now: float) -> list[Signal]:
        signals: list[Signal] = []
        if not self._announced:
            self._announced = True
            signals.append(Presence(True, f"Reading throws from {self.port}.", ("keys",)))
        *lines, unfinished = re.split(rb"[\r\n]", self._unfinished + data)
        # Keep enough of an endless line to know, when it ends, that it was too long.
        self._unfinished = unfinished[: LONGEST_LINE + 1]
        sender = Sender(f"lines:{self.port}")
        for line in lines:
            if len(line) <= LONGEST_LINE and _THROW.fullmatch(line.strip()):
                self.is_tray = True
                signals.append(Throw(sender, line.strip().decode()))
            elif key := _KEY.fullmatch(line.strip()):
                signals.append(KeyPress(sender, key[1].decode()))
        return signals
