"""The pilots' names: how they are shown beside the ships' own, and accepted in their place."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.engine.aliases import Alias, fitting_aliases
from companion.engine.text import SHORT_WIDTH, short_line

_SHORTEST_WORD = 3


class PilotNames(NamedTuple):
    """The pilots of a race. A ship keeps its own name, such as Red 1, in moves and in JSON."""

    aliases: tuple[Alias, ...] = ()
    """One for each ship that has a named pilot."""

    def label(self, ship: str) -> str:
        """Such as "Soontir Fel (Red 1)". Anything without a pilot keeps its name."""
        return next((alias.label for alias in self.aliases if alias.option == ship), ship)

    def short_line(self, ship: str, rest: str) -> str:
        """A line for a small display. It names the pilot where there is room."""
        name = self.short_name(ship, SHORT_WIDTH - len(rest))
        return name + rest if name else short_line(ship, rest)

    def short_name(self, ship: str, room: int) -> str:
        """The pilot's name, or a word of it, that fits and is no other pilot's. It may be empty."""
        for alias in self.aliases:
            if alias.option == ship:
                # The last word first, since the first is often a rank.
                words = [word for word in alias.name.split()[::-1] if len(word) >= _SHORTEST_WORD]
                for name in (alias.name, *words):
                    if len(name) <= room and fitting_aliases(name, self.aliases) == [alias]:
                        return name
        return ""


def pilot_names(pilots: Iterable[tuple[str, str]]) -> PilotNames:
    """From each ship's name and its pilot's, which may be empty."""
    return PilotNames(
        tuple(
            Alias(ship, pilot, ship if ship == pilot else f"{pilot} ({ship})")
            for ship, pilot in pilots
            if pilot
        )
    )
