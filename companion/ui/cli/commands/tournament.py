"""The `tournament` commands."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from companion.app.tables.actions import JoinTournament
from companion.app.tournaments import actions
from companion.app.tournaments.drafts import racing_of
from companion.app.tournaments.finding import Tournaments, damage_in
from companion.engine.errors import Illegal
from companion.games import DEFAULT_GAME, find_game
from companion.referee.messages import Notice
from companion.store.log import Log
from companion.tournament import decisions
from companion.tournament.changes import Format, Racer, TournamentRules
from companion.tournament.rosters.racers import Roster
from companion.tournament.wording import summary
from companion.ui.cli import organising
from companion.ui.cli.options import FOR_A_TABLE, FOR_THE_LOG, Seed, SharedOptions, with_options
from companion.ui.cli.organising import change, opened
from companion.ui.cli.output import tournament_files
from companion.ui.cli.output.files import write_out
from companion.ui.cli.output.json_lines import write_json
from companion.ui.cli.output.tournament_files import FileFormat, SheetName
from companion.ui.cli.output.tournaments import about
from companion.ui.cli.playing import Start, open_session
from companion.ui.cli.roster_options import RosterFile, with_roster
from companion.ui.cli.setting_options import GivenSettings, with_settings
from companion.ui.terminal.printing import say, warn
from companion.ui.terminal.questions import Quit
from companion.ui.text.remedies import explain

_WHICH = "Its id or title. Default: the one that changed last."
Named = Annotated[str | None, typer.Argument(metavar="[TOURNAMENT]", help=_WHICH)]
Which = Annotated[str | None, typer.Option("--tournament", "-t", metavar="ID|TITLE", help=_WHICH)]
Names = Annotated[list[str] | None, typer.Argument(metavar="[NAME...]")]
HeatNumber = Annotated[int, typer.Argument(metavar="HEAT")]
Yes = Annotated[bool, typer.Option("--yes", help="Go ahead, even if later results are set aside.")]

app = typer.Typer(
    name="tournament",
    help="Run a tournament of heats.",
    add_completion=False,
    rich_markup_mode=None,
)


@app.callback(invoke_without_command=True)
@with_options("web", "port", "lan", "db")
def call_heats(shared: SharedOptions, context: typer.Context) -> None:
    """With no command, it calls heat after heat."""
    if context.invoked_subcommand is None:
        _race(shared, None, None, at_once=False)


@app.command()
@with_options(*FOR_THE_LOG)
@with_settings("tournament")
@with_roster
def new(
    shared: SharedOptions,
    roster: RosterFile | None,
    settings: GivenSettings,
    title: Annotated[str, typer.Argument(metavar="TITLE")],
    names: Names = None,
    game: Annotated[str, typer.Option("--game", metavar="GAME")] = DEFAULT_GAME,
    form: Annotated[Format, typer.Option("--format")] = "lanes",
    lanes: Annotated[int | None, typer.Option(metavar="K", min=2, help="Racers in a heat.")] = None,
    runs: Annotated[int, typer.Option(metavar="N", min=1, max=100, help="In each lane.")] = 1,
    races: Annotated[
        int | None,
        typer.Option("--races", "--rounds", metavar="N", min=1, max=200, help="For each racer."),
    ] = None,
    final: Annotated[int, typer.Option(metavar="N", min=0, help="A final for the best N.")] = 0,
) -> None:
    """Start a tournament. The order of the names is the seeding."""
    chosen = find_game(game)
    usual = racing_of(chosen).lanes if form == "lanes" else 2
    rules = settings.house_rules(chosen)
    wanted = TournamentRules(
        title, chosen.key, rules.given, form, lanes or usual, runs, races, final
    )
    with rules.naming_files(), suppress(Quit):
        read = roster.read(shared) if roster else None
        organising.create(shared, wanted, _entrants(names, read), read)


@app.command("next")
@with_options(*FOR_A_TABLE)
def next_heat(
    shared: SharedOptions, named: Named = None, which: Which = None, seed: Seed = None
) -> None:
    """Referee the next heat, or carry on with one that was interrupted."""
    _race(shared, named or which, seed, at_once=True)


@app.command()
@with_options(*FOR_THE_LOG)
def record(
    shared: SharedOptions,
    heat: HeatNumber,
    order: Annotated[list[str], typer.Argument(metavar="NAME...", help="Put = between a tie.")],
    yes: Yes = False,
    which: Which = None,
) -> None:
    """Enter or correct a heat's result: the winner, then the others in order."""
    with opened(shared, which) as tournament:
        lineup = decisions.find_heat(tournament.state, heat)
        decisions.check_runnable(lineup)
        places = decisions.read_places(tournament.state, lineup, order)
        change(shared, tournament, actions.RecordHeat(lineup, places), yes=yes)


@app.command()
@with_options(*FOR_THE_LOG)
def schedule(shared: SharedOptions, named: Named = None, which: Which = None) -> None:
    """List the heats, and say how fair they are."""
    with opened(shared, named or which, writing=False) as tournament:
        organising.show_schedule(shared, tournament)


@app.command()
@with_options(*FOR_THE_LOG)
def standings(shared: SharedOptions, named: Named = None, which: Which = None) -> None:
    """Show the standings, and at the end the podium."""
    with opened(shared, named or which, writing=False) as tournament:
        organising.show_standings(shared, tournament, with_achievements=False)


