"""Creating, listing and finding the tournaments in a log."""

from collections.abc import Iterator
from uuid import uuid4

from companion.app.tournaments.drafts import Draft
from companion.app.tournaments.heats import heat_of
from companion.app.tournaments.stored import StoredTournament
from companion.engine.errors import Unreadable
from companion.engine.text import fold, listed, quoted
from companion.store import tournaments as rows
from companion.store.errors import LogError
from companion.store.log import Log
from companion.store.rows import timestamp
from companion.tournament.changes import Decision


class Tournaments:
    """All the tournaments in a log."""

    def __init__(self, log: Log) -> None:
        self._log = log

    def create(self, draft: Draft) -> StoredTournament:
        uuid = str(uuid4())
        with self._log.transaction():
            tournament = StoredTournament(self._log, (rows.add_tournament(self._log, uuid), uuid))
            tournament.append(Decision(timestamp(), "", (draft.rules, *draft.changes)))
        return tournament

    def all(self) -> list[StoredTournament]:
        """The one that changed last comes first."""
        return [StoredTournament(self._log, one) for one in reversed(rows.tournaments(self._log))]

    def sound(self) -> Iterator[StoredTournament]:
        """The same, without the damaged ones. Each is read only when it is reached."""
        return (one for one in self.all() if not damage_in(one))

    def with_id(self, number: int) -> StoredTournament:
        for one in self.all():
            if one.id == number:
                return one
        raise Unreadable(f"There is no tournament {number}.", "no_such_tournament")

    def find(self, id_or_title: str | None = None) -> StoredTournament:
        """Without an id or a title, the one that changed last."""
        if not (tournaments := self.all()):
            raise LogError("There is no tournament yet.", "no_tournaments")
        if id_or_title is None:
            return tournaments[0]
        by_id = (one for one in tournaments if str(one.id) == id_or_title)
        by_title = (
            one
            for one in tournaments
            if not damage_in(one) and fold(one.state.rules.title) == fold(id_or_title)
        )
        if found := next(by_id, None) or next(by_title, None):
            return found
        absent = f"There is no tournament {quoted(id_or_title)}"
        if damaged := [one.id for one in tournaments if damage_in(one)]:
            absent += f", unless it is number {listed(damaged, 'or')}, which is damaged"
            raise LogError(f"{absent}.", "log_damaged")
        raise Unreadable(f"{absent}.", "no_such_tournament")

    def of_game(self, game_uuid: str) -> StoredTournament | None:
        """The tournament that has this game as a heat. It can be damaged.

        Of two copies that share the game, it is the one that waits for its result, or else the
        first in which it counts.
        """

        def fitness(tournament: StoredTournament) -> tuple[bool, bool, bool]:
            if damage_in(tournament):
                return False, False, False
            heat = heat_of(tournament.state, game_uuid)
            return True, heat is not None, heat is not None and heat.is_open

        found = (
            StoredTournament(self._log, one) for one in rows.tournaments_of(self._log, game_uuid)
        )
        return max(found, key=fitness, default=None)


def damage_in(tournament: StoredTournament) -> LogError | None:
    """Why it cannot be read, or None if it can."""
    try:
        _ = tournament.state
    except LogError as failure:
        if failure.code != "log_damaged":
            raise
        return failure
    return None
