"""The `tournament` commands."""

from typing import Annotated

import typer

from companion.app.tables.actions import JoinTournament
from companion.app.tournaments import actions
from companion.app.tournaments.finding import Tournaments, damage_in
from companion.app.tournaments.stored import StoredTournament
from companion.catalogue import find_logged_game
from companion.engine.errors import Illegal
from companion.engine.text import listed
from companion.referee.messages import Notice
from companion.store.log import Log
from companion.tournament import decisions, lookup
from companion.tournament.wording import summary
from companion.ui.cli import organising
from companion.ui.cli.agreeing import names_as_meant, tell
from companion.ui.cli.commands.new_tournament import new
from companion.ui.cli.options import (
    FOR_A_TABLE,
    FOR_THE_LOG,
    Seed,
    SharedOptions,
    Yes,
    command_group,
    with_options,
)
from companion.ui.cli.organising import Named, Names, Which, change, only_one, opened
from companion.ui.cli.output import tournament_files
from companion.ui.cli.output.formats import FormatOption, OutputOption, chosen_format, write_export
from companion.ui.cli.output.json_lines import write_json
from companion.ui.cli.output.tournament_files import What
from companion.ui.cli.output.tournaments import about
from companion.ui.cli.playing import Start, open_session
from companion.ui.cli.racer_options import RacerDetails, with_racer_details
from companion.ui.cli.roster_options import RosterFile, with_roster
from companion.ui.terminal.printing import say, warn
from companion.ui.text.remedies import explain

HeatNumber = Annotated[int, typer.Argument(metavar="HEAT")]

app = command_group("tournament", "Run a tournament of heats.")
app.command()(new)


@app.callback(invoke_without_command=True)
@with_options("web", "port", "lan", "db")
def call_heats(shared: SharedOptions, context: typer.Context) -> None:
    """With no command, it calls heat after heat."""
    if context.invoked_subcommand is None:
        _race(shared, None, None, at_once=False)


@app.command("next")
@with_options(*FOR_A_TABLE)
def next_heat(
    shared: SharedOptions, named: Named = None, which: Which = None, seed: Seed = None
) -> None:
    """Referee the next heat, or carry on with one that was interrupted."""
    _race(shared, only_one(which, named), seed, at_once=True)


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
        lineup = lookup.find_heat(tournament.state, heat)
        decisions.check_runnable(lineup)
        places = lookup.read_places(tournament.state, lineup, order)
        if doubtful := lookup.lanes_that_are_numbers(tournament.state, lineup, order):
            as_lanes = "are read as lanes" if doubtful[1:] else "is read as a lane"
            warn(f"{listed(doubtful)} {as_lanes}. For a racer's number, type no{doubtful[0]}.")
        change(shared, tournament, actions.RecordHeat(lineup, places), yes=yes)


@app.command()
@with_options(*FOR_THE_LOG)
def schedule(
    shared: SharedOptions,
    named: Named = None,
    racer: Annotated[str | None, typer.Option(metavar="NAME", help="Just their heats.")] = None,
    which: Which = None,
) -> None:
    """List the heats, and say how fair they are."""
    with opened(shared, which, named, writing=False) as tournament:
        if racer is None:
            organising.show_schedule(shared, tournament)
        else:
            organising.show_racer(shared, tournament, lookup.find_racer(tournament.state, racer))


@app.command()
@with_options(*FOR_THE_LOG)
def standings(shared: SharedOptions, named: Named = None, which: Which = None) -> None:
    """Show the standings, and at the end the podium."""
    with opened(shared, which, named, writing=False) as tournament:
        organising.show_standings(shared, tournament, with_achievements=False)


@app.command()
@with_options(*FOR_THE_LOG)
@with_roster
@with_racer_details
def add(
    shared: SharedOptions,
    roster: RosterFile | None,
    details: RacerDetails,
    names: Names = None,
    yes: Yes = False,
    which: Which = None,
) -> None:
    """Add late arrivals, or bring back one who withdrew."""
    if not (names or roster):
        raise Illegal("Name who has arrived, or give --roster FILE.")
    with opened(shared, which) as tournament:
        read, state = roster.read(shared, asks=not yes) if roster else None, tournament.state
        for note in read.notes if read and shared.as_json else ():
            tell(shared, Notice("tournament", note))
        racers = [*details.racers(names or ()), *(read.racers if read else ())]
        racers = decisions.with_known_details(state, racers)
        typed, present = [racer.name for racer in racers], list(map(state.name, state.active))
        meant = typed if yes else names_as_meant(shared, tournament.log, typed, present)
        racers = [racer._replace(name=name) for racer, name in zip(racers, meant, strict=True)]
        squads = _squads(shared, tournament, details, meant)
        action = actions.AddRacers(
            tuple(racers), squads, asks_about_new_groups=bool(details.groups)
        )
        change(shared, tournament, action, yes=yes)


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
        racers = tuple(lookup.find_racer(tournament.state, name) for name in names)
        change(shared, tournament, actions.DropRacers(racers), yes=yes)


