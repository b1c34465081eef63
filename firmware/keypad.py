"""A 4x4 keypad, on which a whole throw is keyed in before it is sent."""

from firmware import wire
from firmware.contacts import Contacts
from firmware.controls import Controls
from firmware.conversation import Conversation
from firmware.gestures import Gestures

_NOTES = {"mashed": "Too quick: wait", "hold": "Hold it down", "busy": "Not counted"}


class Keypad(Controls):
    feature = "keys"

    def __init__(self, contacts: Contacts) -> None:
        self._contacts = contacts
        self._gestures = Gestures()
        self._keyed_for: str | None = None
        self._began_early = False
        self._shown = ("", "ok")

    def update(self, host: Conversation, elapsed: int) -> bool:
        gestures = self._gestures
        # A throw answers the prompt that was open at its first face, so it cannot land on
        # the next player when somebody types the same throw meanwhile.
        # Faces begun while the last throw waited are that throw again, unless more belongs to it.
        is_due = self._keyed_for is None and (host.follows_on or not self._began_early)
        if not gestures.faces:
            self._began_early = host.is_waiting()
        if not gestures.faces or is_due:
            self._keyed_for = host.open_prompt()
            gestures.wants_dice, gestures.follows_on = host.wants_dice, host.follows_on
        gesture = gestures.update(self._contacts.down(elapsed), elapsed)
        if gesture and not host.submit(gesture[0], self._keyed_for, gesture[1]):
            gestures.lock()
            gestures.note = "busy"
        shown = (gestures.faces, gestures.note)
        if shown == self._shown:
            return False
        self._shown = shown
        host.mention("KEYED", ",".join(gestures.faces) or wire.NOTHING, gestures.note)
        return gestures.note in ("mashed", "busy")

    def settled(self, verdict: str) -> None:
        if verdict not in ("saved", "noted"):
            self._gestures.lock()

    def entry(self) -> str:
        return _NOTES.get(self._gestures.note) or " ".join(self._gestures.faces)
