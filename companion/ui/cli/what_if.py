"""The commands that ask about a game without playing it. They never open the log."""

from typing import Annotated, Literal

import typer

from companion.engine.errors import Illegal
from companion.ui.cli.options import (
    Assignments,
    Bots,
    Db,
    GameKey,
    Json,
    LapLength,
    Laps,
    Rules,
    Seed,
    Track,
)

Players = Annotated[int | None, typer.Option(metavar="N", min=0, max=99, help="People, or cars.")]
Attack = Annotated[str | None, typer.Option(metavar="N", help="Space Race: attack dice.")]
Defence = Annotated[str | None, typer.Option(metavar="N", help="Space Race: defence dice.")]
Tokens = Annotated[str | None, typer.Option(metavar="TOKENS", help="Space Race: like focus+lock.")]


def odds(
    context: typer.Context,
    game: GameKey,
    laps: Laps = None,
    lap_length: LapLength = None,
    nitro: Annotated[
        str | None, typer.Option(metavar="USE", help="best (default), never, inner or outer.")
    ] = None,
    players: Players = None,
    attack: Attack = None,
    defence: Defence = None,
    attacker: Tokens = None,
    defender: Tokens = None,
    assignments: Assignments = None,
    rules: Rules = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Work out exact odds."""
    from companion.games import find_game
    from companion.ui.cli.house_rules import gather
    from companion.ui.cli.output.json_lines import write_json
    from companion.ui.terminal.transcript import write_finding

    chosen = find_game(game)
    if chosen.odds is None:
        raise Illegal(f"{chosen.title} has no exact odds: try companion simulate {chosen.key}.")
    options = {"laps": laps, "lap_length": lap_length, "nitro": nitro, "players": players}
    options |= {"attack": attack, "defence": defence, "attacker": attacker, "defender": defender}
    house = gather(chosen, None, rules, assignments, options)
    with house.naming_files():
        finding = chosen.odds().before_play(house.given)
    if context.obj.plus(db, as_json).as_json:
        write_json([finding.data])
    else:
        write_finding(finding)


def simulate(
    context: typer.Context,
    game: GameKey,
    games: Annotated[int, typer.Option(metavar="N", min=2, max=10**9, help="How many.")] = 2000,
    compare: Annotated[
        str | None, typer.Option(metavar="KEY=A,B,C", help="A setting, policy or players.")
    ] = None,
    policy: Annotated[
        str, typer.Option(metavar="NAME[+NAME...]", help="How they play, by seat.")
    ] = "",
    players: Players = None,
    laps: Laps = None,
    lap_length: LapLength = None,
    bots: Bots = None,
    track: Track = None,
    attack: Attack = None,
    defence: Defence = None,
    attacker: Tokens = None,
    defender: Tokens = None,
    assignments: Assignments = None,
    rules: Rules = None,
    form: Annotated[Literal["table", "chart", "csv", "json"], typer.Option("--format")] = "table",
    workers: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=61, help="Default: one for each core.")
    ] = None,
    seed: Seed = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Play many games by simple policies, to see what a rule does. Nothing is logged."""
    from companion.games import find_game
    from companion.ui.cli import simulating
    from companion.ui.cli.house_rules import gather

    chosen = find_game(game)
    options = {"laps": laps, "lap_length": lap_length, "bots": bots}
    options |= {"attack": attack, "defence": defence, "attacker": attacker, "defender": defender}
    house = gather(chosen, track, rules, assignments, options)
    question = simulating.Question(house.given, games, players, policy, compare, seed)
    with house.naming_files():
        simulating.run(
            chosen, question, workers, "json" if context.obj.plus(db, as_json).as_json else form
        )
