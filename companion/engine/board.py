"""What a game shows of its state, and how it ended."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from companion.engine.events import Tone
from companion.engine.text import winning

Fact = bool | int | float | str | tuple[str, ...] | tuple[int, ...] | Mapping[str, int] | None
"""A value that programs read from a board."""
Figures = Mapping[str, Mapping[str, int]]
"""Each player's numbers for the statistics: by player, then by the number's name."""


@dataclass(frozen=True)
class Badge:
    """A few words beside a row's name, such as "nitro ready"."""

    text: str
    tone: Tone = "plain"
    short: str = ""
    """What to show instead on a board that has very little room."""


@dataclass(frozen=True)
class Track:
    """A piece's place on a looped track: square `at` of `length`, counted from 0, in lap `lap`."""

    length: int
    at: int
    lap: int = 1


@dataclass(frozen=True)
class Goal:
    """A deadline on a chart: `level` must be reached within the first `after` values."""

    after: int
    level: int
    label: str


@dataclass(frozen=True)
class Chart:
    """A row's history as a bar chart. `marks` has a letter or a space to go under each bar."""

    title: str
    values: tuple[int, ...]
    marks: str
    goals: tuple[Goal, ...]
    caption: str


@dataclass(frozen=True)
class Row:
    """One line of the board: a player, or a piece such as a car or a ship."""

    name: str
    facts: Mapping[str, Fact] = field(default_factory=dict)
    """For programs: the fields of this row in a status."""
    badges: Sequence[Badge] = ()
    track: Track | None = None
    where: str = ""
    """Where the piece should stand, in terms of the real table."""
    position: str = ""
    """Changes exactly when the piece has to be moved."""
    retired: bool = False
    """The piece has left the game, so the row is no longer drawn."""
    chart: Chart | None = None
    player: str = ""
    """Whose colour it is drawn in, if `name` is not a player's."""
    score: int | None = None
    """In a game that has no `outcome` of its own, the highest wins."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "badges", tuple(self.badges))


@dataclass(frozen=True)
class Square:
    """One space of a `Road`, with the pieces on it."""

    lanes: int
    pieces: tuple[int, ...] = ()
    """Indexes of the board's rows, from the first lane out."""
    marks: str = ""
    """Up to two characters, which the legend explains."""
    label: str = ""
    line_after: bool = False
    """The start or finish line comes after this square."""


@dataclass(frozen=True)
class Road:
    """A track that all pieces share."""

    squares: tuple[Square, ...]
    legend: str


@dataclass(frozen=True)
class Board:
    """Everything that there is to show of a game in progress."""

    rows: Sequence[Row]
    course: str = ""
    """What is being played for: "2 laps of 28 steps"."""
    progress: str = ""
    """How far the game is: "turn 4"."""
    notes: Sequence[str] = ()
    """Lines of text that are not about any one row."""
    facts: Mapping[str, Fact] = field(default_factory=dict)
    """For programs: the values that are not about any one row."""
    road: Road | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", tuple(self.rows))
        notes = (self.notes,) if isinstance(self.notes, str) else tuple(self.notes)
        object.__setattr__(self, "notes", notes)

    @property
    def charts(self) -> tuple[Chart, ...]:
        return tuple(row.chart for row in self.rows if row.chart)

    @property
    def has_scores(self) -> bool:
        return any(row.score is not None for row in self.rows)

    def scores_or_steps(self) -> dict[str, int]:
        """Each player's total score or, on a board without scores, their steps along the track."""
        has_scores = self.has_scores
        totals: dict[str, int] = {}
        for row in self.rows:
            steps = (row.track.lap - 1) * row.track.length + row.track.at if row.track else 0
            player = row.player or row.name
            totals[player] = totals.get(player, 0) + ((row.score or 0) if has_scores else steps)
        return totals


@dataclass(frozen=True)
class Outcome:
    """The result of a finished game."""

    places: tuple[tuple[str, ...], ...]
    """The players from first to last. Those who share a place share a tuple."""
    ending: str = ""
    """How it ended, in the game's own word."""
    summary: str = ""
    """By default, it says who wins."""
    figures: Figures = field(default_factory=dict)
    """Stored with the result, so that statistics need no replay."""

    def __post_init__(self) -> None:
        places = tuple((one,) if isinstance(one, str) else tuple(one) for one in self.places)
        object.__setattr__(self, "places", places)
        if not self.summary:
            summary = f"{winning(self.winners)}!" if self.winners else "Nobody wins."
            object.__setattr__(self, "summary", summary)

    @property
    def winners(self) -> tuple[str, ...]:
        return self.places[0] if self.places else ()


def ranked(scores: Mapping[str, int], *, lowest_wins: bool = False) -> Outcome:
    """The result for these players' scores. Equal scores share a place."""
    order = sorted(set(scores.values()), reverse=not lowest_wins)
    return Outcome(tuple(tuple(name for name in scores if scores[name] == n) for n in order))
