"""What a game can say about chances, and how it is simulated. Both are loaded only when wanted."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from companion.engine.events import Event
from companion.engine.moves import Move

Given = Mapping[str, object]
Policy = Callable[[Any], Move | None]
"""What the player on turn does, or None to leave it to chance."""


class Finding(NamedTuple):
    text: str
    details: tuple[str, ...]
    data: Mapping[str, object]
    """For programs."""
    drawing: tuple[str, ...] = ()
    """Lines that must not be wrapped."""


class Chances(NamedTuple):
    to_win: Mapping[str, float]
    is_exact: bool


class Odds(NamedTuple):
    before_play: Callable[[Given], Finding]
    """Answers `companion odds`, from the settings and the question's own keys."""
    hint: Callable[[Any], Finding]
    """For a game that is not over."""
    chances: Callable[[Any], Chances] | None = None
    """Raises `Refused` where that would take too long."""


class Measure(NamedTuple):
    key: str
    label: str
    is_share: bool = False
    """It is 0 or 1 in each game."""


class Trial(NamedTuple):
    """A game that is ready to be played many times."""

    state: Any
    seats: tuple[str, ...]
    measures: tuple[Measure, ...]
    measure: Callable[[Any, Sequence[Event]], Iterable[int]]
    """Whole numbers, so that their sums are the same in any order."""
    is_over: Callable[[Any], bool] = lambda state: False
    """For a trial that stops before the game does."""


class Simulation(NamedTuple):
    trial: Callable[[Given, int | None], Trial]
    """From the settings and the number of players, if that was given."""
    policies: Mapping[str, Policy]
    """The first is the default."""
    unit: str = "game"
    note: str = ""


def percent(chance: float) -> str:
    """Never rounded to a certainty that is none."""
    if 1e-12 < chance < 0.0005 or 0.9995 <= chance < 1 - 1e-12:
        return "under 0.1%" if chance < 0.5 else "over 99.9%"
    return f"{abs(chance):.1%}"


def seat_names(noun: str, count: int) -> tuple[str, ...]:
    return tuple(f"{noun} {number + 1}" for number in range(count))


def wins_by_seat(seats: Sequence[str]) -> tuple[Measure, ...]:
    return tuple(Measure(f"wins_{n}", f"{seat} wins", True) for n, seat in enumerate(seats, 1))
