"""What can happen to a tournament. These are stored, so a new field needs a default.

Schedules are stored too, so a later change to the scheduler alters no existing tournament.
"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

Format = Literal["round-robin", "lanes", "single", "double", "swiss"]
Stage = Literal["main", "losers", "grand", "final"]
Slot = int | tuple[int, int]
"""A racer's id, or a heat's number and a place in it, counted from 0."""
Places = tuple[tuple[int, ...], ...]
"""Racers from first to last. Those who share a place share a tuple."""


class Racer(NamedTuple):
    """Somebody who takes part. A racer's id is their position in the roster, from 0."""

    name: str
    number: str = ""
    group: str = ""
    car: str = ""


class Heat(NamedTuple):
    """One race in the schedule. It has a slot for each lane, which says who races there."""

    number: int
    slots: tuple[Slot, ...]
    """In the order of the lanes. In a grand final, the first is the unbeaten racer."""
    stage: Stage = "main"
    round: float = 0
    guests: tuple[int, ...] = ()
    """Racers who have had all their races, and score nothing here. They keep another company."""
    repeats: int = 0
    """The number of a grand final. This heat is run only if the unbeaten racer loses that one."""


@dataclass(frozen=True)
class TournamentRules:
    """What the organiser has chosen: the game, the format and how much everybody races."""

    title: str
    game: str
    settings: dict[str, Any]
    format: Format
    lanes: int
    runs: int = 1
    """How often each racer runs in each lane, unless `races` is given."""
    races: int | None = None
    """How many races each racer has. In a Swiss tournament, the number of rounds."""
    final: int = 0
    """How many racers reach the final, or 0 if there is none."""
    picked: tuple[int, ...] = ()
    """Finalists whom the organiser chose."""
    minutes: int | None = None
    kind: Literal["rules"] = "rules"


@dataclass(frozen=True)
class Entered:
    """New racers joined the tournament."""

    racers: tuple[Racer, ...]
    kind: Literal["entered"] = "entered"


@dataclass(frozen=True)
class Renamed:
    """A racer's name was changed."""

    racer: int
    name: str
    kind: Literal["renamed"] = "renamed"


@dataclass(frozen=True)
class Withdrawn:
    """A racer left the tournament or, with `is_back`, returned to it."""

    racer: int
    is_back: bool = False
    kind: Literal["withdrawn"] = "withdrawn"


@dataclass(frozen=True)
class Planned:
    """Heats were added to the schedule, replaced in it or removed from it."""

    heats: tuple[Heat, ...]
    removed: tuple[int, ...] = ()
    byes: tuple[tuple[int, int | None], ...] = ()
    """Pairs of a Swiss round's number and the racer who sits it out, if any."""
    kind: Literal["planned"] = "planned"


@dataclass(frozen=True, slots=True)
class Raced:
    """A heat was begun or finished.

    `places` is empty while it is under way. `game` is empty if the result was entered by hand.
    """

    heat: int
    lanes: tuple[int, ...]
    places: Places = ()
    game: str = ""
    kind: Literal["raced"] = "raced"


@dataclass(frozen=True)
class Voided:
    """A heat's results so far were cancelled, so that it is run again."""

    heat: int
    kind: Literal["voided"] = "voided"


@dataclass(frozen=True)
class Postponed:
    """A heat was moved to the end of the queue."""

    heat: int
    kind: Literal["postponed"] = "postponed"


Change = Annotated[
    TournamentRules | Entered | Renamed | Withdrawn | Planned | Raced | Voided | Postponed,
    Field(discriminator="kind"),
]


@dataclass(frozen=True, slots=True)
class Decision:
    """One row of the log: what the organiser changed in one step, or which row they undid."""

    at: str
    label: str
    changes: tuple[Change, ...] = ()
    undoes: int = 0
