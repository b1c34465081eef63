"""The commands. Each loads its own code, so that none pays for another at start-up."""

import io
import os
import sys
from copy import copy
from pathlib import Path
from typing import Annotated

import typer

from companion.engine.errors import Refused
from companion.games import DEFAULT_GAME
from companion.store.errors import LogError
from companion.ui.cli import hardware, options, tournaments, what_if
from companion.ui.cli.options import Common, Db, Dice, GameId, Json, Seed
from companion.ui.cli.startup import finish_starting
from companion.ui.terminal.charset import printable
from companion.ui.text.remedies import explain

BAD_INPUT, FAILED = 2, 1

app = typer.Typer(
    context_settings={"help_option_names": ["--help", "-h"]},
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.add_typer(tournaments.app, name="tournament")
app.add_typer(hardware.dice, name="dice")
app.add_typer(hardware.tray, name="tray")


@app.callback(invoke_without_command=True)
def guided_start(
    context: typer.Context,
    dice: Dice = None,
    speak: options.Speak = False,
    display: options.Display = False,
    web: options.Web = False,
    port: options.Port = None,
    lan: options.Lan = False,
    db: Db = None,
    as_json: Json = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A referee for games played on a real table with real dice.

    With no command, it guides you into a game.
    """
    context.obj = Common(db, as_json, dice, speak, display).on_web(web, port, lan)
    if version:
        from importlib.metadata import version as version_of

        typer.echo(f"companion {version_of('companion')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from companion.ui.cli import starts

        starts.guided(context.obj)


@app.command()
def play(
    context: typer.Context,
    game: options.GameKey,
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME...]")] = None,
    laps: options.Laps = None,
    lap_length: options.LapLength = None,
    bots: options.Bots = None,
    bots_only: Annotated[
        bool, typer.Option("--bots-only", help="Run just the bots of a BMX race.")
    ] = False,
    track: options.Track = None,
    gates: Annotated[str | None, typer.Option(metavar="N", help="Gates in a Space Race.")] = None,
    mines: Annotated[str | None, typer.Option(metavar="N", help="Mines in a Space Race.")] = None,
    squads: Annotated[
        list[str] | None,
        typer.Option("--squad", metavar="FILE|SHIPS", help="One for each name, in order."),
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Our shorter Ideas game.")] = False,
    assignments: options.Assignments = None,
    rules: options.Rules = None,
    odds: options.ShowsOdds = False,
    dice: Dice = None,
    speak: options.Speak = False,
    display: options.Display = False,
    web: options.Web = False,
    port: options.Port = None,
    lan: options.Lan = False,
    seed: Seed = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Start a game."""
    from companion.games import find_game
    from companion.ui.cli import starts
    from companion.ui.cli.house_rules import gather

    chosen = find_game(game)
    numbers = {"laps": laps, "lap_length": lap_length, "bots": bots, "gates": gates, "mines": mines}
    flags = {"quick": quick or None, "bots_only": bots_only or None}
    house = gather(chosen, track, rules, assignments, numbers | flags)
    with house.naming_files():
        common = context.obj.plus(db, as_json, dice, speak, display).on_web(web, port, lan)
        starts.play(common, chosen, names or [], house.given, squads or [], seed, odds)


@app.command()
def resume(
    context: typer.Context,
    game_id: GameId = None,
    odds: options.ShowsOdds = False,
    dice: Dice = None,
    speak: options.Speak = False,
    display: options.Display = False,
    web: options.Web = False,
    port: options.Port = None,
    lan: options.Lan = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Carry on with a game, or reopen a finished one to correct it."""
    from companion.ui.cli import starts

    starts.resume(
        context.obj.plus(db, as_json, dice, speak, display).on_web(web, port, lan), game_id, odds
    )


@app.command()
def serve(
    context: typer.Context,
    dice: Dice = None,
    speak: options.Speak = False,
    display: options.Display = False,
    port: options.Port = None,
    lan: options.Lan = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Run the table from a browser, where games can be started too."""
    from companion.ui.cli import lobby

    lobby.serve(context.obj.plus(db, as_json, dice, speak, display).on_web(True, port, lan))


@app.command()
def show(
    context: typer.Context,
    game_id: GameId = None,
    moves: Annotated[bool, typer.Option("--moves", help="List the moves too.")] = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Show how a game stands."""
    from companion.ui.cli import listings

    listings.show(context.obj.plus(db, as_json), game_id, moves)


@app.command()
def games(context: typer.Context, db: Db = None, as_json: Json = False) -> None:
    """List the games in the log."""
    from companion.ui.cli import listings

    listings.games(context.obj.plus(db, as_json))


@app.command()
def stats(
    context: typer.Context,
    game: Annotated[
        str | None,
        typer.Argument(metavar="[GAME]", help="Or dice. Default: every game that was played."),
    ] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Just this one.")] = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Show each player's figures over all logged games."""
    from companion.ui.cli import stats

    stats.show(context.obj.plus(db, as_json), game, player)


@app.command()
def export(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]")] = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Write the whole log to a file, for another machine."""
    from companion.ui.cli import exporting

    finish_starting()
    exporting.export_log(context.obj.plus(db, as_json), file)


@app.command("import")
def import_log(context: typer.Context, file: Path, db: Db = None, as_json: Json = False) -> None:
    """Add an exported log to this one. What is here already is left alone."""
    from companion.ui.cli import exporting

    finish_starting()
    exporting.import_log(context.obj.plus(db, as_json), file)


@app.command()
def share(
    context: typer.Context, game_id: GameId = None, db: Db = None, as_json: Json = False
) -> None:
    """Print the link that adds a finished game to the BG Stats app."""
    from companion.ui.cli import exporting

    exporting.share(context.obj.plus(db, as_json), game_id)


app.command()(what_if.odds)
app.command()(what_if.simulate)


@app.command()
def demo(
    context: typer.Context,
    game: Annotated[str, typer.Argument(metavar="[GAME]")] = DEFAULT_GAME,
    pause: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, max=60, help="Between throws, on a screen.")
    ] = 1.5,
    seed: Seed = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Watch a game play itself. Nothing is logged."""
    from companion.games import find_game
    from companion.ui.cli import starts

    starts.demo(context.obj.plus(db, as_json), find_game(game), seed, pause)


@app.command("help", hidden=True)
def show_help(context: typer.Context) -> None:
    typer.echo(context.find_root().get_help())


def run(arguments: list[str]) -> int:
    """Run a command line, and return its exit status."""
    if sys.stdout is None:
        return _fail("Standard output is closed: send it to a file instead.", FAILED, [])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        try:
            return (
                _only_named(arguments)(arguments, prog_name="companion", standalone_mode=False) or 0
            )
        except typer.TyperException as misuse:
            reason = misuse.format_message().rstrip(".")
            return _fail(f"{reason}. See companion --help.", BAD_INPUT, arguments)
        except Refused as refusal:
            return _fail(explain(refusal), BAD_INPUT, arguments)
        except LogError as failure:
            return _fail(explain(failure), FAILED, arguments)
    except OSError as error:
        # Standard output is gone or full. Without this, Python tries it again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return FAILED
        return _fail(f"Stopped, with every move saved: {error.strerror or error}.", FAILED, [])


def _only_named(arguments: list[str]) -> typer.Typer:
    """typer builds every command's parser before it looks at the line, which takes 0.1 s."""

    def named(whole: typer.Typer) -> typer.Typer:
        part = copy(whole)
        part.registered_commands = [
            command
            for command in whole.registered_commands
            if (command.name or getattr(command.callback, "__name__", "")) in arguments
        ]
        part.registered_groups = [copy(g) for g in whole.registered_groups if g.name in arguments]
        for group in part.registered_groups:
            group.typer_instance = group.typer_instance and named(group.typer_instance)
        return (
            part if part.registered_commands or part.registered_groups or not arguments else whole
        )

    return app if {"-h", "--help", "help"} & set(arguments) else named(app)


def _fail(message: str, status: int, arguments: list[str]) -> int:
    print(printable(message) if sys.stdout else message, file=sys.stderr)
    if "--json" in arguments:
        from companion.ui.cli.output.json_lines import error_of, write_json

        write_json([error_of(message)])
    return status
