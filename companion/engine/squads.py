"""For a game in which each player brings their own pieces."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple


class Gap(NamedTuple):
    """Something that a squad file leaves open about one piece, such as a new pilot's figures."""

    problem: str
    """A sentence that says what is not known."""
    question: str
    advice: str
    default: str
    """The likeliest answer, or "" if there is none."""
    fill: Callable[[str], str]
    """The piece as it would be typed, given an answer. Raises `Refused` for a bad one."""
    assumption: str = ""
    """What the default means, and how to change it in play. Without it, somebody has to answer."""


class Piece(NamedTuple):
    """One member of a squad."""

    name: str
    label: str
    """Its name, with what kind of piece it is."""
    typed: str
    """As it would be typed. With a gap, this is a guess, or has blanks to fill in."""
    gap: Gap | None = None


class Squads(NamedTuple):
    """How to ask each player for their own pieces, and how to read them from a file."""

    setting: str
    """The setting that maps each player's name to their typed pieces, with commas between."""
    noun: str
    """What a piece is called, such as "ship"."""
    question: str
    advice: str
    choice_question: str
    """Asks which pieces of a squad a player uses."""
    size_setting: str
    """The setting that says how many pieces each player uses. Its value may be None."""
    most: int
    """The most pieces that a player can use."""
    usual: Callable[[Any, Any, str, int], str]
    """The squad to suggest, from the settings so far, the last game's settings, the player's name
    and the number of players.
    """
    from_file: Callable[[str], tuple[Piece, ...]]
    """The pieces in a squad file's text. Raises `BadSquad`."""
    from_settings: Callable[[Any, str], tuple[Piece, ...]]
    """The pieces that the settings give a player."""
    completions: Callable[[], Sequence[str]]
    choices: Callable[[], Mapping[str, Mapping[str, str]]]
    """For people who do not type: groups of pieces, each with its label and how it is typed."""
