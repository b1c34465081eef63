"""What an organiser can do to a tournament. A racer is given by their place in the roster."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from companion.tournament.changes import Places, Racer
from companion.tournament.state import Lineup


@dataclass
class RecordHeat:
    """Enter or correct the result of a heat that was raced without the companion."""

    heat: Lineup
    """The heat as the organiser saw it. If it has changed since, the action is refused."""
    places: Places


@dataclass
class RerunHeat:
    """Void a heat's result, so that it is raced again."""

    heat: Lineup


@dataclass
class PostponeHeat:
    """Put a heat off until after the others."""

    heat: Lineup


@dataclass
class AddRacers:
    """Add late arrivals, or bring back racers who withdrew."""

    racers: tuple[Racer, ...]
    squads: Mapping[str, object] = field(default_factory=dict)
    """By name, as the game's settings would give them."""
    asks_about_new_groups: bool = False
    """If so, a new group needs a yes. A group that was typed may be a typing mistake."""


@dataclass
class DropRacers:
    """Withdraw racers. Their results stay."""

    racers: tuple[int, ...]


@dataclass
class RenameRacer:
    """Give a racer another name, and perhaps another number or group."""

    racer: int
    name: str
    number: str | None = None
    group: str | None = None


@dataclass
class ChooseSquad:
    """Give a racer the squad that they bring to their heats from now on."""

    racer: int
    squad: object
    """As the game's settings would give it."""


@dataclass
class RaceOffTies:
    """Settle the ties for a medal or for the final by racing."""


@dataclass
class SetFinal:
    """Hold a final for the best `size` racers, or none if that is 0."""

    size: int
    cut_short: bool = False
    """Go to the final as soon as everybody has raced equally often."""


@dataclass
class PickFinalists:
    """Hold a final at once, for these racers."""

    racers: tuple[int, ...]


@dataclass
class UndoDecision:
    """Take back the last thing that the organiser entered."""

    number: int | None = None
    """Its row, if the organiser was shown which it is. Refereed heats may then have followed."""


TournamentAction = (
    RecordHeat
    | RerunHeat
    | PostponeHeat
    | AddRacers
    | DropRacers
    | RenameRacer
    | ChooseSquad
    | RaceOffTies
    | SetFinal
    | PickFinalists
    | UndoDecision
)


def finishing_order(heat: Lineup, first: Sequence[int]) -> Places:
    """The places for these racers in this order. The heat's other racers share the last place."""
    rest = tuple(racer for racer in heat.racers if racer not in first)
    places = tuple((racer,) for racer in first)
    return (*places, rest) if rest else places
