"""Who takes part in a game, and which names will do."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.errors import Illegal
from companion.engine.text import quoted, storable, visible

LONGEST_NAME = 60


class Seats(NamedTuple):
    """How many players a game takes, what they are called, and which names are allowed."""

    noun: str = "player"
    least: int = 2
    most: int = 8
    default_names: tuple[str, ...] = ("Red", "Blue")
    advice: str = ""
    """What the order of the names means."""
    with_a_bot: str = ""
    """The advice that offers a bot in place of the last player needed, in a game that has bots."""

    @property
    def usual_names(self) -> tuple[str, ...]:
        """For a game that is started without any."""
        more = range(len(self.default_names) + 1, self.least + 1)
        return (*self.default_names, *(f"{self.noun.title()} {n}" for n in more))[: self.most]

    def rotated(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """The seating for a rematch: everybody one seat further on."""
        return names[1:] + names[:1]

    def check_name(self, typed: str, taken: Sequence[str]) -> str:
        """The name as it will be kept."""
        name = storable(typed).strip()
        if not visible(name):
            raise Illegal(
                f"A {self.noun} needs a name.",
                "empty_name",
                expected=f"a name, like {self.default_names[0]}",
            )
        if len(name) > LONGEST_NAME:
            raise Illegal(
                f"{quoted(name)} is too long: use {LONGEST_NAME} characters or fewer.",
                "name_too_long",
            )
        if visible(name) in map(visible, taken):
            raise Illegal(
                f"Two {self.noun}s are called {quoted(name)}: "
                f"give one another name, like {quoted(name + ' 2')}.",
                "name_taken",
            )
        return name

    def check(self, typed: Sequence[str], bots: int = 0) -> tuple[str, ...]:
        if not self.least - bots <= len(typed) <= self.most:
            raise Illegal(
                f"This game takes {self.least} to {self.most} {self.noun}s, not {len(typed)}: "
                f"name each one, like {' '.join(self.usual_names)}.",
                "wrong_number_of_players",
            )
        names: list[str] = []
        for name in typed:
            names.append(self.check_name(name, names))
        return tuple(names)
