"""Where one move is worked out: the race so far, and what has happened on the way."""

from typing import Any

from companion.engine.errors import Doubtful, Illegal
from companion.engine.events import Event
from companion.games.space_race.state import Race, Ship, Task


class Desk:
    def __init__(self, race: Race, *, insisted: bool = False) -> None:
        self.race = race
        self.events: list[Event] = []
        self._insisted = insisted

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def update(self, **fields: Any) -> None:
        self.race = self.race._replace(**fields)

    def change(self, name: str, **fields: Any) -> Ship:
        ships = (ship._replace(**fields) if ship.name == name else ship for ship in self.race.ships)
        self.update(ships=tuple(ships))
        return self.race.ship(name)

    def change_mine(self, name: str, **fields: Any) -> None:
        mines = (mine._replace(**fields) if mine.name == name else mine for mine in self.race.mines)
        self.update(mines=tuple(mines))

    def add(self, name: str, kind: str, amount: int = 1) -> None:
        self.change(name, **{kind: max(self.race.ship(name).amount(kind) + amount, 0)})

    def mark(self, name: str, *deeds: str) -> None:
        self.change(name, done=self.race.ship(name).done | set(deeds))

    def flying(self, name: str) -> Ship:
        ship = self.racing(name)
        if ship.wrecked:
            raise Illegal(f"{name} is destroyed, and comes back at the end of the round.")
        return ship

    def racing(self, name: str) -> Ship:
        ship = self.race.ship(name)
        if ship.out:
            raise Illegal(f"{name} is out of the race.")
        return ship

    def doubt(self, objection: str) -> None:
        """For a rule that a card can lift, or that depends on when something happened."""
        if not self._insisted:
            raise Doubtful(objection)

    def next_number(self) -> int:
        self.update(tasks_begun=self.race.tasks_begun + 1)
        return self.race.tasks_begun

    def queue(self, task: Task) -> None:
        self.update(tasks=(*self.race.tasks, task))

    def task_done(self) -> None:
        self.update(tasks=self.race.tasks[1:])
