"""Players' statistics over the whole log, for each kind of game and for all together."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import NamedTuple

from companion.app.records.careers import (
    BestHeat,
    Career,
    Rivalry,
    best_heats,
    careers,
    most_played_rivalries,
    player_key,
)
from companion.app.records.changes import read_record_changes
from companion.app.records.names import PlayerNames
from companion.app.records.ratings import Rating, ratings
from companion.app.records.results import counted_games
from companion.catalogue import OUR_GAMES, find_logged_game
from companion.engine.errors import Unreadable
from companion.engine.game import AnyGame
from companion.engine.text import quoted
from companion.store.errors import LogError
from companion.store.log import Log
from companion.store.rows import timestamp
from companion.store.summaries import Summary

_MOST_RIVALRIES = 10


class GameStatistics(NamedTuple):
    """How the players have done in one kind of game, or in all games together."""

    game: AnyGame | None
    """None for all games together."""
    careers: Sequence[Career]
    """Most wins first."""
    ratings: Mapping[str, Rating]
    """By the career's name. Somebody who never finished a game against a person has none."""
    rivalries: Sequence[Rivalry]
    """The ten most played, or all of them if one player was asked for."""
    best_heats: Sequence[BestHeat]


class PlayerStatistics(NamedTuple):
    """The statistics of each kind of game, and an error for whatever could not be read."""

    by_game: Sequence[GameStatistics]
    failures: Sequence[LogError]


def player_statistics(
    log: Log, game: AnyGame | None = None, player: str | None = None, since: date | None = None
) -> PlayerStatistics:
    """The statistics of one game or of every game, for one player or for everybody.

    If people have played several kinds of game, their totals come last. A damaged game is left
    out, and does not hide the others. Raises `Unreadable` if the player has not played.
    """
    with log.snapshot():
        games, failures = counted_games(log, game.key if game else None)
        player = player and PlayerNames(read_record_changes(log)).player(player, timestamp())
    with_people = [one for one in games if one.names and not (since and _day_of(one) < since)]
    keys = dict.fromkeys((*OUR_GAMES, *sorted(one.game for one in with_people)))
    by_key = {key: [one for one in with_people if one.game == key] for key in keys}
    found = [_add_up(find_logged_game(key), own) for key, own in by_key.items() if own]
    if len(found) > 1:
        found.append(_add_up(None, with_people))
    if player is not None:
        found = [own for statistics in found if (own := _only(player, statistics))]
        if not found:
            when = " since then" if since else ""
            raise Unreadable(f"Nobody called {quoted(player)} has played{when}.", "no_such_player")
    return PlayerStatistics(found, failures)


def _day_of(game: Summary) -> date:
    return datetime.fromisoformat(game.at).astimezone().date()


def _add_up(game: AnyGame | None, games: Sequence[Summary]) -> GameStatistics:
    players = careers(games)
    return GameStatistics(
        game,
        careers=list(players.values()),
        ratings={players[key].name: rating for key, rating in ratings(games).items()},
        rivalries=most_played_rivalries(players.values(), _MOST_RIVALRIES),
        best_heats=best_heats(games, game.racing) if game and game.racing else [],
    )


def _only(player: str, statistics: GameStatistics) -> GameStatistics | None:
    for career in statistics.careers:
        if player_key(career.name) == player_key(player):
            return statistics._replace(careers=[career], rivalries=career.rivalries)
    return None
