"""The base class of the keypad and the buttons."""

from firmware.host_connection import HostConnection


class Controls:
    """The keys or buttons with which players work a tray."""

    feature = ""
    """The name of these controls in the HELLO frame."""

    def update(self, host: HostConnection, elapsed: int) -> bool:
        """Send what was pressed. Return whether a press was rejected just now."""
        raise NotImplementedError

    def settled(self, verdict: str) -> None:
        """Take the host's verdict on what was sent last."""
        raise NotImplementedError

    def status_text(self) -> str:
        """A line for the display, such as the faces keyed in so far. It replaces the host's."""
        raise NotImplementedError
