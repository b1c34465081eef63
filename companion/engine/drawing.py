"""A game's own picture: data from its state, and the files that draw that data."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from companion.engine.events import Event
from companion.engine.moves import Command
from companion.engine.routes import Point


class Mark(NamedTuple):
    """A small symbol beside a name, such as a flame for a nitro."""

    symbol: str
    """The id of a symbol in the game's `art.svg`."""
    words: str
    """What it means, for a screen reader."""
    amount: int | None = None


class Standing(NamedTuple):
    """How one player or piece is doing."""

    name: str
    detail: str = ""
    marks: tuple[Mark, ...] = ()
    place: int = 0
    """From 1, and shared by those who are level. 0 if it is not known.

    Once the game is over, the pages use the outcome's places instead.
    """
    owner: str = ""
    """The player, where `name` is one of their pieces."""
    label: str = ""
    """What to show, if not `name`."""


class Picture(NamedTuple):
    """All that there is to draw of a game at one moment. It holds nothing that is secret."""

    standings: tuple[Standing, ...]
    """One for each player and bot, in the order of their seats."""
    data: object
    """What the game's `picture.html` draws."""
    pieces: tuple[Standing, ...] = ()
    """In a game where a player has several pieces to report on."""


class Placing(NamedTuple):
    """How a piece is put right by moving it in the picture. A position counts from the start."""

    positions: Callable[[Any], Mapping[str, int]]
    """Where each piece stands that can be moved now."""
    nearest: Callable[[Any, str, Point], int]
    """The position that a piece gets when it is moved to a point in the picture."""
    command: Callable[[Any, str, int], Command]
    """The command that puts a piece at a position."""


class Drawing(NamedTuple):
    """How a game is drawn."""

    package: str
    """It holds the template `picture.html`, its styles in `picture.css`, and `art.svg`.

    The art is a set of symbols. `piece` stands for a player, and `face-hit` for a die's side "hit".
    """
    picture: Callable[[Any, tuple[Event, ...]], Picture]
    """From the state, and the events of the move that led to it."""
    placing: Placing | None = None


def places_by(merits: Mapping[str, Any]) -> dict[str, int]:
    """Each name's place, from 1, where a higher merit is better."""
    return {
        name: 1 + sum(other > merit for other in merits.values()) for name, merit in merits.items()
    }
