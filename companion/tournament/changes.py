"""What can happen to a tournament. These are stored, so a new field needs a default.

Schedules are stored too, rather than worked out again, so a better scheduler changes no old event.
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
    """Its id is its place in the roster."""

    name: str
    number: str = ""
    group: str = ""


class Heat(NamedTuple):
    number: int
    slots: tuple[Slot, ...]
    stage: Stage = "main"
    round: float = 0
    guests: tuple[int, ...] = ()
    """They have had their races, and run only so that another does not run alone."""
    repeats: int = 0
    """The grand final that it repeats, if the unbeaten racer loses that."""


@dataclass(frozen=True)
class TournamentRules:
    title: str
    game: str
    settings: dict[str, Any]
    format: Format
    lanes: int
    runs: int = 1
    """In each lane, unless `races` is given."""
    races: int | None = None
    """For each racer. In a Swiss tournament they are its rounds."""
    final: int = 0
    picked: tuple[int, ...] = ()
    """Finalists whom the organiser chose."""
    minutes: int | None = None
    kind: Literal["rules"] = "rules"


@dataclass(frozen=True)
class Entered:
    racers: tuple[Racer, ...]
    kind: Literal["entered"] = "entered"


@dataclass(frozen=True)
class Renamed:
    racer: int
    name: str
    kind: Literal["renamed"] = "renamed"


@dataclass(frozen=True)
class Withdrawn:
    racer: int
    is_back: bool = False
    kind: Literal["withdrawn"] = "withdrawn"


@dataclass(frozen=True)
class Planned:
    heats: tuple[Heat, ...]
    removed: tuple[int, ...] = ()
    byes: tuple[tuple[int, int | None], ...] = ()
    """A Swiss round, and who sits it out."""
    kind: Literal["planned"] = "planned"


@dataclass(frozen=True, slots=True)
class Raced:
    """With no places, it is under way. With no game, it was recorded by hand."""

    heat: int
    lanes: tuple[int, ...]
    places: Places = ()
    game: str = ""
    kind: Literal["raced"] = "raced"


@dataclass(frozen=True)
class Voided:
    heat: int
    kind: Literal["voided"] = "voided"


@dataclass(frozen=True)
class Postponed:
    heat: int
    kind: Literal["postponed"] = "postponed"


Change = Annotated[
    TournamentRules | Entered | Renamed | Withdrawn | Planned | Raced | Voided | Postponed,
    Field(discriminator="kind"),
]


@dataclass(frozen=True, slots=True)
class Decision:
    """One row of the log: what one command changed, or the number of the row that it undid."""

    at: str
    label: str
    changes: tuple[Change, ...] = ()
    undoes: int = 0
