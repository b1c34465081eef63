"""What has been played lately, for choosing a game to carry on with or to look at again."""

from collections.abc import Sequence
from typing import NamedTuple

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
    """Everything that can be opened, the newest first. A game with no move yet is left out."""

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
        return RecentGames([one for one in found if isinstance(one, Summary)], len(ids[most:]))

    with log.snapshot():
        games = summaries.newest_first(log)
        unfinished = [id_ for id_, is_over in games if not is_over and id_ not in leaving_out]
        finished = [id_ for id_, is_over in games if is_over]
        tournaments = list(unfinished_tournaments(log))
        return Listing(tournaments, recent(unfinished), recent(finished), failures)
