"""How the same players' games stand: over one day, or in a series of fixed length."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta

from companion.engine.text import fold
from companion.referee.match import Match
from companion.referee.views import Series
from companion.store import record_changes, summaries
from companion.store.log import Log
from companion.store.summaries import Summary
from companion.store.tournaments import tournaments_of

_MOST_IN_A_DAY = 200
_SAME_EVENING = timedelta(hours=3)
"""A game that began this shortly before another counts with it, even across midnight."""


def begin_series(match: Match, best_of: int) -> None:
    _join(match, match.uuid, best_of)


def continue_series(before: Match, rematch: Match) -> None:
    """The rematch joins the series of the game before it, if that has one."""
    if found := _series_games(before):
        games, best_of = found
        _join(rematch, games[0], best_of)


def series_at_finish(match: Match) -> Series | None:
    """None if the game is not over, or is the only one of these players today."""
    if match.prompts:
        return None
    log, (uuids, best_of) = match.log, _series_games(match) or ([], 0)
    if best_of:
        games = list(_sound(log, summaries.game_ids(log, uuids)))
    else:
        games = _of_the_day(match)
        games = _without_hidden(log, games) if games[1:] else games
    finished = sorted((game for game in games if game.places), key=lambda game: game.id)
    if not best_of and len(finished) < 2:
        return None
    won = Counter[str]()
    for game in finished:
        # Whoever got a new name in this game keeps their earlier wins.
        new_names = {fold(old): fold(new) for old, new in game.new_names.items()}
        won = Counter(new_names.get(name, name) for name in won.elements())
        won.update(map(fold, game.places[0] if game.places else ()))
    wins = {n: won[fold(n)] for n in match.everybody if n in match.names or won[fold(n)]}
    return Series(wins, len(finished), best_of)


def _join(match: Match, series: str, best_of: int) -> None:
    from companion.app.records.changes import SeriesGame, save_change  # Most games are in none.

    save_change(match.log, "", SeriesGame(match.uuid, series, best_of))


def _series_games(match: Match) -> tuple[list[str], int] | None:
    """The UUIDs of the games of its series, from the first on, and the series' length."""
    if not record_changes.has_rows(match.log, match.uuid):
        return None
    from companion.app.records.changes import SeriesGame, read_record_changes  # As above.

    games = list(read_record_changes(match.log).of_kind(SeriesGame))
    for own in (one for one in games if one.game == match.uuid):
        return [one.game for one in games if one.series == own.series], own.best_of
    return None


def _of_the_day(match: Match) -> list[Summary]:
    """This game and the earlier ones of its day with the same people, apart from heats."""
    log, people, found = match.log, set(map(fold, match.names)), list[Summary]()
    started = log.saved_game(match.id).record.started_at.astimezone()
    since = min(started.replace(hour=0, minute=0, second=0), started - _SAME_EVENING)
    for game in _sound(log, summaries.games_up_to(log, match.id, since, _MOST_IN_A_DAY)):
        if people and set(map(fold, game.names)) == people:
            found.append(game)
            old_names = {fold(new): fold(old) for old, new in game.new_names.items()}
            people = {old_names.get(name, name) for name in people}
    return [game for game in found if not tournaments_of(log, game.uuid)] if found[1:] else found


def _without_hidden(log: Log, games: list[Summary]) -> list[Summary]:
    if not record_changes.has_rows(log):
        return games
    from companion.app.records.changes import read_record_changes  # As above.

    hidden = read_record_changes(log).hidden_games()
    return [game for game in games if game.uuid not in hidden]


def _sound(log: Log, ids: Sequence[int]) -> Iterator[Summary]:
    return (one for one in summaries.summaries(log, ids) if isinstance(one, Summary))
