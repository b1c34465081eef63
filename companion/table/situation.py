"""What a table knows besides the log, and forgets when the program ends."""

from dataclasses import dataclass, field

from companion.engine.moves import Answer
from companion.table.corrections import Correction
from companion.table.match import Match


@dataclass
class Situation:
    match: Match
    at_terminal: bool
    has_device: bool = False
    has_quit: bool = False
    proposed: Correction | None = None
    """A fix that waits for a yes."""
    out_of_turn: Answer | None = None
    """A throw just refused, which `other` would give to the player whom it fits."""
    rolling_for: tuple[str, ...] = ()
    """The players whose throws the software makes, until their next choice or event."""
    answered_by_device: set[str] = field(default_factory=set)
    """The ids of prompts, so that a line begun for one of them is known to be late."""
