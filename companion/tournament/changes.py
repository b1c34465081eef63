"""What can happen to a tournament. These are stored, so a new field needs a default.

Schedules are stored too, so a later change to the scheduler alters no existing tournament.
"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

Format = Literal["round-robin", "lanes", "single", "double", "swiss"]
Stage = Literal["main", "losers", "grand", "final", "race-off"]
Ties = Literal["share", "race if shared", "race if level"]
"""What becomes of a tie for a medal or for the last place in the final. It may be raced off if no
tie-break settles it, or else whenever the points are level, with no tie-breaks at all."""
RaceOffFor = Literal["final", "medal"]
Slot = int | tuple[int, int]
"""A racer's id, or a heat's number and a place in it, counted from 0."""
Places = tuple[tuple[int, ...], ...]
"""Racers from first to last. Those who share a place share a tuple."""

RULES_VERSION = 2
"""From 2 on, a round robin leaves out the results of a racer who went home early."""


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
    """Racers who race here for fun and score nothing, so that another need not race alone."""
    repeats: int = 0
    """The number of a grand final. This heat is run only if the unbeaten racer loses that one."""
    group: str = ""
    """Whose heat it is, if each group races alone."""
    is_for_third: bool = False
    best_of: int = 1
    """The length of the series that it belongs to. Later heats take their racers from its last."""
    earlier: tuple[int, ...] = ()
    """The numbers of the heats before it in its series."""
    cuts: tuple[int, ...] = ()
    """The places, from 1, that must not be shared with the next. Empty for the usual ones."""

    @property
    def ends_series(self) -> bool:
        """Whether no heat follows it in its series. That is true of a single heat too."""
        return len(self.earlier) + 1 == self.best_of


class RaceOff(NamedTuple):
    """The heats that settle one tie."""

    purpose: RaceOffFor
    racers: tuple[int, ...]
    cuts: tuple[int, ...]
    """The places among these racers, from 1, that it separates from the next."""
    heats: tuple[int, ...]
    places: tuple[tuple[Slot, ...], ...]
    """Who comes first, second and so on, by their results in those heats."""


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
    """The time that a party has. None for any other tournament."""
    version: int = 1
    by_group: bool = False
    """Each group races alone, and has an equal share of the places in the final."""
    third_place: bool = False
    best_of: int = 1
    """For each pairing of a knockout or a final."""
    ties: Ties = "share"
    lots: tuple[int, ...] = ()
    """The racers in the order in which they were drawn by lot. It replaces the seeding."""
    kind: Literal["rules"] = "rules"


@dataclass(frozen=True)
class Entered:
    """New racers joined the tournament."""

    racers: tuple[Racer, ...]
    kind: Literal["entered"] = "entered"


@dataclass(frozen=True)
class Expected:
    """These are on the list, but have not come. They are no racers until they are entered."""

    racers: tuple[Racer, ...]
    kind: Literal["expected"] = "expected"


@dataclass(frozen=True)
class SquadChosen:
    """A racer brings this squad to every heat that is still to begin."""

    name: str
    """That of a racer, or of somebody who is expected."""
    squad: Any
    """As the game's settings store it."""
    kind: Literal["squad"] = "squad"


@dataclass(frozen=True)
class Renamed:
    """A racer's name was changed, and their number or group if one is given."""

    racer: int
    name: str
    number: str | None = None
    group: str | None = None
    kind: Literal["renamed"] = "renamed"


@dataclass(frozen=True)
class Withdrawn:
    """A racer left the tournament or, with `is_back`, returned to it."""

    racer: int
    is_back: bool = False
    results_count: bool = True
    """False if the heats that they have raced count for nobody while they are away."""
    kind: Literal["withdrawn"] = "withdrawn"


@dataclass(frozen=True)
class Planned:
    """Heats were added to the schedule, replaced in it or removed from it."""

    heats: tuple[Heat, ...]
    removed: tuple[int, ...] = ()
    byes: tuple[tuple[int, int | None], ...] = ()
    """Pairs of a Swiss round's number and the racer who sits it out, if any."""
    cancelled: tuple[int, ...] = ()
    """Heats that are removed for good. They may be on paper, so their numbers are not reused."""
    group: str = ""
    """Whose byes these are, if each group races alone."""
    race_offs: tuple[RaceOff, ...] | None = None
    """All that there are from now on, or None if they stay as they are."""
    kind: Literal["planned"] = "planned"

    @property
    def is_empty(self) -> bool:
        return not (self.heats or self.removed or self.byes or self.cancelled)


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
    TournamentRules
    | Entered
    | Expected
    | SquadChosen
    | Renamed
    | Withdrawn
    | Planned
    | Raced
    | Voided
    | Postponed,
    Field(discriminator="kind"),
]


@dataclass(frozen=True, slots=True)
class Decision:
    """One row of the log: what the organiser changed in one step, or which row they undid."""

    at: str
    label: str
    changes: tuple[Change, ...] = ()
    undoes: int = 0
