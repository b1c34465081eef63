"""Listing games, leaving some out of the records, and adding those played without the companion."""

from collections.abc import Sequence
from datetime import date, datetime, time
from typing import NamedTuple

from companion.app.dates import date_in_words
from companion.app.records.changes import GameAdded, GameHidden, read_record_changes, save_change
from companion.app.records.names import PlayerNames
from companion.engine.board import Board, Outcome
from companion.engine.errors import Illegal
from companion.engine.game import AnyGame
from companion.engine.text import listed, winning
from companion.store.errors import LogError
from companion.store.log import Log
from companion.store.rows import Result, SavedGame, timestamp
from companion.store.tournaments import tournaments_of


class ListedGame(NamedTuple):
    """A game, with its players as the records name them."""

    saved: SavedGame
    players: Sequence[str]
    winners: Sequence[str]
    is_hidden: bool


class GameList(NamedTuple):
    """The games in a log, oldest first, and the errors of those that cannot be read."""

    games: list[ListedGame]
    failures: list[LogError]


def list_games(log: Log, *, with_hidden: bool = False) -> GameList:
    changes = read_record_changes(log)
    names, hidden, found = PlayerNames(changes), changes.hidden_games(), GameList([], [])
    for saved in log.saved_games():
        if isinstance(saved, LogError):
            found.failures.append(saved)
        elif with_hidden or saved.record.uuid not in hidden:
            record = saved.record
            players = names.players(saved.names, timestamp(record.started_at))
            won = saved.result.outcome.winners if saved.result else ()
            winners = [players.get(name, name) for name in won]
            found.games.append(
                ListedGame(saved, [*players.values()], winners, record.uuid in hidden)
            )
    found.failures.extend(changes.damaged)
    return found


def hide_game(log: Log, game_id: int, *, is_hidden: bool = True) -> str:
    with log.transaction():
        uuid = log.saved_game(game_id).record.uuid
        if (uuid in read_record_changes(log).hidden_games()) == is_hidden:
            return f"Game {game_id} is {'hidden already' if is_hidden else 'not hidden'}."
        label = f"hiding game {game_id}" if is_hidden else f"counting game {game_id} again"
        save_change(log, label, GameHidden(uuid, is_hidden))
    if not is_hidden:
        return f"Game {game_id} counts in the records again."
    in_tournament = " Its tournament keeps the result." if tournaments_of(log, uuid) else ""
    return f"Game {game_id} is hidden, and is left out of the records.{in_tournament}"


def add_game(
    log: Log, game: AnyGame, typed: Sequence[Sequence[str]], day: date | None
) -> tuple[int, str]:
    """`typed` has the names by place. Returns the new game's id, and says what was added."""
    names = game.seats.check([name for place in typed for name in place])
    if day and not date(1970, 1, 2) <= day <= date.today():
        raise Illegal(f"A game cannot have been played on {date_in_words(day)}.", "bad_date")
    # Noon keeps the day the same in nearby time zones.
    day = day or date.today()
    at = timestamp(None if day == date.today() else datetime.combine(day, time(12)))
    kept = iter(names)
    places = tuple(tuple(next(kept) for _ in place) for place in typed if place)
    outcome = Outcome(places, "added", f"{winning(places[0])}.", {})
    board = Board((), "played without the companion", "finished")
    with log.transaction():
        game_id = log.add_result(game.key, game.rules_version, names, at, Result(outcome, board))
        save_change(log, f"adding game {game_id}", GameAdded(log.game_row(game_id).uuid))
    order = ", then ".join(map(listed, places))
    return game_id, f"Added game {game_id}, {game.title} on {date_in_words(day)}: {order}."