@app.command()
@with_options(*FOR_THE_LOG)
@with_roster
def add(
    shared: SharedOptions,
    roster: RosterFile | None,
    names: Names = None,
    yes: Yes = False,
    which: Which = None,
) -> None:
    """Add late arrivals, or bring back one who withdrew."""
    if not (names or roster):
        raise Illegal("Name who has arrived, or give --roster FILE.")
    with opened(shared, which) as tournament:
        read = roster.read(shared, asks=not yes) if roster else None
        for note in read.notes if read and shared.as_json else ():
            organising.tell(shared, Notice("tournament", note))
        change(shared, tournament, actions.AddRacers(_entrants(names, read)), yes=yes)


@app.command()
@with_options(*FOR_THE_LOG)
def drop(
    shared: SharedOptions,
    names: Annotated[list[str], typer.Argument(metavar="NAME...")],
    yes: Yes = False,
    which: Which = None,
) -> None:
    """Withdraw racers. Their results stay."""
    with opened(shared, which) as tournament:
        racers = tuple(decisions.find_racer(tournament.state, name) for name in names)
        change(shared, tournament, actions.DropRacers(racers), yes=yes)


@app.command()
@with_options(*FOR_THE_LOG)
def rename(shared: SharedOptions, name: str, new_name: str, which: Which = None) -> None:
    """Give a racer another name."""
    with opened(shared, which) as tournament:
        racer = decisions.find_racer(tournament.state, name)
        change(shared, tournament, actions.RenameRacer(racer, new_name))


@app.command()
@with_options(*FOR_THE_LOG)
def rerun(shared: SharedOptions, heat: HeatNumber, yes: Yes = False, which: Which = None) -> None:
    """Void a heat, so that it is raced again."""
    with opened(shared, which) as tournament:
        lineup = decisions.find_heat(tournament.state, heat)
        change(shared, tournament, actions.RerunHeat(lineup), yes=yes)


@app.command()
@with_options(*FOR_THE_LOG)
def skip(shared: SharedOptions, heat: HeatNumber, which: Which = None) -> None:
    """Put a heat off until after the others."""
    with opened(shared, which) as tournament:
        change(
            shared, tournament, actions.PostponeHeat(decisions.find_heat(tournament.state, heat))
        )


@app.command()
@with_options(*FOR_THE_LOG)
def final(
    shared: SharedOptions,
    who: Annotated[list[str], typer.Argument(metavar="N|NAME...")],
    now: Annotated[bool, typer.Option("--now", help="Once all have raced equally often.")] = False,
    yes: Yes = False,
    which: Which = None,
) -> None:
    """Hold a final for the best N, or at once for the racers whom you name."""
    with opened(shared, which) as tournament:
        if len(who) == 1 and who[0].isdecimal() and len(who[0]) < 6:
            change(shared, tournament, actions.SetFinal(int(who[0]), cut_short=now), yes=yes)
        else:
            racers = tuple(decisions.find_racer(tournament.state, name) for name in who)
            change(shared, tournament, actions.PickFinalists(racers), yes=yes)


@app.command()
@with_options(*FOR_THE_LOG)
def undo(shared: SharedOptions, which: Which = None) -> None:
    """Take back the last thing that you entered."""
    with opened(shared, which) as tournament:
        change(shared, tournament, actions.UndoDecision())


@app.command("list")
@with_options(*FOR_THE_LOG)
def list_all(shared: SharedOptions) -> None:
    """List the tournaments in the log."""
    with Log(shared.log_path, writing=False) as log:
        found = sorted(Tournaments(log).all(), key=lambda one: one.id)
        failures = {one.id: failure for one in found if (failure := damage_in(one))}
        states = {one.id: one.state for one in found if one.id not in failures}
    if shared.as_json:
        write_json(about(number, state, "tournament") for number, state in states.items())
    else:
        about_each = (summary(states[one.id]) if one.id in states else "(damaged)" for one in found)
        lines = [f"{one.id:>3}  {text}" for one, text in zip(found, about_each, strict=True)]
        say(*lines or ["There is no tournament yet."])
    warn(*map(explain, failures.values()))


@app.command()
@with_options(*FOR_THE_LOG)
def export(
    shared: SharedOptions,
    named: Named = None,
    form: Annotated[
        FileFormat | None,
        typer.Option("--format", help="Default: by the file's ending, or else csv."),
    ] = None,
    what: Annotated[SheetName, typer.Option(help="For csv.")] = "standings",
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE")] = None,
    which: Which = None,
) -> None:
    """Write a table as CSV, or everything as JSON or as one page to print."""
    with opened(shared, named or which, writing=False) as tournament:
        if output:
            form = form or tournament_files.format_of(output)
        elif shared.as_json and form not in (None, "json"):
            raise Illegal(f"--json prints only JSON: give --output FILE for the {form}.")
        form = form or ("json" if shared.as_json else "csv")
        text = tournament_files.as_text(tournament, form, what)
    # Excel takes a file for UTF-8 only if it starts with this mark.
    write_out(shared, output, ["\ufeff", text] if output and form == "csv" else [text])


def _race(shared: SharedOptions, which: str | None, seed: int | None, *, at_once: bool) -> None:
    with open_session(shared) as session:
        tournament = Tournaments(session.log).find(which)
        at_once = at_once or not session.has_full_screen
        if at_once and not tournament.state.heats_left:
            organising.show_standings(shared, tournament, with_achievements=True)
        else:
            session.play(Start(JoinTournament(tournament.id, at_once), seed, after_questions=True))


def _entrants(names: list[str] | None, roster: Roster | None) -> tuple[Racer, ...]:
    return (*map(Racer, names or ()), *(roster.racers if roster else ()))
