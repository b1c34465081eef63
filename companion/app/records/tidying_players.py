"""Listing, renaming and merging players, and giving them cars."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.app.colours import choose_colours, own_colours
from companion.app.records.careers import careers, player_key
from companion.app.records.changes import (
    CarGiven,
    PlayerRenamed,
    PlayersMerged,
    read_record_changes,
    save_change,
)
from companion.app.records.known_names import known_players, likely_slips
from companion.app.records.names import PlayerNames
from companion.app.records.results import counted_games
from companion.engine.agreement import Consequence, check_agreed
from companion.engine.errors import Illegal, Refused, Unreadable
from companion.engine.seats import Seats
from companion.engine.text import counted, listed, quoted
from companion.store.log import Log
from companion.store.rows import timestamp
from companion.store.summaries import Summary

_PLAYERS = Seats("player", 0, 1, ("Mia",), "")
_CARS = Seats("car", 0, 1, ("Mustang",), "")
_GAMES_NAMED = 5


class Player(NamedTuple):
    """Somebody who has a record."""

    name: str
    games: int
    wins: int
    last_played: str
    other_names: Sequence[str]
    cars: Sequence[str]


def list_players(log: Log) -> list[Player]:
    """In the order of the alphabet."""
    games, names, now = _games(log), PlayerNames(read_record_changes(log)), timestamp()
    last = {player_key(name): game.at for game in games for name in game.names}

    def own(key: str, owners: dict[str, str]) -> list[str]:
        return [name for name, owner in owners.items() if player_key(owner) == key]

    second_names, cars = names.second_names(now), names.cars(now)
    return [
        Player(
            one.name, len(one.games), one.wins, last[key], own(key, second_names), own(key, cars)
        )
        for key, one in sorted(careers(games).items())
    ]


def rename_player(log: Log, old: str, new: str) -> str:
    with log.transaction():
        old, new = _find_player(log, old), _PLAYERS.check_name(new, ())
        names, now = PlayerNames(read_record_changes(log)), timestamp()
        taken = (*known_players(log), *names.second_names(now), *names.cars(now))
        if player_key(new) != player_key(old) and player_key(new) in map(player_key, taken):
            raise Illegal(f"The name {new} is taken.", "player_exists")
        colour = own_colours(log).get(player_key(old))
        save_change(log, f"renaming {old} to {new}", PlayerRenamed(old, new))
    if colour and log.is_kept:
        with suppress(Refused):  # The name matters more.
            choose_colours(log.path, {new: colour})
    return f"{old} is now {new} in the records."


def merge_players(log: Log, source: str, target: str, agreed: Sequence[str] = ()) -> str:
    """Raises `NeedsYes` if the two have met in a game."""
    with log.transaction():
        source, target = _find_player(log, source), _find_player(log, target)
        if player_key(source) == player_key(target):
            raise Illegal(f"That is {target} twice: name two players.")
        pair, games = {player_key(source), player_key(target)}, _games(log)
        if met := [game for game in games if pair <= set(map(player_key, game.names))]:
            text = (
                f"{source} and {target} met in {_which(met)}. "
                f"{target} would keep the better of their two places there."
            )
            check_agreed("They may well be two people:", [Consequence(text)], agreed)
        save_change(log, f"merging {source} into {target}", PlayersMerged(source, target))
    moved = counted(_games_of(games, source), "game")
    return f"{source} is now another name for {target}, who gets {source}'s {moved}."


def give_car(log: Log, driver: str, car: str, *, with_earlier_games: bool = True) -> str:
    """From now on, a game under the car's name counts for the driver."""
    with log.transaction():
        driver, car = _PLAYERS.check_name(driver, ()), _CARS.check_name(car, ())
        names, now = PlayerNames(read_record_changes(log)), timestamp()
        if player_key(driver) in map(player_key, (car, *names.cars(now))):
            raise Illegal(f"{driver} is a car, and cannot drive one.")
        driver = names.player(driver, now)
        if player_key(names.player(car, now)) == player_key(driver):
            return f"{car} counts for {driver} already."
        earlier = _games_of(_games(log), car) if with_earlier_games else 0
        save_change(log, f"giving {car} to {driver}", CarGiven(car, driver, with_earlier_games))
    so_far = f" That includes {counted(earlier, 'game')} so far." if earlier else ""
    return f"{driver} drives {car}. A game under that name counts for {driver}.{so_far}"


def take_car(log: Log, car: str) -> str:
    """Its games so far stay with the driver."""
    with log.transaction():
        for name, driver in PlayerNames(read_record_changes(log)).cars(timestamp()).items():
            if player_key(name) == player_key(car):
                save_change(log, f"taking {name} from {driver}", CarGiven(name, ""))
                return f"{name} has no driver from now on. {driver} keeps its games so far."
    raise Unreadable(f"Nobody drives {quoted(car)}.", "no_such_player")


def _find_player(log: Log, typed: str) -> str:
    for car, driver in PlayerNames(read_record_changes(log)).cars(timestamp()).items():
        if player_key(car) == player_key(typed) and not _games_of(_games(log), car):
            raise Illegal(f"{car} is a car. Its games count for {driver}.")
    for name in known_players(log):
        if player_key(name) == player_key(typed):
            return name
    games = _games(log)
    for name in (name for game in games for name in game.new_names.values()):
        if player_key(name) == player_key(typed) and _games_of(games, name):
            return name
    meant = "".join(f", but {name} has" for name in likely_slips(log, [typed]).values())
    raise Unreadable(f"Nobody called {quoted(typed)} has played{meant}.", "no_such_player")


def _games(log: Log) -> list[Summary]:
    return counted_games(log).games


def _games_of(games: Sequence[Summary], name: str) -> int:
    return sum(player_key(name) in map(player_key, game.names) for game in games)


def _which(games: Sequence[Summary]) -> str:
    ids = [game.id for game in games if game.id][:_GAMES_NAMED]
    examples = f" (such as game {listed(ids)})" if ids else ""
    return f"game {ids[0]}" if ids and len(games) == 1 else counted(len(games), "game") + examples
