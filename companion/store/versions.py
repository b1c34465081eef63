"""Finding a game or a tournament of one log in another, where it may have been played further.

What went on differently in two logs is kept twice. The second copy has a UUID of version 5, and
has the same start as the first.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from companion.store import tournaments
from companion.store.errors import Damaged
from companion.store.log import Log
from companion.store.tournaments import HEAT_GAME

_VERSION_DIGIT = slice(14, 15)


class Version(NamedTuple):
    """A game or a tournament as one log has it, reduced to what is needed to compare it."""

    id: int
    uuid: str
    start: object = None
    """What was fixed when it began. None if it is damaged."""
    rows: tuple[int, ...] = ()
    """A hash of each row."""
    is_over: bool = False
    """For a game."""
    heats: tuple[str, ...] = ()
    """For a tournament: the UUID of each game that its rows name, in order."""

    def fits(self, other: "Version") -> bool:
        """Whether the two are the same, or one is the other played further."""
        shared = min(len(self.rows), len(other.rows))
        return self.start == other.start and self.rows[:shared] == other.rows[:shared]


class Versions:
    """The games, or the tournaments, of one log. Each is read when it is first wanted."""

    def __init__(
        self, known: Iterable[tuple[int, str, object]], read: Callable[[int, str], Version]
    ) -> None:
        """`known` has the id and the UUID of each, and a key that all its copies share."""
        self._read = read
        self._read_already: dict[str, Version] = {}
        self._ids: dict[str, int] = {}
        self._keys: dict[str, object] = {}
        self._by_key: Mapping[object, list[str]] = defaultdict(list)
        for number, uuid, key in known:
            self._ids[uuid], self._keys[uuid] = number, key
            self._by_key[key].append(uuid)

    def __contains__(self, uuid: str) -> bool:
        return uuid in self._ids

    def __getitem__(self, uuid: str) -> Version:
        if uuid not in self._read_already:
            try:
                self._read_already[uuid] = self._read(self._ids[uuid], uuid)
            except Damaged:
                self._read_already[uuid] = Version(self._ids[uuid], uuid)
        return self._read_already[uuid]

    def get(self, uuid: str) -> Version | None:
        return self[uuid] if uuid in self._ids else None

    def all(self) -> list[Version]:
        return [self[uuid] for uuid in self._ids]

    def copies_in(self, other: "Versions", uuid: str) -> list[Version]:
        """The other log's copies of one of these. Those with the very same rows come first."""
        own = self[uuid]
        copies = [other[uuid]] if uuid in other else []
        for similar in other._by_key[self._keys[uuid]]:
            is_a_copy = similar != uuid and (_is_second_copy(similar) or _is_second_copy(uuid))
            if is_a_copy and other[similar].start == own.start:
                copies.append(other[similar])
        return sorted(copies, key=lambda copy: copy.rows != own.rows)


def game_versions(log: Log) -> Versions:
    def read(game_id: int, uuid: str) -> Version:
        start, rows, is_over = log.game_row(game_id), [], False
        for row in log.entry_rows(game_id):
            rows.append(hash(row))
            is_over = row.result is not None
        names = [name for name, _ in start.seats]
        return Version(game_id, uuid, (start.header, names), tuple(rows), is_over)

    return Versions(log.query("SELECT id, uuid, started_at FROM games ORDER BY id"), read)


def tournament_versions(log: Log) -> Versions:
    """Rows are compared without the UUIDs of games, since a copy can have games of its own."""

    def read(number: int, uuid: str) -> Version:
        bodies = tournaments.decisions(log, number)
        rows = tuple(hash(HEAT_GAME.sub("", body)) for body in bodies)
        heats = tuple(game for body in bodies for game in HEAT_GAME.findall(body))
        return Version(number, uuid, rows[0] if rows else None, rows, heats=heats)

    return Versions(((number, uuid, None) for number, uuid in tournaments.tournaments(log)), read)


def _is_second_copy(uuid: str) -> bool:
    return str(uuid)[_VERSION_DIGIT] == "5"
