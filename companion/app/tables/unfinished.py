"""The games and tournaments that can be carried on."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from companion.app.games import check_rows, read_game, setup_of
from companion.app.tables.actions import JoinTournament, ResumeGame
from companion.store import record_changes, tournaments
from companion.store.errors import Damaged, LogError
from companion.store.log import Log
from companion.store.rows import SavedGame


class Unfinished(NamedTuple):
    """A game or a tournament that can be carried on, and the action that does so."""

    action: ResumeGame | JoinTournament
    description: str
    changed_at: datetime


def last_game(log: Log) -> SavedGame | None:
    """The game that was played last, unless it is damaged."""
    try:
        return _check_last_game(log)
    except Damaged:
        return None


def last_single_game(log: Log) -> SavedGame | None:
    """The same, unless it is hidden or is a heat. A heat belongs to its tournament."""
    last = last_game(log)
    if last and record_changes.has_rows(log, last.record.uuid):
        from companion.app.records.changes import (
            read_record_changes,  # Few games are mentioned there.
        )

        if last.record.uuid in read_record_changes(log).hidden_games():
            return None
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
    return next(_sound_tournaments(log), None)


def unfinished_tournaments(log: Log) -> Iterator[Unfinished]:
    """Every sound tournament that has heats left. The one that changed last comes first."""
    return filter(None, _sound_tournaments(log))


def find_unfinished(log: Log) -> tuple[Unfinished, ...]:
    """The last game and the last tournament, if they are unfinished. The newest comes first."""
    found = list(filter(None, [unfinished_tournament(log)]))
    last = last_single_game(log)
    if last and not last.result and (setup := setup_of(last)):
        game_id = last.record.id
        found.append(Unfinished(ResumeGame(game_id), setup.describe(), log.last_played_at(game_id)))
    return tuple(sorted(found, key=lambda offer: offer.changed_at, reverse=True))


def _sound_tournaments(log: Log) -> Iterator[Unfinished | None]:
    """With None in place of each that is over."""
    if not tournaments.tournaments(log):
        return
    # Only a log that has a tournament loads the tournament code.
    from companion.app.tournaments.finding import Tournaments, damage_in
    from companion.tournament.wording import summary

    for one in Tournaments(log).all():
        if not damage_in(one):
            offer = Unfinished(JoinTournament(one.id), summary(one.state), one.changed_at)
            yield offer if one.state.heats_left else None


def _check_last_game(log: Log) -> SavedGame | None:
    if last := log.latest():
        check_rows(log, last.record.id)
        if last.record.is_upgraded and not last.result:  # Only a replay checks its settings.
            read_game(log, last.record.id)
    return last
