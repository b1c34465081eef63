"""`odds` and `simulate`: questions about a game that is not played. They never open the log."""

from typing import Annotated, Literal

import typer

from companion.app.analysis import exact_odds
from companion.games import find_game
from companion.ui.cli import simulating
from companion.ui.cli.options import FOR_THE_LOG, Seed, SharedOptions, with_options
from companion.ui.cli.output.json_lines import write_json
from companion.ui.cli.setting_options import GameKey, GivenSettings, with_settings
from companion.ui.terminal.printing import write_odds

Players = Annotated[int | None, typer.Option(metavar="N", min=0, max=99, help="People, or cars.")]


@with_options(*FOR_THE_LOG)
@with_settings("odds")
def odds(
    shared: SharedOptions, settings: GivenSettings, game: GameKey, players: Players = None
) -> None:
    """Work out exact odds."""
    chosen = find_game(game)
    rules = settings.house_rules(chosen)
    rules.add_options({"players": players})
    with rules.naming_files():
        finding = exact_odds(chosen, rules.given)
    if shared.as_json:
        write_json([finding.data])
    else:
        write_odds(finding)


@with_options(*FOR_THE_LOG)
@with_settings("simulate")
def simulate(
    shared: SharedOptions,
    settings: GivenSettings,
    game: GameKey,
    games: Annotated[int, typer.Option(metavar="N", min=2, max=10**9, help="How many.")] = 2000,
    compare: Annotated[
        str | None, typer.Option(metavar="KEY=A,B,C", help="A setting, policy or players.")
    ] = None,
    policy: Annotated[
        str, typer.Option(metavar="NAME[+NAME...]", help="How they play, by seat.")
    ] = "",
    players: Players = None,
    form: Annotated[Literal["table", "chart", "csv", "json"], typer.Option("--format")] = "table",
    workers: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=61, help="Default: one for each core.")
    ] = None,
    seed: Seed = None,
) -> None:
    """Play many games by simple policies, to see what a rule does. Nothing is logged."""
    chosen = find_game(game)
    rules = settings.house_rules(chosen)
    options = simulating.SimulateOptions(rules.given, games, players, policy, compare, seed)
    with rules.naming_files():
        simulating.run(chosen, options, workers, "json" if shared.as_json else form)