@app.command()
@with_options(*FOR_THE_LOG)
def rename(
    shared: SharedOptions,
    name: str,
    new_name: Annotated[str | None, typer.Argument(metavar="[NEW]")] = None,
    number: Annotated[str | None, typer.Option(metavar="N")] = None,
    group: Annotated[str | None, typer.Option("--group", metavar="GROUP")] = None,
    yes: Yes = False,
    which: Which = None,
) -> None:
    """Give a racer another name, number or group."""
    if (new_name, number, group) == (None, None, None):
        raise Illegal("Give the new name, or --number or --group.")
    with opened(shared, which) as tournament:
        racer = lookup.find_racer(tournament.state, name)
        new_name = tournament.state.name(racer) if new_name is None else new_name
        change(shared, tournament, actions.RenameRacer(racer, new_name, number, group), yes=yes)


@app.command()
@with_options(*FOR_THE_LOG)
def squad(
    shared: SharedOptions,
    name: str,
    ships: Annotated[str, typer.Argument(metavar="FILE|SHIPS")],
    choice: Annotated[str | None, typer.Option("--fly", metavar="SHIPS")] = None,
    which: Which = None,
) -> None:
    """Give a racer the squad for their heats from now on."""
    with opened(shared, which) as tournament:
        racer = lookup.find_racer(tournament.state, name)
        details = RacerDetails(squads=[ships], choices=[choice] if choice else [])
        (chosen,) = _squads(shared, tournament, details, [tournament.state.name(racer)]).values()
        change(shared, tournament, actions.ChooseSquad(racer, chosen))


@app.command("race-off")
@with_options(*FOR_THE_LOG)
def race_off(shared: SharedOptions, yes: Yes = False, which: Which = None) -> None:
    """Race off a tie for a medal, or for the last place in the final."""
    with opened(shared, which) as tournament:
        change(shared, tournament, actions.RaceOffTies(), yes=yes)


@app.command()
@with_options(*FOR_THE_LOG)
def rerun(shared: SharedOptions, heat: HeatNumber, yes: Yes = False, which: Which = None) -> None:
    """Void a heat, so that it is raced again."""
    with opened(shared, which) as tournament:
        lineup = lookup.find_heat(tournament.state, heat)
        change(shared, tournament, actions.RerunHeat(lineup), yes=yes)


@app.command()
@with_options(*FOR_THE_LOG)
def skip(shared: SharedOptions, heat: HeatNumber, which: Which = None) -> None:
    """Put a heat off until after the others."""
    with opened(shared, which) as tournament:
        change(shared, tournament, actions.PostponeHeat(lookup.find_heat(tournament.state, heat)))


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
            racers = tuple(lookup.find_racer(tournament.state, name) for name in who)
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
    form: FormatOption = None,
    what: Annotated[
        What | None, typer.Option(help="A table for csv, or just one part to print for html.")
    ] = None,
    output: OutputOption = None,
    which: Which = None,
) -> None:
    """Write a table as CSV, everything as JSON, or pages to print."""
    with opened(shared, which, named, writing=False) as tournament:
        form = chosen_format(shared, form, output)
        text = tournament_files.as_text(tournament, form, what)
    write_export(shared, form, output, text)


def _race(shared: SharedOptions, which: str | None, seed: int | None, *, at_once: bool) -> None:
    with open_session(shared) as session:
        tournament = Tournaments(session.log).find(which)
        at_once = at_once or not session.has_full_screen
        if at_once and not tournament.state.heats_left:
            organising.show_standings(shared, tournament, with_achievements=True)
        else:
            session.play(Start(JoinTournament(tournament.id, at_once), seed, after_questions=True))


def _squads(
    shared: SharedOptions, tournament: StoredTournament, details: RacerDetails, names: list[str]
) -> dict[str, object]:
    """Those that the command line gives, by name."""
    rules = tournament.state.rules
    game = find_logged_game(rules.game)
    given = details.with_squads(shared, game, names, rules.settings)
    squads = given[game.squads.setting] if game.squads and details.squads else {}
    assert isinstance(squads, dict)
    return squads
