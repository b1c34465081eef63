"""What a game provides for working out chances, and for being simulated."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from companion.engine.events import Event
from companion.engine.moves import Move

Given = Mapping[str, object]
"""Settings as somebody gave them, before they are checked."""
Policy = Callable[[Any], Move | None]
"""What the player on turn does, or None to leave it to chance."""


class OddsAnswer(NamedTuple):
    """The answer to a question about odds: a headline, more sentences, and the same as data."""

    text: str
    details: tuple[str, ...]
    data: Mapping[str, object]
    """For programs."""
    drawing: tuple[str, ...] = ()
    """Lines that must not be wrapped."""


class Chances(NamedTuple):
    """Each player's chance to win from here."""

    to_win: Mapping[str, float]
    is_exact: bool


class Odds(NamedTuple):
    """The functions that work out a game's odds."""

    before_play: Callable[[Given], OddsAnswer]
    """Answers `companion odds`, from the settings given there."""
    hint: Callable[[Any], OddsAnswer]
    """Advice on the position of a game that is not over."""
    chances: Callable[[Any], Chances] | None = None
    """Each player's chance to win. Raises `Refused` where that would take too long."""


class Measure(NamedTuple):
    """A number that the simulator records for each game, and averages."""

    key: str
    label: str
    is_share: bool = False
    """It is 0 or 1 in each game."""


class Trial(NamedTuple):
    """A game at its start, ready to be played many times, and what to measure each time."""

    state: Any
    seats: tuple[str, ...]
    measures: tuple[Measure, ...]
    measure: Callable[[Any, Sequence[Event]], Iterable[int]]
    """The value of each of `measures` for one game. They are whole numbers, so sums are exact."""
    is_over: Callable[[Any], bool] = lambda state: False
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


def percent(chance: float) -> str:
    """A chance as a percentage. Only a certain result is shown as 0.0% or 100.0%."""
    if 1e-12 < chance < 0.0005 or 0.9995 <= chance < 1 - 1e-12:
        return "under 0.1%" if chance < 0.5 else "over 99.9%"
    return f"{abs(chance):.1%}"


def seat_names(noun: str, count: int) -> tuple[str, ...]:
    return tuple(f"{noun} {number + 1}" for number in range(count))


def wins_by_seat(seats: Sequence[str]) -> tuple[Measure, ...]:
    return tuple(Measure(f"wins_{n}", f"{seat} wins", True) for n, seat in enumerate(seats, 1))
