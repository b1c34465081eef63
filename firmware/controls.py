"""What a tray is worked with."""

from firmware.conversation import Conversation


class Controls:
    feature = ""
    """Its name in the greeting."""

    def update(self, host: Conversation, elapsed: int) -> bool:
        """Send what was pressed. Returns whether something was turned away just now."""
        raise NotImplementedError

    def settled(self, verdict: str) -> None:
        raise NotImplementedError

    def entry(self) -> str:
        """What the display has to say of the keys, ahead of the host."""
        raise NotImplementedError
