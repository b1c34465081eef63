"""The working copy of the state on which the rules apply one move."""

from dataclasses import replace
from typing import Any

from companion.api import Event, Illegal
from companion.engine.errors import Doubtful
from companion.games.space_race.events import OfShip
from companion.games.space_race.state import Ship, SpaceRaceState, Task


class RaceUpdate:
    """A move being applied: the race as changed so far, and the events so far."""

    def __init__(self, race: SpaceRaceState, *, insisted: bool = False) -> None:
        self.race = race
        self.events: list[Event] = []
        self._insisted = insisted

    def copy(self) -> "RaceUpdate":
        """A separate update from the same state, for trying something out."""
        return RaceUpdate(self.race, insisted=self._insisted)

    def add_event(self, event: Event) -> None:
        if self.race.pilots.aliases and isinstance(event, OfShip):
            event = replace(event, pilots=self.race.pilots)
        self.events.append(event)

    def change_race(self, **fields: Any) -> None:
        self.race = self.race._replace(**fields)

    def change_ship(self, name: str, **fields: Any) -> Ship:
        ships = (ship._replace(**fields) if ship.name == name else ship for ship in self.race.ships)
        self.change_race(ships=tuple(ships))
        return self.race.ship(name)

    def change_mine(self, name: str, **fields: Any) -> None:
        mines = (mine._replace(**fields) if mine.name == name else mine for mine in self.race.mines)
        self.change_race(mines=tuple(mines))

    def add_to(self, name: str, kind: str, amount: int = 1) -> None:
        """Change one of a ship's counts, such as its stress, but never to below 0."""
        self.change_ship(name, **{kind: max(self.race.ship(name).amount(kind) + amount, 0)})

    def mark_done(self, name: str, *deeds: str) -> None:
        """Record things that a ship has done or met in this round."""
        self.change_ship(name, done=self.race.ship(name).done | set(deeds))

    def require_flying(self, name: str) -> Ship:
        """The ship. Raises `Illegal` if it is destroyed or out of the race."""
        ship = self.require_in_race(name)
        if ship.wrecked:
            raise Illegal(
                f"{name} is destroyed, and comes back at the end of the round.", "ship_destroyed"
            )
        return ship

    def require_in_race(self, name: str) -> Ship:
        """The ship. Raises `Illegal` if it is out of the race."""
        ship = self.race.ship(name)
        if ship.out:
            raise Illegal(f"{name} is out of the race.", "ship_out")
        return ship

    def doubt(self, objection: str) -> None:
        """Raise `Doubtful`, unless the players have insisted on the move.

        It is for a rule that a card can lift, or that depends on when something happened.
        """
        if not self._insisted:
            raise Doubtful(objection)

    def gain_token(self, name: str, token: str, amount: int = 1) -> None:
        """Give a ship tokens from an obstacle or an action."""
        self.add_to(name, token, amount)
        if "manoeuvre" not in (ship := self.race.ship(name)).done:
            self.change_ship(
                name, tokens_after_manoeuvre=ship.tokens_after_manoeuvre + (token,) * amount
            )

    def new_task_label(self, what: str) -> str:
        """A label for a new task, used in its prompts' topics.

        It says what the task is about, so it stays the same if a correction removes other tasks.
        """
        self.change_race(tasks_begun=(*self.race.tasks_begun, what))
        times = self.race.tasks_begun.count(what)
        return f"round {self.race.round}, {what}" + (f" ({times})" if times > 1 else "")

    def add_task(self, task: Task) -> None:
        self.change_race(tasks=(*self.race.tasks, task))

    def task_done(self) -> None:
        self.change_race(tasks=self.race.tasks[1:])
