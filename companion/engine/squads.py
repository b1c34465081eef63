"""For a game in which each player brings their own pieces."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class Squads(NamedTuple):
    setting: str
    """It maps each player's name to a squad, as typed."""
    question: str
    advice: str
    usual: Callable[[Any, Any, str, int], str]
    """What to offer, given the settings so far, the last game's, a name and how many play."""
    from_file: Callable[[str], str]
    """A squad file's text, as it would be typed. Raises `BadSquad`."""
    completions: Callable[[], Sequence[str]]
