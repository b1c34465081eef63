"""Adding one log's games and tournaments to another. No sound row is changed.

A tournament goes on where it is only if the games of its heats fit too. Otherwise it is added as
a second copy. That gets its own copy of each game, except of one that ended alike in both logs.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import islice
from typing import Literal, NamedTuple
from uuid import UUID, uuid5

from companion.store import record_changes
from companion.store import tournaments as tournament_rows
from companion.store.log import Log
from companion.store.restoring import restore_game, restore_tournament
from companion.store.tournaments import HEAT_GAME
from companion.store.versions import Version, Versions, game_versions, tournament_versions

Outcome = Literal["added", "continued", "forked", "known", "restored"]
Counts = Counter[tuple[str, Outcome]]
"""By "game", "tournament" or "record change", and by what became of it."""


class _Place(NamedTuple):
    """Where an incoming game or tournament goes."""

    uuid: str
    outcome: Outcome
    existing: Version | None = None

    @property
    def rows_there(self) -> int:
        return len(self.existing.rows) if self.existing else 0


class _Places:
    """The places that are chosen for the incoming games, or for the incoming tournaments."""

    def __init__(self, incoming: Versions, own: Versions, restored: set[str]) -> None:
        self._restored = restored
        self.incoming = incoming
        self.own = own
        self.chosen = defaultdict[str, list[_Place]](list)
        """By the incoming UUID. A game that two tournaments share can get a place for each."""
        self._taken: set[str] = set()
        self._added: dict[str, tuple[int, ...]] = {}
        """For each place that gets more rows, all the rows that it will then have."""

    def exact_ones_first(self) -> list[Version]:
        """What is here unchanged chooses first, so that nothing else takes its place."""

        def is_new_or_changed(one: Version) -> bool:
            return all(copy.rows != one.rows for copy in self._copies(one.uuid))

        return sorted(self.incoming.all(), key=is_new_or_changed)

    def free_copies(self, uuid: str) -> list[Version]:
        """The copies here that fit it, and that nothing else has taken."""
        free = (copy for copy in self._copies(uuid) if copy.uuid not in self._taken)
        return [copy for copy in free if copy.fits(self.incoming[uuid])]

    def fits(self, uuid: str, place: str) -> bool:
        """Whether it fits what is there, and what is to be added there."""
        one = self.incoming[uuid]
        if place in self.own and not self.own[place].fits(one):
            return False
        return not self._has_more(one, place) or self._added.get(place, one.rows) == one.rows

    def take(self, uuid: str, place: str) -> None:
        if any(chosen.uuid == place for chosen in self.chosen[uuid]):
            return
        one, existing = self.incoming[uuid], self.own.get(place)
        outcome: Outcome = "restored" if place in self._restored else "known"
        if self._has_more(one, place) and place not in self._added:
            self._added[place] = one.rows
            outcome = "continued" if existing else "forked" if self._copies(uuid) else "added"
        self._taken.add(place)
        self.chosen[uuid].append(_Place(place, outcome, existing))

    def take_new(self, uuid: str) -> str:
        """Take its own UUID if that is free, and otherwise one that is made from it."""
        place = uuid
        while (
            place in self.own or place in self._taken or (place != uuid and place in self.incoming)
        ):
            place = str(uuid5(UUID(place), "another copy"))
        self.take(uuid, place)
        return place

    def _has_more(self, one: Version, place: str) -> bool:
        return place not in self.own or len(one.rows) > len(self.own[place].rows)

    def _copies(self, uuid: str) -> list[Version]:
        return self.incoming.copies_in(self.own, uuid)


def merge(source: Log, target: Log) -> Counts:
    """Call it inside a transaction of `target`. Everything in `source` has to be sound."""
    games = _places_after_restoring(source, target, game_versions, restore_game)
    tournaments = _places_after_restoring(source, target, tournament_versions, restore_tournament)
    heat_places = {
        one.uuid: _place_tournament(one, tournaments, games)
        for one in tournaments.exact_ones_first()
    }
    own_heats = (
        {game for one in tournaments.own.all() for game in one.heats} if heat_places else set()
    )
    for uuid, places in heat_places.items():
        for game in tournaments.incoming[uuid].heats:
            if game in games.incoming and game not in places:
                places[game] = _place_heat(game, games, own_heats)
    for one in games.exact_ones_first():
        if not games.chosen[one.uuid]:
            if copies := games.free_copies(one.uuid):
                games.take(one.uuid, copies[0].uuid)
            else:
                games.take_new(one.uuid)

    counts = Counts()
    for one in games.incoming.all():
        for place in games.chosen[one.uuid]:
            _write_game(source, one.id, target, place)
            counts["game", place.outcome] += 1
    for one in tournaments.incoming.all():
        (place,) = tournaments.chosen[one.uuid]
        _write_tournament(source, one.id, target, place, heat_places[one.uuid])
        counts["tournament", place.outcome] += 1
    for has_mended in record_changes.merge_rows(source, target):
        counts["record change", "restored" if has_mended else "added"] += 1
    return counts


def _places_after_restoring(
    source: Log,
    target: Log,
    versions: Callable[[Log], Versions],
    restore: Callable[[Log, int, Log, int], bool],
) -> _Places:
    incoming, own, restored = versions(source), versions(target), set()
    for one in incoming.all():
        there = own.get(one.uuid)
        if there and there.start is None and restore(source, one.id, target, there.id):
            restored.add(one.uuid)
    return _Places(incoming, versions(target) if restored else own, restored)


def _place_tournament(incoming: Version, tournaments: _Places, games: _Places) -> dict[str, str]:
    """Returns the place of each game that the tournament has here already."""
    for copy in tournaments.free_copies(incoming.uuid):
        pairs = dict(zip(incoming.heats, copy.heats, strict=False))
        present = {game: place for game, place in pairs.items() if game in games.incoming}
        if all(games.fits(game, place) for game, place in present.items()):
            tournaments.take(incoming.uuid, copy.uuid)
            for game, place in present.items():
                games.take(game, place)
            return pairs
    tournaments.take_new(incoming.uuid)
    return {}


def _place_heat(uuid: str, games: _Places, own_heats: set[str]) -> str:
    """Place a game that is new to its tournament here."""
    game = games.incoming[uuid]
    for place in games.chosen[uuid]:  # The incoming log has it in two tournaments.
        if place.rows_there <= len(game.rows):
            return place.uuid
    for copy in games.free_copies(uuid):
        if copy.uuid not in own_heats or (game.is_over and copy.rows == game.rows):
            games.take(uuid, copy.uuid)
            return copy.uuid
    return games.take_new(uuid)


def _write_game(source: Log, source_id: int, target: Log, place: _Place) -> None:
    if place.outcome in ("known", "restored"):
        return
    start = source.game_row(source_id)._replace(uuid=place.uuid)
    game_id = place.existing.id if place.existing else target.add_game_row(start)
    for number, row in islice(enumerate(source.entry_rows(source_id), 1), place.rows_there, None):
        target.add_entry_row(game_id, number, row)


def _write_tournament(
    source: Log, source_id: int, target: Log, place: _Place, heat_places: dict[str, str]
) -> None:
    own_id = (
        place.existing.id if place.existing else tournament_rows.add_tournament(target, place.uuid)
    )
    new = tournament_rows.decisions(source, source_id, place.rows_there)
    for number, body in enumerate(new, place.rows_there + 1):
        moved = HEAT_GAME.sub(lambda game: heat_places.get(game[0], game[0]), body)
        tournament_rows.add_decision(target, own_id, number, moved)
