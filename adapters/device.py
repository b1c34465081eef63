"""What every dice device offers to the table, and the signals that it posts."""

from collections.abc import Callable
from threading import Event
from typing import Literal, NamedTuple, Protocol

Verdict = Literal["saved", "stale", "refused"]


class Request(NamedTuple):
    """The open prompt's id, and the dice that it wants. All 0 means none now."""

    prompt: str
    least: int = 0
    most: int = 0
    sides: int = 0
    follows_on: bool = False
    """It belongs with the last answer, and may come straight after it."""


class Origin(NamedTuple):
    device: str
    prompt: str | None = None
    """The prompt that it answers, from a device that is told of prompts."""
    receipt: str | None = None
    """The same in every resend, from a device that resends."""


class Throw(NamedTuple):
    origin: Origin
    faces: tuple[int, ...] | str
    """The faces, or text to be read as if it were typed."""


class KeyPress(NamedTuple):
    origin: Origin
    key: str


class Keying(NamedTuple):
    """A throw as far as it has been keyed in, and what the keypad makes of the last key."""

    faces: str
    note: str


class Presence(NamedTuple):
    connected: bool
    text: str


class Recognised(NamedTuple):
    """The device has shown that it throws dice, and can be found again at `address`."""

    address: str


Signal = Throw | KeyPress | Keying | Presence | Recognised


class Device(Protocol):
    """No method blocks, except `stop` briefly. Signals are posted from another thread."""

    has_looked: Event
    """Set once the first attempt to find the device is over."""

    def is_in_sight(self) -> bool:
        """Before the start: whether there is something that may turn out to be the device."""

    def start(self, post: Callable[[Signal], None]) -> None: ...

    def ask(self, request: Request) -> None: ...

    def settle(self, origin: Origin, verdict: Verdict) -> None: ...

    def stop(self) -> None: ...
