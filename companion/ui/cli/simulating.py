"""`simulate`: reads the question, runs it with a progress bar, and prints what is known."""

import secrets
import shutil
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Literal, NamedTuple

import typer

from companion.engine.errors import Unreadable
from companion.engine.game import AnyGame
from companion.engine.odds import Given
from companion.engine.text import counted, quoted, whole_number
from companion.games import find_game
from companion.simulate.experiment import Experiment, Plan
from companion.simulate.totals import Totals
from companion.simulate.workers import batches, usable_cores
from companion.ui.cli.output import simulation
from companion.ui.cli.output.json_lines import write_json
from companion.ui.cli.output.simulation import Run
from companion.ui.cli.startup import finish_starting
from companion.ui.terminal.transcript import say, write_lines

INTERRUPTED = 130
_MOST_VARIANTS = 20
Form = Literal["table", "chart", "csv", "json"]


class Question(NamedTuple):
    given: Given
    games: int
    players: int | None
    policy: str
    compare: str | None
    seed: int | None


def run(game: AnyGame, question: Question, workers: int | None, form: Form) -> None:
    seed = secrets.randbelow(10**6) if question.seed is None else question.seed
    plan = Plan(find_game, game.key, question.given, question.players, question.policy, seed)
    experiments = {name: Experiment(own) for name, own in _variants(game, plan, question.compare)}
    runs = [Run(name, one, Totals(len(one.measures))) for name, one in experiments.items()]
    finish_starting()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with _progress(question.games * len(runs)) as advance:
            for _, experiment, tally in runs:
                with closing(
                    batches(experiment, question.games, workers or usable_cores())
                ) as parts:
                    for part in parts:
                        tally.merge(part)
                        advance(part.games)
    except KeyboardInterrupt:
        done = sum(tally.games for *_, tally in runs)
        print(f"Stopped after {done:,} of {question.games * len(runs):,}.", file=sys.stderr)
        _show([known for known in runs if known.tally.games], question.games, form)
        raise typer.Exit(INTERRUPTED) from None
    _show(runs, question.games, form)


def _variants(game: AnyGame, plan: Plan, compare: str | None) -> Iterator[tuple[str, Plan]]:
    if compare is None:
        yield "", plan
        return
    typed, _, text = compare.partition("=")
    key = game.settings.key_for(typed)
    values = [value.strip() for value in text.split(";" if ";" in text else ",")]
    if not (key.isidentifier() and all(values) and len(values) <= _MOST_VARIANTS):
        raise Unreadable(
            f"{quoted(compare)} is no comparison: give a setting and up to {_MOST_VARIANTS} "
            "values, like --compare laps=1,2,3. Put ; between values that hold commas."
        )
    for value in values:
        if key == "policy":
            own = plan._replace(policy=value)
        elif key != "players":
            own = plan._replace(given={**plan.given, key: value})
        elif (players := whole_number(value)) is not None and 0 <= players < 100:
            own = plan._replace(players=players)
        else:
            raise Unreadable(f"{quoted(value)} is no number of players.")
        yield f"{key}={value}", own


@contextmanager
def _progress(total: int) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda games: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    # Drawn by hand: a thread of its own would be running when the workers are forked.
    with Progress(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=False
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda games: bar.update(task, advance=games, refresh=True)


def _show(runs: list[Run], wanted: int, form: Form) -> None:
    if not runs:
        return
    experiment = runs[0].experiment
    note = experiment.simulation.note
    if form == "json":
        write_json(simulation.as_records(runs, wanted))
    elif form == "csv":
        sys.stdout.write(simulation.as_csv(runs))
        print(f"Seed {experiment.plan.seed}. {note}".strip(), file=sys.stderr)
    else:
        counts = " and ".join(
            dict.fromkeys(counted(run.tally.games, experiment.simulation.unit) for run in runs)
        )
        policies = {"+".join(dict.fromkeys(run.experiment.policy_names)) for run in runs}
        how = f", policy {policies.pop()}" if len(policies) == 1 else ""
        each = " each" * (len(runs) > 1)
        played = f"{counts}{each}{how}, seed {experiment.plan.seed}"
        say(f"{experiment.game.title}: {played}. {note}".strip())
        draw = simulation.as_chart if form == "chart" else simulation.as_table
        write_lines(draw(runs, shutil.get_terminal_size().columns))
        say("Ranges are 95% confidence intervals of the mean.")
