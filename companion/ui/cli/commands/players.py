"""The `players` commands: keeping each person's games under one name."""

import shutil
from datetime import datetime
from functools import partial
from typing import Annotated

import typer

from companion.app.records import tidying_players
from companion.app.records.changes import undo_change
from companion.app.records.tidying_players import Player
from companion.engine.text import listed
from companion.ui.cli.agreeing import names_as_meant, once_agreed, open_log, tell_about_records
from companion.ui.cli.options import FOR_THE_LOG, SharedOptions, Yes, command_group, with_options
from companion.ui.cli.output.figure_table import table_lines
from companion.ui.cli.output.json_lines import write_json
from companion.ui.terminal.printing import say, write_lines

app = command_group("players", "List, rename and merge the players in the records.")


@app.callback(invoke_without_command=True)
@with_options(*FOR_THE_LOG)
def players(shared: SharedOptions, context: typer.Context) -> None:
    """With no command, it lists them."""
    if context.invoked_subcommand is None:
        _show(shared)


@app.command("list")
@with_options(*FOR_THE_LOG)
def list_all(shared: SharedOptions) -> None:
    """List everybody who has played, with their other names and their cars."""
    _show(shared)


@app.command()
@with_options(*FOR_THE_LOG)
def rename(shared: SharedOptions, old: str, new: str) -> None:
    """Put a player's games so far under another name."""
    with open_log(shared) as log:
        tell_about_records(shared, tidying_players.rename_player(log, old, new))


@app.command()
@with_options(*FOR_THE_LOG)
def merge(
    shared: SharedOptions,
    source: Annotated[str, typer.Argument(metavar="FROM")],
    target: Annotated[str, typer.Argument(metavar="INTO")],
    yes: Yes = False,
) -> None:
    """Make two names one player, in the games so far and in those to come."""
    with open_log(shared) as log:
        change = partial(tidying_players.merge_players, log, source, target)
        tell_about_records(shared, once_agreed(shared, change, yes=yes))


@app.command()
@with_options(*FOR_THE_LOG)
def car(shared: SharedOptions, driver: str, car: str) -> None:
    """Let the games that are played under a car's name count for its driver."""
    with open_log(shared) as log:
        (driver,) = names_as_meant(shared, log, [driver], [car])
        tell_about_records(shared, tidying_players.give_car(log, driver, car))


@app.command()
@with_options(*FOR_THE_LOG)
def park(shared: SharedOptions, car: str) -> None:
    """Take a car from its driver, who keeps its games so far."""
    with open_log(shared) as log:
        tell_about_records(shared, tidying_players.take_car(log, car))


@app.command()
@with_options(*FOR_THE_LOG)
def undo(shared: SharedOptions) -> None:
    """Take back the last of these changes."""
    with open_log(shared) as log:
        tell_about_records(shared, undo_change(log, "players"))


def _show(shared: SharedOptions) -> None:
    with open_log(shared, writing=False) as log:
        found = tidying_players.list_players(log)
    if shared.as_json:
        write_json({"type": "player", **one._asdict()} for one in found)
    elif found:
        rows = [[one.name, f"{one.games:,}", f"{one.wins:,}", _day(one)] for one in found]
        columns = shutil.get_terminal_size().columns
        write_lines(table_lines(("played", "won", "last game"), rows, columns))
        say(*(f"{one.name} is also {listed(one.other_names)}." for one in found if one.other_names))
        say(*(f"{one.name} drives {listed(one.cars)}." for one in found if one.cars))
    else:
        say("Nobody has played yet.")


def _day(player: Player) -> str:
    return f"{datetime.fromisoformat(player.last_played).astimezone():%Y-%m-%d}"
