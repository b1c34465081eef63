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

    def copy(self) -> "Desk":
        return Desk(self.race, insisted=self._insisted)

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
            raise Illegal(
                f"{name} is destroyed, and comes back at the end of the round.", "ship_destroyed"
            )
        return ship

    def racing(self, name: str) -> Ship:
        ship = self.race.ship(name)
        if ship.out:
            raise Illegal(f"{name} is out of the race.", "ship_out")
        return ship

    def doubt(self, objection: str) -> None:
        """For a rule that a card can lift, or that depends on when something happened."""
        if not self._insisted:
            raise Doubtful(objection)

    def gain(self, name: str, token: str, amount: int = 1) -> None:
        """A token from an obstacle or an action."""
        self.add(name, token, amount)
        if "manoeuvre" not in (ship := self.race.ship(name)).done:
            self.change(name, on_the_way=ship.on_the_way + (token,) * amount)

    def label(self, what: str) -> str:
        """Names a task by what it is about, so that it keeps its name if others are left out."""
        self.update(tasks_begun=(*self.race.tasks_begun, what))
        times = self.race.tasks_begun.count(what)
        return f"round {self.race.round}, {what}" + f" ({times})" * (times > 1)

    def queue(self, task: Task) -> None:
        self.update(tasks=(*self.race.tasks, task))

    def task_done(self) -> None:
        self.update(tasks=self.race.tasks[1:])
