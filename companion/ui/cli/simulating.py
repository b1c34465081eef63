"""`simulate`: runs a simulation with a progress bar, and prints its results, also after Ctrl-C."""

import shutil
import signal
import sys
from contextlib import closing
from typing import Literal, NamedTuple

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from companion.app.analysis import Comparison, SimulationProgress, SimulationRequest, simulate
from companion.engine.game import AnyGame
from companion.engine.odds import Given
from companion.ui.cli.output import simulation
from companion.ui.cli.output.json_lines import write_json
from companion.ui.terminal.printing import say, write_lines

INTERRUPTED = 130
Form = Literal["table", "chart", "csv", "json"]


class SimulateOptions(NamedTuple):
    """The options of `simulate`, as they were given on the command line."""

    given: Given
    games: int
    players: int | None
    policy: str
    compare: str | None
    seed: int | None


def run(game: AnyGame, question: SimulateOptions, workers: int | None, form: Form) -> None:
    comparison = None if question.compare is None else read_comparison(question.compare)
    request = SimulationRequest(
        question.given, question.games, question.players, question.policy, comparison, question.seed
    )
    updates = simulate(game, request, workers)
    progress = next(updates)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with closing(updates), _progress_bar() as bar:
            task = bar.add_task("", total=progress.games_in_all)
            for progress in updates:
                bar.update(task, completed=progress.games_played, refresh=True)
    except KeyboardInterrupt:
        stopped = f"Stopped after {progress.games_played:,} of {progress.games_in_all:,}."
        print(stopped, file=sys.stderr)
        if progress.results:
            _show(progress, form)
        raise typer.Exit(INTERRUPTED) from None
    _show(progress, form)


def read_comparison(text: str) -> Comparison:
    """Read KEY=A,B,C. Values that hold commas have semicolons between them instead."""
    key, _, values = text.partition("=")
    separator = ";" if ";" in values else ","
    return Comparison(key, tuple(value.strip() for value in values.split(separator)))


def _progress_bar() -> Progress:
    return Progress(
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,  # That would start a thread, which is unsafe when workers are forked.
        disable=not sys.stderr.isatty(),
    )


def _show(progress: SimulationProgress, form: Form) -> None:
    if form == "json":
        write_json(simulation.as_records(progress))
    elif form == "csv":
        sys.stdout.write(simulation.as_csv(progress.results))
        print(f"Seed {progress.seed}. {progress.note}".strip(), file=sys.stderr)
    else:
        say(simulation.heading(progress))
        draw = simulation.as_chart if form == "chart" else simulation.as_table
        write_lines(draw(progress.results, shutil.get_terminal_size().columns))
        say("Ranges are 95% confidence intervals of the mean.")
