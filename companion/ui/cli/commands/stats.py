"""`stats`: prints the records. It takes no lock, so it works during a game."""

import gc
import shutil
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Annotated

import typer
from rich.text import Text

from companion.app.dates import date_in_words
from companion.app.records.fairness import dice_statistics
from companion.app.records.players import player_statistics
from companion.catalogue import find_logged_game, is_file_name, key_for
from companion.engine.game import AnyGame
from companion.engine.text import fold
from companion.store.errors import LogError
from companion.store.log import NO_GAMES, Log
from companion.ui.cli.damage import report_damage
from companion.ui.cli.options import FOR_THE_LOG, SharedOptions, with_options
from companion.ui.cli.output import stats as output
from companion.ui.cli.output.json_lines import write_json
from companion.ui.cli.setting_options import game_named
from companion.ui.terminal.printing import say, write_lines
from companion.ui.text.dates import read_date
from companion.ui.text.remedies import with_remedy


@with_options(*FOR_THE_LOG)
def stats(
    shared: SharedOptions,
    game: Annotated[
        str | None,
        typer.Argument(metavar="[GAME]", help="Or dice. Default: every game that was played."),
    ] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Just this one.")] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="Only games from that day on.")
    ] = None,
) -> None:
    """Show each player's figures over all logged games."""
    # What is read stays in use to the end. Looking for garbage in it takes a fifth of the time.
    gc.set_threshold(1_000_000)
    day = None if since is None else read_date(since)
    if fold(game or "") == "dice":
        failures = _show_dice(shared, day)
    else:
        failures = _show_players(shared, game, player, day)
    report_damage(failures)


def _show_players(
    shared: SharedOptions, key: str | None, player: str | None, since: date | None
) -> Sequence[LogError]:
    with Log(shared.log_path, writing=False) as log:
        game = None if key is None else _played_or_known(log, key)
        by_game, failures = player_statistics(log, game, player, since)
    if shared.as_json:
        write_json(record for one in by_game for record in output.player_records(one))
    elif by_game:
        width = shutil.get_terminal_size().columns
        _write_blocks(output.player_lines(one, width) for one in by_game)
    elif since and not failures:
        nothing = f"{game.title} has not" if game else "Nothing has"
        say(f"{nothing} been played since {date_in_words(since)}.")
    elif game and not failures:
        say(f"{game.title} has not been played yet: start with companion play {game.key}.")
    elif not failures:
        say(with_remedy(NO_GAMES, "no_games", {}))
    return failures


def _played_or_known(log: Log, typed: str) -> AnyGame:
    """A game has statistics even if its code is gone."""
    is_played = not is_file_name(typed) and log.newest_of(key_for(typed))
    return find_logged_game(key_for(typed)) if is_played else game_named(typed)


def _show_dice(shared: SharedOptions, since: date | None) -> Sequence[LogError]:
    with Log(shared.log_path, writing=False) as log:
        by_source, failures = dice_statistics(log, since)
    if shared.as_json:
        write_json(map(output.dice_record, by_source))
    elif by_source:
        width = shutil.get_terminal_size().columns
        _write_blocks(output.dice_lines(one, width) for one in by_source)
    else:
        say(f"No dice have been thrown {f'since {date_in_words(since)}' if since else 'yet'}.")
    return failures


def _write_blocks(blocks: Iterable[list[Text]]) -> None:
    """Write groups of lines, with an empty line between them."""
    for index, lines in enumerate(blocks):
        write_lines([Text(), *lines] if index else lines)
