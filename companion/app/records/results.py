"""The results that count in statistics: games, and heats as their tournaments now have them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from companion.app.games import replayed_if_possible
from companion.app.records.changes import read_record_changes
from companion.app.records.names import PlayerNames
from companion.app.tournaments.stored import StoredTournament
from companion.store import tournaments
from companion.store.errors import LogError
from companion.store.log import Log
from companion.store.summaries import Summary, game_ids, summaries
from companion.tournament.state import Run, Tournament


class CountedGames(NamedTuple):
    """The games that count, oldest first, and an error for each that could not be read."""

    games: list[Summary]
    failures: list[LogError]


def counted_games(log: Log, game_key: str | None = None) -> CountedGames:
    """Every game that has a move, and every heat that counts, of one kind of game or of all.

    Hidden games are left out, and the players have the names that the records now give them.
    """
    found, changes = list(summaries(log, game_ids(log))), read_record_changes(log)
    failures = [*(one for one in found if isinstance(one, LogError)), *changes.damaged]
    logged = {one.uuid: one for one in found if isinstance(one, Summary)}

    heats, in_tournaments = dict[tuple[str, Run], Summary](), set[str]()
    for identity in tournaments.tournaments(log):
        try:
            stored = StoredTournament(log, identity)
            tournament, started_at = stored.state, stored.decisions[0].at
        except LogError as failure:
            failures.append(failure)
            continue
        # The two copies of a merged tournament have the same runs up to where they parted.
        for run, heat in _counted_heats(tournament, logged):
            heats[started_at, run] = heat._replace(started_at=started_at)
        in_tournaments.update(run.game for runs in tournament.runs.values() for run in runs)
    single_games = [game for uuid, game in logged.items() if uuid not in in_tournaments]

    games, hidden, names = [], changes.hidden_games(), PlayerNames(changes)
    for game in (*heats.values(), *single_games):
        if game_key in (None, game.game) and game.uuid not in hidden:
            try:
                whole = _with_figures_so_far(log, game) if game.places is None else game
                games.append(names.applied_to(whole))
            except LogError as failure:
                failures.append(failure)
    return CountedGames(sorted(games, key=lambda game: game.at), failures)


def _counted_heats(
    tournament: Tournament, logged: Mapping[str, Summary]
) -> Iterator[tuple[Run, Summary]]:
    """Names and places come from the tournament, which knows of renames and corrected results."""
    for lineup in tournament.lineups.values():
        if (run := lineup.run) is None:
            continue
        game = logged.get(run.game)
        if game and len(game.names) != len(run.lanes):  # Its players were lost in an older format.
            game = None
        names = [tournament.name(racer) for racer in run.lanes]
        places = [[tournament.name(racer) for racer in place] for place in run.places]
        if game and places:
            renamed = zip(game.names, names, strict=True)
            figures = {new: game.figures.get(old, {}) for old, new in renamed}
            yield run, game._replace(names=names, places=places, figures=figures)
        elif game:  # It is under way.
            yield run, game
        elif places:  # It was recorded by hand.
            yield run, Summary(0, "", tournament.rules.game, run.at, names, places, {})


def _with_figures_so_far(log: Log, unfinished: Summary) -> Summary:
    if (match := replayed_if_possible(log, unfinished.id)) is None:
        return unfinished
    # A new name counts for the records only once the game is over.
    figures = match.game.figures(match.head.state)
    names = zip(match.original_names, match.everybody, strict=True)
    return unfinished._replace(figures={first: figures.get(now, {}) for first, now in names})
