"""What can happen in a game. The names of these classes and fields appear in JSON."""

from dataclasses import dataclass

from companion.api import Event
from companion.games.ideas.rules.months import Luck


@dataclass
class GameStarted(Event):
    """The game began, with `pool` ideas to be had."""

    pool: int
    quick: bool


@dataclass
class NoIdea(Event):
    """A player threw for an idea, and did not get one."""

    player: str


@dataclass
class IdeaHad(Event):
    """A player got a new idea from the pool."""

    player: str
    pool: int


@dataclass
class _OfIdea(Event):
    """An event about one idea."""

    player: str
    idea: str


@dataclass
class Titled(_OfIdea):
    """An idea was given its title."""


@dataclass
class PathChosen(_OfIdea):
    """A player chose to submit or to develop an idea."""

    where: str


@dataclass
class TurnPassed(_OfIdea):
    """An idea spent a turn developing or waiting."""

    moving: tuple[str, ...]
    """The ideas that move a square. Empty if this one only moves along with an earlier idea."""
    where: str


@dataclass
class Accepted(_OfIdea):
    """A submitted idea was accepted."""


@dataclass
class Rejected(_OfIdea):
    """A submitted idea was rejected, and ends."""


@dataclass
class FirstMonthThrown(_OfIdea):
    """A developed idea threw for its first month, and may keep that or throw again."""

    supporters: int
    popular: bool


@dataclass
class ThrowingAgain(_OfIdea):
    """A player chose to throw again for the first month."""


@dataclass
class Moved(_OfIdea):
    """An idea's piece moves forward by that many studs."""

    studs: int


@dataclass
class MonthPlayed(_OfIdea):
    """An idea finished a month. `thrown` and `popular` are the supporters gained by each."""

    month: int
    thrown: int
    popular: int
    luck: Luck | None
    supporters: int
    luck_worth: int
    """The supporters gained by `luck`."""


@dataclass
class PopularityChanged(_OfIdea):
    """An idea became popular, or stopped being popular."""

    popular: bool


@dataclass
class BadgeTaken(_OfIdea):
    """An idea reached a milestone, and gets its badge."""

    badge: int


@dataclass
class CalendarRestarted(_OfIdea):
    """An idea's months count from 1 again, after its first badge."""


@dataclass
class DeadlineMissed(_OfIdea):
    """An idea did not reach a milestone in time, and ends."""

    supporters: int
    wanted: int
    badge: int


@dataclass
class WaitBegun(_OfIdea):
    """An idea reached its last milestone, and waits for the review."""

    where: str
    joins: tuple[str, ...]


@dataclass
class ReviewOpened(Event):
    """The review began for all the waiting ideas."""

    ideas: tuple[str, ...]
    players: tuple[str, ...]


@dataclass
class Reviewed(_OfIdea):
    """An idea passed or failed the review."""

    votes: int
    passed: bool
    good_faces: tuple[int, ...]
    """Each die that showed one of these is a vote."""


@dataclass
class Won(Event):
    """The game is over, and these players won."""

    players: tuple[str, ...]
    score: int | None
    """None for a win by passing the review."""
