"""The `tournament` commands. Each loads its own code."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from companion.engine.errors import Illegal
from companion.games import DEFAULT_GAME
from companion.ui.cli import options
from companion.ui.cli.options import Common, Db, Json

if TYPE_CHECKING:
    from companion.ui.cli.organiser import Organiser

_WHICH = "Its id or title. Default: the one that changed last."
Named = Annotated[str | None, typer.Argument(metavar="[TOURNAMENT]", help=_WHICH)]
Which = Annotated[str | None, typer.Option("--tournament", "-t", metavar="ID|TITLE", help=_WHICH)]
Names = Annotated[list[str] | None, typer.Argument(metavar="[NAME...]")]
HeatNumber = Annotated[int, typer.Argument(metavar="HEAT")]
RosterFile = Annotated[Path | None, typer.Option(metavar="FILE", help="Names, CSV or xlsx.")]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="The roster's, like mac_roman.")]
Yes = Annotated[bool, typer.Option("--yes", help="Go ahead, even if later results are set aside.")]

app = typer.Typer(help="Run a tournament of heats.", rich_markup_mode=None)


@contextmanager
def _organiser(
    common: Common, which: str | None, yes: bool = False, *, writing: bool = True
) -> Iterator["Organiser"]:
    from companion.app.tournaments.stored import Meeting
    from companion.store.log import Log
    from companion.ui.cli.organiser import Organiser
    from companion.ui.terminal.guide import Quit

    with Log(common.log_path, writing=writing) as log, suppress(Quit):
        yield Organiser(common, Meeting.find(log, which), yes)


@contextmanager
def _changing(common: Common, which: str | None, yes: bool = False) -> Iterator["Organiser"]:
    with _organiser(common, which, yes) as organiser:
        yield organiser
        organiser.show_what_is_next()


@app.callback(invoke_without_command=True)
def desk(
    context: typer.Context,
    web: options.Web = False,
    port: options.Port = None,
    lan: options.Lan = False,
    db: Db = None,
) -> None:
    """With no command, it calls heat after heat."""
    context.obj = context.obj.plus(db, False).on_web(web, port, lan)
    if context.invoked_subcommand is None:
        from companion.ui.cli.desk import Desk
        from companion.ui.cli.serving import served

        with _organiser(context.obj, None) as organiser, served(context.obj) as common:
            Desk(common, organiser.meeting).open()


@app.command()
def new(
    context: typer.Context,
    title: Annotated[str, typer.Argument(metavar="TITLE")],
    names: Names = None,
    game: Annotated[str, typer.Option("--game", metavar="GAME")] = DEFAULT_GAME,
    form: Annotated[
        Literal["round-robin", "lanes", "single", "double", "swiss"], typer.Option("--format")
    ] = "lanes",
    lanes: Annotated[int | None, typer.Option(metavar="K", min=2, help="Racers in a heat.")] = None,
    runs: Annotated[int, typer.Option(metavar="N", min=1, max=100, help="In each lane.")] = 1,
    races: Annotated[
        int | None,
        typer.Option("--races", "--rounds", metavar="N", min=1, max=200, help="For each racer."),
    ] = None,
    final: Annotated[int, typer.Option(metavar="N", min=0, help="A final for the best N.")] = 0,
    roster: RosterFile = None,
    encoding: Encoding = None,
    laps: options.Laps = None,
    lap_length: options.LapLength = None,
    track: options.Track = None,
    assignments: options.Assignments = None,
    rules: options.Rules = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Start a tournament. The order of the names is the seeding."""
    from companion.games import find_game
    from companion.tournament.changes import TournamentRules
    from companion.ui.cli import founding
    from companion.ui.cli.house_rules import gather

    chosen = find_game(game)
    usual = founding.racing_of(chosen).lanes if form == "lanes" else 2
    house = gather(chosen, track, rules, assignments, {"laps": laps, "lap_length": lap_length})
    wanted = TournamentRules(
        title, chosen.key, house.given, form, lanes or usual, runs, races, final
    )
    with house.naming_files():
        racers = founding.entrants(names, roster, encoding)
        founding.found(context.obj.plus(db, as_json), wanted, racers)


