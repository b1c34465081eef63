"""Whose record a name in a game belongs to, after renames, merges and cars."""

from collections.abc import Sequence

from companion.app.records.careers import player_key
from companion.app.records.changes import CarGiven, PlayerRenamed, PlayersMerged, RecordChanges
from companion.store.summaries import Summary


class PlayerNames:
    """Applies the changes to players in the order in which they were made."""

    def __init__(self, changes: RecordChanges) -> None:
        self._changes = [
            (one.at, one.change)
            for one in changes.standing
            if isinstance(one.change, PlayerRenamed | PlayersMerged | CarGiven)
        ]

    def player(self, name: str, at: str, *, follows_cars: bool = True) -> str:
        """Who played under this name in a game or a tournament that began at that time."""
        for index, (changed_at, change) in enumerate(self._changes):
            key = player_key(name)
            match change:
                case PlayerRenamed(old, new) if key == player_key(old) and at <= changed_at:
                    name = new
                # From here on it is the player's name as of the change, which later ones follow.
                case PlayersMerged(source, target) if key == player_key(source):
                    name, at = target, min(at, changed_at)
                case CarGiven(car, driver) if follows_cars and driver and key == player_key(car):
                    if self._is_driving(index, at):
                        name, at = driver, min(at, changed_at)
        return name

    def players(self, names: Sequence[str], at: str) -> dict[str, str]:
        """The player for each name in one game. A car whose driver plays too is somebody else's."""
        people = {name: self.player(name, at, follows_cars=False) for name in names}
        present = set(map(player_key, people.values()))
        drivers = {name: self.player(name, at) for name in names}
        return {
            name: people[name] if player_key(driver) in present else driver
            for name, driver in drivers.items()
        }

    def applied_to(self, game: Summary) -> Summary:
        """Somebody who is in it under two names is in it once, at the better place."""
        players = self.players(game.names, game.started_at) if self._changes else {}
        if all(name == player for name, player in players.items()):
            return game
        best_first = [name for place in game.places or () for name in place if name in players]
        kept = {player_key(players[name]): name for name in reversed([*best_first, *game.names])}
        new = {name: players[name] for name in kept.values()}
        places = [
            [new.get(name, name) for name in place if name in new or name not in players]
            for place in game.places or ()
        ]
        return game._replace(
            names=[new[name] for name in game.names if name in new],
            places=None if game.places is None else list(filter(None, places)),
            figures={player: game.figures.get(name, {}) for name, player in new.items()},
        )

    def second_names(self, now: str) -> dict[str, str]:
        """The player for each name that was merged into another."""
        merged = (change.source for _, change in self._changes if isinstance(change, PlayersMerged))
        return {name: self.player(name, now) for name in merged}

    def cars(self, now: str) -> dict[str, str]:
        """The driver of each car that has one."""
        newest = {player_key(c.car): c for _, c in self._changes if isinstance(c, CarGiven)}
        return {one.car: self.player(one.car, now) for one in newest.values() if one.driver}

    def drivers(self) -> list[str]:
        """Everybody who has had a car, under today's name."""
        given = ((at, one) for at, one in self._changes if isinstance(one, CarGiven))
        return [self.player(one.driver, at) for at, one in given if one.driver]

    def _is_driving(self, index: int, at: str) -> bool:
        """Whether the car of this change had that driver at that time."""
        given_at, given = self._changes[index]
        assert isinstance(given, CarGiven)
        is_passed_on = any(
            isinstance(later, CarGiven) and player_key(later.car) == player_key(given.car)
            for changed_at, later in self._changes[index + 1 :]
            if changed_at <= at
        )
        return (given.with_earlier_games or given_at <= at) and not is_passed_on
