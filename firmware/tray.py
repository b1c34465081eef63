"""A tray: keys and a light, joined to the host by any link that reads and writes bytes."""

import os
from binascii import hexlify

from firmware import wire
from firmware.conversation import Conversation
from firmware.gestures import Gestures
from firmware.keypad import Keypad
from firmware.light import Light


class Tray:
    def __init__(self, name: str, keypad: Keypad, light: Light) -> None:
        self._host = Conversation(hexlify(os.urandom(4)).decode(), name, "keys")
        self._keypad = keypad
        self._light = light
        self._gestures = Gestures()
        self._keyed_for: str | None = None
        self._shown = ("", "ok")

    def step(self, received: bytes, elapsed: int) -> bytes:
        """Take what the host sent in the last `elapsed` milliseconds; return what to send it."""
        self._host.tick(elapsed)
        verdict = self._host.receive(received)
        if verdict == "saved":
            self._light.saved()
        elif verdict:
            self._not_counted()
        self._read_keys(elapsed)
        self._light.update(elapsed, self._host.host_is_there(), self._host.is_waiting())
        return self._host.output()

    def _read_keys(self, elapsed: int) -> None:
        # A throw answers the prompt that was open at its first face, so it cannot land on
        # the next player when somebody types the same throw meanwhile.
        if not self._gestures.faces or self._keyed_for is None:
            self._keyed_for = self._host.open_prompt()
            self._gestures.wants_dice = self._host.wants_dice
            self._gestures.follows_on = self._host.follows_on
        gesture = self._gestures.update(self._keypad.down(elapsed), elapsed)
        if gesture and not self._host.submit(gesture[0], self._keyed_for, gesture[1]):
            self._not_counted()
            self._gestures.note = "busy"
        shown = (self._gestures.faces, self._gestures.note)
        if shown != self._shown:
            self._shown = shown
            self._host.mention("KEYED", ",".join(shown[0]) or wire.NOTHING, shown[1])
            if shown[1] == "mashed":
                self._light.not_counted()

    def _not_counted(self) -> None:
        self._light.not_counted()
        self._gestures.lock()
