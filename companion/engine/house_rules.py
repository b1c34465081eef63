"""A game's settings in words, for choosing them without knowing their names."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from companion.engine.commands import NumberArg
from companion.engine.game import AnyGame


class HouseRule(NamedTuple):
    """How to ask for one setting. A plain number needs no more than its title."""

    setting: str
    title: str
    advice: str | Callable[[Any, int], str] = ""
    """The words, or a function of the settings so far and the number of players."""
    meanings: Mapping[str, str] = {}
    """For a choice: what each value means, by its spelling."""
    is_usual: bool = False
    """It is asked before every game. The others are shown to those who ask for house rules."""
    when: Callable[[Any, int], bool] = lambda settings, players: True
    """Whether it matters, given the settings so far and the number of players."""
    automatic: Callable[[Any, int], int] | None = None
    """For a number that may be left open: what it then comes to."""
    among: Callable[[Any], range] | None = None
    """For a set of numbers, such as the spaces with a puddle: those that it may hold."""
    numbers: tuple[NumberArg, ...] = ()
    """For a fixed row of numbers: the title and the limits of each."""
    covers: tuple[str, ...] = ()
    """The settings that a choice decides too, as a track decides its puddles."""
    own_value: str = ""
    """The choice that keeps the covered settings. With one, they can also come from a file."""

    @property
    def label(self) -> str:
        """Its title, for a value to follow."""
        return self.title if self.title.endswith("?") else f"{self.title}:"


def house_rules_of(game: AnyGame) -> tuple[HouseRule, ...]:
    """Settings that a game has no words for go by their titles, or else by their names."""
    worded = game.house_rules() if game.house_rules else ()
    known = {rule.setting for rule in worded}
    titled = (
        HouseRule(key, field.title or key.replace("_", " ").capitalize(), is_usual=True)
        for key, field in game.settings.model_fields.items()
        if key not in known and (field.title or not worded)
    )
    return (*worded, *titled)
