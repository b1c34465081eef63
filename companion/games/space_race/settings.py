"""The settings of a race."""

from typing import Literal

from pydantic import Field, field_validator

from companion.api import BadSetting, Settings
from companion.engine.text import fold
from companion.games.space_race.ships.card import Card, x_wing
from companion.games.space_race.ships.fleets import read_fleet

LARGEST_FLEET = 8


class SpaceRaceSettings(Settings):
    """The level of detail, the course, the fleets, and how the unclear rules are read."""

    detail: Literal["race", "full"] = "race"
    edition: Literal["2.0", "2.5"] = "2.0"
    gates: int = Field(default=4, ge=1, le=20)
    laps: int = Field(default=1, ge=1, le=20)
    start_is_finish: bool = False
    mines: int = Field(default=0, ge=0, le=5)
    fleets: dict[str, tuple[Card, ...]] = Field(default_factory=dict)
    ships_per_player: int | None = Field(default=None, ge=1, le=LARGEST_FLEET)
    ships_to_finish: int | None = Field(default=None, ge=1, le=LARGEST_FLEET)
    respawn_hull: Literal["one", "full"] = "one"
    respawn_tokens: Literal["clear", "keep"] = "clear"
    wrecks_count: bool = False
    fleeing: Literal["respawn", "eliminated"] = "respawn"
    protect_start: bool = False
    special_when_stressed: bool = False
    special_refund: Literal["either", "matching"] = "either"
    lap_recharge: bool = True

    @property
    def crossings(self) -> int:
        """How many gates a ship has to pass in all (X5)."""
        return self.gates * self.laps + (1 if self.start_is_finish else 0)

    def gate_after(self, passed: int) -> int:
        return passed % self.gates + 1

    def laps_done(self, passed: int) -> int:
        # Where gate 1 is also the finish, the first pass through it only starts the race.
        counting = passed - 1 if self.start_is_finish else passed
        return max(counting, 0) // self.gates

    def lap_at(self, passed: int) -> int:
        return min(self.laps_done(passed) + 1, self.laps)

    def own_fleet(self, player: str) -> tuple[Card, ...]:
        return next(
            (fleet for name, fleet in self.fleets.items() if fold(name) == fold(player)), ()
        )

    def fleet_size(self, players: int) -> int:
        """How many ships a player flies who brings no fleet of their own (X4)."""
        return self.ships_per_player or (2 if players <= 3 else 1)

    def must_finish(self, smallest_fleet: int) -> int:
        """How many of a player's ships have to finish, given the smallest fleet's size."""
        return self.ships_to_finish or (2 if smallest_fleet >= 3 else 1)

    def fleet_of(self, player: str, players: int) -> tuple[Card, ...]:
        return self.own_fleet(player) or (x_wing(),) * self.fleet_size(players)

    @field_validator("fleets", mode="before")
    @classmethod
    def _read_fleets(cls, given: object) -> object:
        if not isinstance(given, dict):
            raise ValueError(
                'give each player a squad, or in a file write [fleets] and then Red = "X-wing"'
            )
        # Only typed squads are checked, so that a stored game opens as it was.
        typed = [fold(name) for name, fleet in given.items() if _is_typed(fleet)]
        if twice := next((name for name in given if typed.count(fold(name)) > 1), None):
            raise BadSetting("fleets", f"has two squads for {twice}", "keep one")
        return {name: _read_fleet(name, fleet) for name, fleet in given.items()}


def _is_typed(fleet: object) -> bool:
    ships = fleet if isinstance(fleet, list) else [fleet]
    return all(isinstance(ship, str) for ship in ships)


def _read_fleet(name: str, given: object) -> object:
    """Turn typed text into cards. These are stored, so a new catalogue changes no saved game."""
    if isinstance(given, list) and _is_typed(given):
        given = ", ".join(given)
    if isinstance(given, int | float):
        advice = "give ships in quotes, or put other settings above [fleets]"
        raise BadSetting("fleets", f"has no ships for {name}", advice)
    if not isinstance(given, str):
        return given
    try:
        return read_fleet(given)
    except ValueError as error:
        raise BadSetting("fleets", f"cannot be read for {name}", str(error)) from None
