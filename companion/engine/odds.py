"""What a game provides for working out chances, and for being simulated."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from companion.engine.events import Event
from companion.engine.moves import Move

Given = Mapping[str, object]
"""Settings as somebody gave them, before they are checked."""
Policy = Callable[[Any], Move | None]
"""What the player on turn does, or None to leave it to chance."""


class Measure(NamedTuple):
    """A number that is worked out, or that the simulator records for each game and averages."""

    key: str
    label: str
    is_share: bool = False
    """It is a chance, and so 0 or 1 in each simulated game."""


class OddsAnswer(NamedTuple):
    """The answer to a question about odds: a headline, more sentences, and the same as data."""

    text: str
    details: tuple[str, ...]
    data: Mapping[str, object]
    """For programs."""
    drawing: tuple[str, ...] = ()
    """Lines that must not be wrapped."""
    figures: Mapping[Measure, float] = {}
    """What to set side by side when two sets of rules are compared."""
    margin: float = 0
    """For an estimate: how far a chance may be off, 19 times in 20."""


class Chances(NamedTuple):
    """Each player's chance to win from here, in the order of their seats."""

    to_win: Mapping[str, float]
    is_exact: bool


class Handicap(NamedTuple):
    """A change to a per-player setting that would make a game even, or favour one player."""

    favours: str
    """Empty if it makes the game even."""
    setting: str
    numbers: Mapping[str, int]
    text: str
    """What changes, such as "Mia starts 6 steps ahead"."""
    chances: Chances


class Fairness(NamedTuple):
    """Who is favoured by a game's settings, and what could be done about it."""

    chances: Chances
    handicaps: tuple[Handicap, ...]


class Odds(NamedTuple):
    """The functions that work out a game's odds."""

    before_play: Callable[[Given], OddsAnswer]
    """Answers `companion odds`, from the settings given there."""
    hint: Callable[[Any], OddsAnswer]
    """Advice on the position of a game that is not over."""
    chances: Callable[[Any], Chances] | None = None
    """Each player's chance to win. Raises `Refused` where that would take too long."""
    fairness: Callable[[Any, tuple[str, ...]], Fairness] | None = None
    """From the settings and the people's names. Raises `Refused` in the same way."""
    takes_settings: bool = True
    """False if `before_play` is asked about a part of the game, with settings of its own."""


class Trial(NamedTuple):
    """A game at its start, ready to be played many times, and what to measure each time."""

    state: Any
    seats: tuple[str, ...]
    measures: tuple[Measure, ...]
    measure: Callable[[Any, Sequence[Event]], Iterable[int]]
    """The value of each of `measures` for one game. They are whole numbers, so sums are exact."""
    is_over: Callable[[Any], bool] | None = None
    """For a trial that stops before the game does."""


class Simulation(NamedTuple):
    """How to simulate a game, and the ways of playing it that can be compared."""

    trial: Callable[[Given, int | None], Trial]
    """Makes the trial from the settings, and the number of players if that was given."""
    policies: Mapping[str, Policy]
    """The first is the default."""
    unit: str = "game"
    """What one trial is called, such as "race"."""
    note: str = ""
    takes_settings: bool = True
    """False if a trial is a part of the game, with settings of its own."""


def percent(chance: float) -> str:
    """A chance as a percentage. Only a certain result is shown as 0.0% or 100.0%."""
    if 1e-12 < chance < 0.0005 or 0.9995 <= chance < 1 - 1e-12:
        return "under 0.1%" if chance < 0.5 else "over 99.9%"
    return f"{abs(chance):.1%}"


def seat_names(noun: str, count: int, known: Sequence[str] = ()) -> tuple[str, ...]:
    """The `known` names, and then numbered ones for the seats that are left."""
    numbered = (f"{noun} {number + 1}" for number in range(len(known), count + len(known)))
    return (*known, *(name for name in numbered if name not in known))[:count]


def wins_by_seat(seats: Sequence[str]) -> tuple[Measure, ...]:
    return tuple(Measure(f"wins_{n}", f"{seat} wins", True) for n, seat in enumerate(seats, 1))
