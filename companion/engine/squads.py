"""For a game in which each player brings their own pieces."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class Squads(NamedTuple):
    """How to ask each player for their own pieces, and how to read them from a file."""

    setting: str
    """The name of the setting that maps each player's name to a squad, as typed."""
    question: str
    advice: str
    usual: Callable[[Any, Any, str, int], str]
    """The squad to suggest, from the settings so far, the last game's settings, the player's name
    and the number of players.
    """
    from_file: Callable[[str], str]
    """A squad file's text, as it would be typed. Raises `BadSquad`."""
    completions: Callable[[], Sequence[str]]
