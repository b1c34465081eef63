"""What a table with no game can go on to."""

import secrets

from companion.app.games import check_rows, default_setup, read_game, setup_of
from companion.app.tables.actions import JoinTournament, ResumeGame
from companion.app.tables.views import Lobby, Unfinished
from companion.games import REGISTRY, find_game
from companion.store import tournaments
from companion.store.errors import Damaged, LogError
from companion.store.log import Log
from companion.store.rows import SavedGame


def last_game(log: Log) -> SavedGame | None:
    """The game that was played last, unless it is damaged."""
    try:
        return _check_last_game(log)
    except Damaged:
        return None


def last_single_game(log: Log) -> SavedGame | None:
    """The same, unless it is a heat. A heat belongs to its tournament."""
    last = last_game(log)
    return None if last and tournaments.tournaments_of(log, last.record.uuid) else last


def damage_in_newest(log: Log) -> list[LogError]:
    """Why the last game, or the last tournament, is not offered."""
    found: list[LogError] = []
    try:
        _check_last_game(log)
    except Damaged as damage:
        found.append(damage)
    if tournaments.tournaments(log):
        from companion.app.tournaments.finding import Tournaments, damage_in  # As below.

        found += filter(None, [damage_in(Tournaments(log).find())])
    return found


def unfinished_tournament(log: Log) -> Unfinished | None:
    """The sound tournament that changed last, if it has heats left."""
    if not tournaments.tournaments(log):
        return None
    # Only a log that has a tournament loads the tournament code.
    from companion.app.tournaments.finding import Tournaments, damage_in
    from companion.tournament.wording import summary

    latest = next((one for one in Tournaments(log).all() if not damage_in(one)), None)
    if latest is None or not latest.state.heats_left:
        return None
    return Unfinished(JoinTournament(latest.id), summary(latest.state), latest.changed_at)


def find_unfinished(log: Log) -> tuple[Unfinished, ...]:
    """The last game and the last tournament, if they are unfinished. The newest comes first."""
    found = list(filter(None, [unfinished_tournament(log)]))
    last = last_single_game(log)
    if last and not last.result and (setup := setup_of(last)):
        game_id = last.record.id
        found.append(Unfinished(ResumeGame(game_id), setup.describe(), log.last_played_at(game_id)))
    return tuple(sorted(found, key=lambda offer: offer.changed_at, reverse=True))


def new_lobby(log: Log) -> Lobby:
    """The game that was played last is offered with its players and settings."""
    last = setup_of(last_game(log))
    games = map(find_game, REGISTRY)
    setups = (last if last and last.game is game else default_setup(game) for game in games)
    return Lobby(secrets.token_hex(4), find_unfinished(log), tuple(setups))


def _check_last_game(log: Log) -> SavedGame | None:
    if last := log.latest():
        check_rows(log, last.record.id)
        if last.record.is_upgraded and not last.result:  # Only a replay checks its settings.
            read_game(log, last.record.id)
    return last
