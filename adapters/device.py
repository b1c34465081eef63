"""What every dice device offers to the table, and the signals that it posts."""

from collections.abc import Callable
from threading import Event
from typing import Literal, NamedTuple, Protocol

from firmware.vision.dice import Die

Verdict = Literal["saved", "noted", "stale", "refused"]
"""`noted` is for a key that was understood, and made no move."""
Cue = Literal["boost", "harm", "win"]


class Request(NamedTuple):
    """The open prompt's id, and its dice. `least` is 0 for none, and `sides` for any kind."""

    prompt: str
    least: int = 0
    most: int = 0
    sides: int = 0
    follows_on: bool = False
    """It belongs with the last answer, and may come straight after it."""
    yes_or_no: bool = False
    """A question has to be answered first."""
    wants_view: bool = False
    """Somebody is aiming the camera, and asks to see its picture."""
    or_a_die: bool = False
    """No dice are asked for, but throwing one answers too."""

    @property
    def fewest_sensed(self) -> int:
        return self.least or int(self.or_a_die)


class Panel(NamedTuple):
    """What a small display shows, in ASCII, as `firmware.screen` draws it."""

    news: tuple[str, ...] = ()
    coming: tuple[str, ...] = ()


class Sender(NamedTuple):
    device: str
    prompt: str | None = None
    """The prompt that it answers, from a device that is told of prompts."""
    receipt: str | None = None
    """The same in every resend, from a device that resends."""


class Throw(NamedTuple):
    sender: Sender
    faces: tuple[int, ...] | str
    """The faces, or text to be read as if it were typed."""
    is_sensed: bool = False
    """Nobody keyed it in, so an extra die may be an accident."""
    is_doubtful: bool = False
    """It counts only if the table says that it is right."""


class KeyPress(NamedTuple):
    sender: Sender
    key: str


class Keying(NamedTuple):
    """A throw as far as it has been keyed in, and what the keypad makes of the last key."""

    faces: str
    note: str


class Presence(NamedTuple):
    connected: bool
    text: str
    features: tuple[str, ...] = ()
    is_final: bool = False
    """It will not be looked for again."""


class Remark(NamedTuple):
    text: str
    short: str = ""
    is_news: bool = False
    """About what happened just now, so it is worth saying each time."""


class Sight(NamedTuple):
    """A camera's picture, small and grey, and the dice in it."""

    cells: bytes
    columns: int
    dice: list[Die]
    least_width: int
    """Of the dice that this camera reads well."""

    @property
    def rows(self) -> int:
        return len(self.cells) // self.columns

    @property
    def cell_size(self) -> float:
        """In the dice's unit: 320ths of the longer side."""
        return 320 / max(self.columns, self.rows)


class Recognised(NamedTuple):
    """The device has shown that it throws dice, and can be found again at `address`."""

    address: str


Signal = Throw | KeyPress | Keying | Presence | Remark | Recognised | Sight


class Device(Protocol):
    """No method blocks, except `stop` briefly. Signals are posted from another thread."""

    has_looked: Event
    """Set once the first attempt to find the device is over."""

    def is_in_sight(self) -> bool:
        """Before the start: whether there is something that may turn out to be the device."""

    def start(self, post: Callable[[Signal], None]) -> None: ...

    def ask(self, request: Request) -> None: ...

    def settle(self, sender: Sender, verdict: Verdict) -> None: ...

    def show(self, panel: Panel) -> None: ...

    def flash(self, cue: Cue) -> None: ...

    def play_out(self) -> None:
        """Waits for the end of a recording. For use outside the table's own thread."""

    def stop(self) -> None: ...
