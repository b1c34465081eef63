"""`odds` and `simulate`: questions about a game that is not played. They never open the log."""

import shutil
from collections.abc import Mapping
from typing import Annotated, Literal

import typer

from companion.app import analysis
from companion.app.analysis import Comparison, SimulationRequest, Variant
from companion.app.fairness import Verdict, verdict_on_rules
from companion.engine.game import AnyGame
from companion.engine.odds import Given, OddsAnswer
from companion.ui.cli import simulating
from companion.ui.cli.options import FOR_THE_LOG, Seed, SharedOptions, with_options
from companion.ui.cli.output.figure_table import table_lines
from companion.ui.cli.output.json_lines import write_json
from companion.ui.cli.setting_options import GameKey, GivenSettings, game_named, with_settings
from companion.ui.terminal.printing import say, write_lines, write_odds
from companion.ui.text.comparisons import figure_text, odds_method, rows_by_measure
from companion.ui.text.fairness import suggestion_lines

Players = Annotated[int | None, typer.Option(metavar="N", min=0, max=99, help="People, or cars.")]
Compare = Annotated[
    str | None, typer.Option(metavar="KEY=A,B,C", help="A setting, rules, players or policy.")
]


@with_options(*FOR_THE_LOG)
@with_settings("odds")
def odds(
    shared: SharedOptions,
    settings: GivenSettings,
    game: GameKey,
    players: Players = None,
    compare: Compare = None,
) -> None:
    """Work out exact odds."""
    chosen = game_named(game)
    rules = settings.house_rules(chosen)
    rules.add_options({"players": players})
    with rules.naming_files():
        answers = analysis.compared_odds(chosen, _variants(chosen, Variant(rules.given), compare))
    if compare and shared.as_json:
        write_json({"variant": name, **answer.data} for name, answer in answers.items())
    elif compare:
        _write_side_by_side(answers)
    elif shared.as_json:
        write_json([answers[""].data])
    else:
        verdict = _verdict(chosen, rules.given, players)
        details = (*answers[""].details, *(suggestion_lines(verdict) if verdict else ()))
        write_odds(answers[""]._replace(details=details))


def _write_side_by_side(answers: Mapping[str, OddsAnswer]) -> None:
    rows = [
        [label, *("-" if value is None else figure_text(measure, value) for value in values)]
        for measure, label, values in rows_by_measure([one.figures for one in answers.values()])
    ]
    write_lines(table_lines(list(answers), rows, shutil.get_terminal_size().columns))
    say(odds_method(answers))


def _variants(game: AnyGame, base: Variant, compare: str | None) -> dict[str, Variant]:
    """`compare` is KEY=A,B,C. Values that hold commas have semicolons between them instead."""
    if compare is None:
        return {"": base}
    key, _, values = compare.partition("=")
    parts = values.split(";" if ";" in values else ",")
    return analysis.variants_of(game, base, Comparison(key, tuple(map(str.strip, parts))))


def _verdict(game: AnyGame, given: Given, players: int | None) -> Verdict | None:
    """None without house rules, or with an option that only `odds` has, such as --nitro."""
    own = {key: value for key, value in given.items() if key != "players"}
    if not own.keys() <= game.settings.model_fields.keys():
        return None
    settings = game.settings.read(own)
    people = players and max(players - len(game.bots(settings, ())), 0)
    return verdict_on_rules(game, settings, people)


@with_options(*FOR_THE_LOG)
@with_settings("simulate")
def simulate(
    shared: SharedOptions,
    settings: GivenSettings,
    game: GameKey,
    games: Annotated[int, typer.Option(metavar="N", min=2, max=10**9, help="How many.")] = 2000,
    compare: Compare = None,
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
    chosen = game_named(game)
    rules = settings.house_rules(chosen)
    with rules.naming_files():
        variants = _variants(chosen, Variant(rules.given, players, policy), compare)
        request = SimulationRequest(variants, games, seed)
        simulating.run(chosen, request, workers, "json" if shared.as_json else form)
