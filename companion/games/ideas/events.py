from dataclasses import dataclass

from companion.engine.events import Event
from companion.games.ideas.months import Luck


@dataclass(frozen=True)
class GameStarted(Event):
    pool: int
    quick: bool


@dataclass(frozen=True)
class NoIdea(Event):
    player: str


@dataclass(frozen=True)
class IdeaHad(Event):
    player: str
    pool: int


@dataclass(frozen=True)
class _OfIdea(Event):
    player: str
    idea: str


@dataclass(frozen=True)
class Titled(_OfIdea):
    pass


@dataclass(frozen=True)
class PathChosen(_OfIdea):
    where: str


@dataclass(frozen=True)
class TurnPassed(_OfIdea):
    """A Develop or Wait turn. `moving` is empty if the idea waits for another to move it."""

    moving: tuple[str, ...]
    where: str


@dataclass(frozen=True)
class Accepted(_OfIdea):
    pass


@dataclass(frozen=True)
class Rejected(_OfIdea):
    pass


@dataclass(frozen=True)
class FirstMonthThrown(_OfIdea):
    supporters: int
    popular: bool


@dataclass(frozen=True)
class ThrowingAgain(_OfIdea):
    pass


@dataclass(frozen=True)
class Moved(_OfIdea):
    studs: int


@dataclass(frozen=True)
class MonthPlayed(_OfIdea):
    month: int
    thrown: int
    popular: int
    luck: Luck | None
    supporters: int


@dataclass(frozen=True)
class PopularityChanged(_OfIdea):
    popular: bool


@dataclass(frozen=True)
class BadgeTaken(_OfIdea):
    badge: int


@dataclass(frozen=True)
class CalendarRestarted(_OfIdea):
    pass


@dataclass(frozen=True)
class DeadlineMissed(_OfIdea):
    supporters: int
    wanted: int
    badge: int


@dataclass(frozen=True)
class WaitBegun(_OfIdea):
    where: str
    joins: tuple[str, ...]


@dataclass(frozen=True)
class ReviewOpened(Event):
    ideas: tuple[str, ...]
    players: tuple[str, ...]


@dataclass(frozen=True)
class Reviewed(_OfIdea):
    votes: int
    passed: bool


@dataclass(frozen=True)
class Won(Event):
    players: tuple[str, ...]
    score: int | None
    """None for a win by passing the review."""
