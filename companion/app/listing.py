"""What has been played lately, for choosing a game to carry on with or to look at again."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.app.records.changes import read_record_changes
from companion.app.records.names import PlayerNames
from companion.app.tables.unfinished import Unfinished, unfinished_tournaments
from companion.store import summaries
from companion.store.errors import LogError
from companion.store.log import Log
from companion.store.summaries import Summary


class RecentGames(NamedTuple):
    """The newest games of one kind, and how many older ones there are."""

    games: Sequence[Summary]
    older: int


class Listing(NamedTuple):
    """Everything that can be opened, the newest first. Hidden and unbegun games are left out."""

    tournaments: Sequence[Unfinished]
    unfinished: RecentGames
    finished: RecentGames
    failures: Sequence[LogError]


def list_recent(log: Log, most: int, leaving_out: Sequence[int] = ()) -> Listing:
    """Up to `most` games of each kind. `leaving_out` has the ids of unfinished ones to skip."""
    failures: list[LogError] = []

    def recent(ids: list[int]) -> RecentGames:
        found = list(summaries.summaries(log, ids[:most]))
        failures.extend(one for one in found if isinstance(one, LogError))
        games = [names.applied_to(one) for one in found if isinstance(one, Summary)]
        return RecentGames(games, len(ids[most:]))

    with log.snapshot():
        changes = read_record_changes(log)
        names, hidden = PlayerNames(changes), set(summaries.game_ids(log, changes.hidden_games()))
        games = [one for one in summaries.newest_first(log) if one[0] not in hidden]
        unfinished = [id_ for id_, is_over in games if not is_over and id_ not in leaving_out]
        finished = [id_ for id_, is_over in games if is_over]
        tournaments = list(unfinished_tournaments(log))
        return Listing(tournaments, recent(unfinished), recent(finished), failures)
