"""The state of a race."""

from collections import Counter
from typing import Literal, NamedTuple

from companion.games.bmx.rules.speeds import Ground, ground_at
from companion.games.bmx.settings import BmxSettings

Tokens = tuple[int, ...]
FULL_BAG: Tokens = (1, 1, 2, 2, 3, 3, 4, 4, 5, 5)
TOKENS_DRAWN = 3
SLOTS = "abcdef"
"""A hidden token is chosen by its letter, so that onlookers learn nothing from the key."""
MOST_EXHAUSTION = 99
"""The most exhaustion tokens that the `tokens` command accepts."""


class Bike(NamedTuple):
    """One bike in a race, ridden by a person or a bot."""

    name: str
    is_bot: bool
    position: int = 0
    arrival: int = 0
    """Of two bikes in a space, the one with the lower number came first."""
    exhaustion: int = 0
    speed_tokens: Tokens = ()
    """What is left of the ten tokens that a person starts with."""
    hand: Tokens = ()
    """What the computer drew. It stays in the bag until the choices are revealed."""
    chosen: Tokens = ()
    told: Ground = Ground()
    """In a bots-only race, the ground that the players reported for its next move."""
    last_speed: int = 0
    exhaustion_taken: int = 0

    @property
    def bag(self) -> Tokens:
        return () if self.is_bot else (1,) * self.exhaustion + self.speed_tokens

    def holds(self, tokens: Tokens) -> bool:
        return Counter(tokens) <= Counter(self.bag)


class BmxState(NamedTuple):
    """A race at one moment."""

    settings: BmxSettings
    people: tuple[str, ...]
    bikes: tuple[Bike, ...]
    round: int = 1
    phase: Literal["choose", "move", "weather", "over"] = "choose"
    to_move: tuple[str, ...] = ()
    winner: str | None = None
    """In a bots-only race, the winner whom the players named."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(bike.name for bike in self.bikes)

    @property
    def ranking(self) -> list[Bike]:
        return sorted(self.bikes, key=lambda bike: (-bike.position, bike.arrival))

    @property
    def to_choose(self) -> list[Bike]:
        return [bike for bike in self.bikes if bike.bag and not bike.chosen]

    def bike(self, name: str) -> Bike:
        return next(bike for bike in self.bikes if bike.name == name)

    def bikes_at(self, position: int) -> list[Bike]:
        return [bike for bike in self.ranking if bike.position == position]

    def has_crossed(self, bike: Bike) -> bool:
        return bike.position > self.settings.distance

    def ground(self, bike: Bike) -> Ground:
        return bike.told if self.settings.bots_only else ground_at(self.settings, bike.position)

    def draws_and_keeps(self, bike: Bike) -> tuple[int, int]:
        """How many tokens a rider draws, and how many of them they play (B5, B6, B9)."""
        settings, left = self.settings, len(bike.bag)
        if self.ground(bike).downhill and settings.downhill_keep > 1:
            return min(settings.downhill_draw, left), min(settings.downhill_keep, left)
        return min(TOKENS_DRAWN, left), min(1, left)

    def with_bike(self, changed: Bike) -> "BmxState":
        bikes = tuple(changed if bike.name == changed.name else bike for bike in self.bikes)
        return self._replace(bikes=bikes)

    def with_arrival(self, name: str, position: int) -> "BmxState":
        """The bike comes to a space, behind any that are there."""
        arrival = max(bike.arrival for bike in self.bikes) + 1
        return self.with_bike(self.bike(name)._replace(position=position, arrival=arrival))