@app.command("next")
def next_heat(
    context: typer.Context,
    named: Named = None,
    which: Which = None,
    dice: options.Dice = None,
    speak: options.Speak = False,
    display: options.Display = False,
    web: options.Web = False,
    port: options.Port = None,
    lan: options.Lan = False,
    seed: options.Seed = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Referee the next heat, or carry on with one that was interrupted."""
    from companion.ui.cli.desk import Desk
    from companion.ui.cli.serving import served

    common = context.obj.plus(db, as_json, dice, speak, display).on_web(web, port, lan)
    with _organiser(common, named or which) as organiser, served(common) as common:
        Desk(common, organiser.meeting, seed).next_heat()


@app.command()
def record(
    context: typer.Context,
    heat: HeatNumber,
    order: Annotated[list[str], typer.Argument(metavar="NAME...", help="Put = between a tie.")],
    yes: Yes = False,
    which: Which = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Enter or correct a heat's result: the winner, then the others in order."""
    with _changing(context.obj.plus(db, as_json), which, yes) as organiser:
        organiser.record(heat, order)


@app.command()
def schedule(
    context: typer.Context,
    named: Named = None,
    which: Which = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """List the heats, and say how fair they are."""
    with _organiser(context.obj.plus(db, as_json), named or which, writing=False) as organiser:
        organiser.show_schedule()


@app.command()
def standings(
    context: typer.Context,
    named: Named = None,
    which: Which = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Show the standings, and at the end the podium."""
    with _organiser(context.obj.plus(db, as_json), named or which, writing=False) as organiser:
        organiser.show_standings(with_praise=False)


@app.command()
def add(
    context: typer.Context,
    names: Names = None,
    roster: RosterFile = None,
    encoding: Encoding = None,
    yes: Yes = False,
    which: Which = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Add late arrivals, or bring back one who withdrew."""
    from companion.ui.cli.founding import entrants
    from companion.ui.cli.organiser import tell

    racers, notes = entrants(names, roster, encoding)
    if not racers:
        raise Illegal("Name who has arrived, or give --roster FILE.")
    with _changing(context.obj.plus(db, as_json), which, yes) as organiser:
        for note in notes:
            tell(organiser.common, note)
        organiser.add(racers)


@app.command()
def drop(
    context: typer.Context,
    names: Annotated[list[str], typer.Argument(metavar="NAME...")],
    yes: Yes = False,
    which: Which = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Withdraw racers. Their results stay."""
    with _changing(context.obj.plus(db, as_json), which, yes) as organiser:
        organiser.drop(names)


@app.command()
def rename(
    context: typer.Context,
    name: str,
    new_name: str,
    which: Which = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Give a racer another name."""
    with _changing(context.obj.plus(db, as_json), which) as organiser:
        organiser.rename(name, new_name)


@app.command()
def rerun(
    context: typer.Context,
    heat: HeatNumber,
    yes: Yes = False,
    which: Which = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Void a heat, so that it is raced again."""
    with _changing(context.obj.plus(db, as_json), which, yes) as organiser:
        organiser.rerun(heat)


@app.command()
def skip(
    context: typer.Context,
    heat: HeatNumber,
    which: Which = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Put a heat off until after the others."""
    with _changing(context.obj.plus(db, as_json), which) as organiser:
        organiser.skip(heat)


@app.command()
def final(
    context: typer.Context,
    who: Annotated[list[str], typer.Argument(metavar="N|NAME...")],
    now: Annotated[bool, typer.Option("--now", help="Once all have raced equally often.")] = False,
    yes: Yes = False,
    which: Which = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Hold a final for the best N, or at once for the racers whom you name."""
    with _changing(context.obj.plus(db, as_json), which, yes) as organiser:
        if len(who) == 1 and who[0].isdecimal() and len(who[0]) < 6:
            organiser.final(int(who[0]), cut_short=now)
        else:
            organiser.pick_final(who)


@app.command()
def undo(context: typer.Context, which: Which = None, db: Db = None, as_json: Json = False) -> None:
    """Take back the last thing that you entered."""
    with _changing(context.obj.plus(db, as_json), which) as organiser:
        organiser.undo()


@app.command("list")
def list_all(context: typer.Context, db: Db = None, as_json: Json = False) -> None:
    """List the tournaments in the log."""
    from companion.ui.cli import exporting

    exporting.list_tournaments(context.obj.plus(db, as_json))


@app.command()
def export(
    context: typer.Context,
    named: Named = None,
    form: Annotated[
        Literal["csv", "json", "html"] | None,
        typer.Option("--format", help="Default: by the file's ending, or else csv."),
    ] = None,
    what: Annotated[
        Literal["standings", "schedule", "heats", "roster"], typer.Option(help="For csv.")
    ] = "standings",
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE")] = None,
    which: Which = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Write a table as CSV, or everything as JSON or as one page to print."""
    from companion.ui.cli import exporting

    with _organiser(context.obj.plus(db, as_json), named or which, writing=False) as organiser:
        exporting.export_tournament(organiser, form, what, output)
