"""What happened, as data and as words."""

import re
from dataclasses import asdict, dataclass
from typing import Literal, NamedTuple

Tone = Literal["plain", "good", "bad", "faint"]


# Nothing changes an event, but it is not frozen: a game has dozens of kinds, and frozen classes
# take twice as long to define when the program starts.
@dataclass
class Event:
    """Something that happened in a game. Its class name gives its name in JSON."""

    @property
    def name(self) -> str:
        return re.sub(r"(?<!^)(?=[A-Z])", "_", type(self).__name__).lower()

    @property
    def only_for(self) -> str | None:
        """The one player who may learn of it, if it is private."""
        return None

    def data(self) -> dict[str, object]:
        return asdict(self)


@dataclass
class Say(Event):
    """An event that is just a sentence for the players, such as "Mia banks 12."."""

    text: str
    tone: Tone = "plain"


class EventText(NamedTuple):
    """An event in words. `short` fits a 16-column display."""

    text: str
    short: str
    headline: bool = False
    """Shown large, rather than as small print."""
    tone: Tone = "plain"
    own_line: bool = False
    """It is about another player or piece than the event before, so it starts a new line."""
    news_for: tuple[str, ...] = ()
    """The players who should see it happen. The computer stops throwing for them."""
    figure: int | None = None
    """The number to act on, which a small display shows large."""
    caption: str = ""
    """What stands beside the figure, if not `short`."""
    cue: Literal["boost", "harm", "win"] | None = None
    """What dice that light up should signal."""
