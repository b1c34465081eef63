"""The `season` commands: adding several tournaments up to a league table."""

import json
from functools import partial
from typing import Annotated

import typer

from companion.app import seasons
from companion.app.records.changes import undo_change
from companion.app.tournaments.finding import Tournaments
from companion.tournament.seasons import USUAL_POINTS, SeasonRules, read_points
from companion.ui.cli.agreeing import once_agreed, open_log, tell_about_records
from companion.ui.cli.damage import report_damage
from companion.ui.cli.options import FOR_THE_LOG, SharedOptions, Yes, command_group, with_options
from companion.ui.cli.output.formats import FormatOption, OutputOption, chosen_format, write_export
from companion.ui.cli.output.json_lines import write_json
from companion.ui.cli.output.seasons import season_record, season_standings_record
from companion.ui.terminal.printing import say, write_lines
from companion.ui.terminal.tournaments import grid_lines
from companion.ui.text import seasons as wording
from companion.ui.text.exports import as_csv

Title = Annotated[str, typer.Argument(metavar="TITLE")]
Which = Annotated[
    str | None, typer.Argument(metavar="[TITLE]", help="Default: the one that changed last.")
]
Night = Annotated[
    str | None,
    typer.Argument(metavar="[TOURNAMENT]", help="Its id or title. Default: the last to change."),
]

app = command_group("season", "Add tournaments up to a league table.")


@app.command()
@with_options(*FOR_THE_LOG)
def new(
    shared: SharedOptions,
    title: Title,
    points: Annotated[
        str | None, typer.Option(metavar="N,N,...", help="By place. Default: 10,6,3,1.")
    ] = None,
    best: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=1000, help="Count the best N nights.")
    ] = None,
) -> None:
    """Begin a season."""
    rules = SeasonRules(USUAL_POINTS if points is None else read_points(points), best)
    with open_log(shared) as log:
        text = seasons.begin_season(log, title, rules)
        if shared.as_json:
            write_json([season_record(seasons.read_season(log, title))])
        else:
            say(text, "Give --season with its title to each tournament new.")


@app.command()
@with_options(*FOR_THE_LOG)
def add(shared: SharedOptions, title: Title, tournament: Night = None, yes: Yes = False) -> None:
    """Let a tournament count for a season."""
    with open_log(shared) as log:
        change = partial(seasons.join_season, log, Tournaments(log).find(tournament), title)
        tell_about_records(shared, once_agreed(shared, change, yes=yes))


@app.command()
@with_options(*FOR_THE_LOG)
def remove(shared: SharedOptions, tournament: Night = None) -> None:
    """Take a tournament out of its season."""
    with open_log(shared) as log:
        tell_about_records(shared, seasons.leave_season(log, Tournaments(log).find(tournament)))


@app.command()
@with_options(*FOR_THE_LOG)
def standings(shared: SharedOptions, title: Which = None) -> None:
    """Show the season's table."""
    with open_log(shared, writing=False) as log:
        season = seasons.read_season(log, title)
    if shared.as_json:
        write_json([season_standings_record(season)])
    else:
        say(f"{season.title}: {wording.season_summary(season)}")
        write_lines(grid_lines(wording.season_table(season)) if season.standings else [])
        say(*wording.season_notes(season))
    report_damage(season.failures)


@app.command("list")
@with_options(*FOR_THE_LOG)
def list_all(shared: SharedOptions) -> None:
    """List the seasons in the log."""
    with open_log(shared, writing=False) as log:
        found = [seasons.read_season(log, title) for title in seasons.season_titles(log)]
    if shared.as_json:
        write_json(map(season_record, found))
    else:
        lines = [f"{one.title}: {wording.season_summary(one)}" for one in found]
        say(*lines or ["There is no season yet."])


@app.command()
@with_options(*FOR_THE_LOG)
def export(
    shared: SharedOptions,
    title: Which = None,
    form: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Write the season's table as CSV, as JSON or as a page to print."""
    form = chosen_format(shared, form, output)
    with open_log(shared, writing=False) as log:
        season = seasons.read_season(log, title)
    if form == "json":
        text = json.dumps(season_standings_record(season)) + "\n"
    else:
        text = (
            as_csv(wording.season_sheet(season)) if form == "csv" else wording.season_page(season)
        )
    write_export(shared, form, output, text)
    report_damage(season.failures)


@app.command()
@with_options(*FOR_THE_LOG)
def undo(shared: SharedOptions) -> None:
    """Take back the last new, add or remove."""
    with open_log(shared) as log:
        tell_about_records(shared, undo_change(log, "seasons"))
