"""What a table knows besides the log, and forgets when the program ends."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from companion.engine.errors import Doubtful
from companion.engine.moves import Answer
from companion.store.rows import Origin
from companion.table.match import Match
from companion.table.reports import Message, Notice
from companion.table.wheel import Turning


class Proposal(NamedTuple):
    """Something that waits for a yes."""

    question: str
    short: str
    reminder: str
    declined: str
    accept: Callable[[Origin], list[Message]]
    by_dice: bool = False
    """Smart dice can answer it, since it is about their throw."""
    yields_to_a_throw: bool = False
    """It doubts a reading, so another throw, or the right faces typed, take its place."""


class Occasion(Protocol):
    """What a game is part of. Something else then follows it, rather than a rematch."""

    next_up: str

    def note(self, match: Match) -> list[Message]:
        """Called at the start and after every change."""


@dataclass
class Situation:
    match: Match
    at_terminal: bool
    occasion: Occasion | None = None
    goes_on: Literal["", "after a call", "at once"] = ""
    """Whether the table left for what follows the game."""
    invitation: Notice | None = None
    """How to join from a browser."""
    has_device: bool = False
    has_quit: bool = False
    has_rolled_for_bots: bool = False
    device_features: tuple[str, ...] = ()
    turning: Turning = field(default_factory=Turning)
    proposed: Proposal | None = None
    out_of_turn: Answer | None = None
    """A throw just refused, which `other` would give to the player whom it fits."""
    questioned: str = ""
    """A line just refused, which `insist` would enter all the same."""
    rolling_for: tuple[str, ...] = ()
    """The players whose throws the software makes, until their next choice or event."""
    answered_by_device: set[str] = field(default_factory=set)
    """The ids of prompts, so that a line begun for one of them is known to be late."""

    @contextmanager
    def questioning(self, line: str) -> Iterator[None]:
        """Remember `line` if what is done with it is questioned."""
        self.questioned = ""
        try:
            yield
        except Doubtful:
            self.questioned = line
            raise
