"""`stats`: it reads the log and takes no lock, so it works during a game."""

from collections.abc import Sequence
from pathlib import Path
from zlib import crc32

from platformdirs import user_cache_path

from companion.app.records import fairness
from companion.app.records.careers import best_heats, careers
from companion.app.records.ratings import ratings
from companion.app.records.results import counted_games
from companion.engine.errors import Unreadable
from companion.engine.game import AnyGame
from companion.engine.text import fold, quoted
from companion.games import REGISTRY, find_game
from companion.store.errors import LogError
from companion.store.log import NO_GAMES, Log
from companion.store.summaries import Summary, standing_moves
from companion.ui.cli.options import Common
from companion.ui.cli.output import stats
from companion.ui.cli.output.json_lines import write_json
from companion.ui.cli.output.stats import Chapter
from companion.ui.terminal.transcript import say, write_lines


def show(common: Common, key: str | None, player: str | None) -> None:
    if fold(key or "") == "dice":
        _show_dice(common)
        return
    asked = None if key is None else find_game(key)
    with Log(common.log_path, writing=False) as log, log.snapshot():
        kinds = [asked.key] if asked else REGISTRY
        games, failures = counted_games(log, kinds, find_game, _cache(common, "heats"))
    by_kind = {kind: [game for game in games if game.game == kind] for kind in REGISTRY}
    chapters = [_chapter(common, find_game(kind), own) for kind, own in by_kind.items() if own]
    chapters = [chapter for chapter in chapters if chapter.players]
    chapters += [_chapter(common, None, games)] if chapters[1:] else []
    if player is not None:
        chapters = [chapter for chapter in chapters if fold(player) in chapter.players]
        if not chapters:
            raise Unreadable(f"Nobody called {quoted(player)} has played: see companion stats.")
    only = fold(player) if player else None
    if common.as_json:
        write_json(record for chapter in chapters for record in stats.records(chapter, only))
    elif chapters:
        write_lines([line for chapter in chapters for line in stats.lines(chapter, only)][1:])
    elif asked and not failures:
        say(f"{asked.title} has not been played yet: start with companion play {asked.key}.")
    elif not failures:
        say(NO_GAMES)
    if failures:
        raise failures[0]


def _cache(common: Common, name: str) -> Path:
    log = crc32(bytes(common.log_path.resolve()))
    return user_cache_path("companion", appauthor=False) / f"{log:08x}-{name}"


def _chapter(common: Common, game: AnyGame | None, games: Sequence[Summary]) -> Chapter:
    cache = _cache(common, f"ratings-{game.key if game else 'all'}")
    best = best_heats(games, game.racing) if game and game.racing else {}
    return Chapter(game, careers(games), ratings(games, cache), best)


def _show_dice(common: Common) -> None:
    with Log(common.log_path, writing=False) as log:
        found = list(standing_moves(log))
    tallies = fairness.tallies(move for move in found if not isinstance(move, LogError))
    if common.as_json:
        write_json(map(stats.dice_record, tallies))
    elif tallies:
        write_lines([line for tally in tallies for line in stats.dice_lines(tally)][1:])
    else:
        say("No dice have been thrown yet.")
    for failure in found:
        if isinstance(failure, LogError):
            raise failure
