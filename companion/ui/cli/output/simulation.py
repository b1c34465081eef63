"""The simulator's results as a table, a chart, CSV or JSON."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.text import Text

from companion.engine.odds import Measure
from companion.simulate.experiment import Experiment
from companion.simulate.totals import Estimate, Totals
from companion.ui.cli.output.json_lines import Record
from companion.ui.terminal.charset import can_draw, printable
from companion.ui.terminal.drawing.columns import table_lines
from companion.ui.terminal.drawing.lines import padded, paragraphs, styled

_LONGEST_BAR = 30


class Run(NamedTuple):
    variant: str
    """What sets it apart in a comparison: laps=2."""
    experiment: Experiment
    tally: Totals

    def estimates(self) -> dict[Measure, Estimate]:
        return {
            measure: self.tally.estimate(index, is_share=measure.is_share)
            for index, measure in enumerate(self.experiment.measures)
        }


def as_table(runs: Sequence[Run], width: int) -> list[Text]:
    rows = [
        [label, *(_in_words(measure, e) if e else "-" for e in estimates)]
        for measure, label, estimates in _by_measure(runs)
    ]
    return table_lines(["", *(run.variant or "mean (95% interval)" for run in runs)], rows, width)


def as_chart(runs: Sequence[Run], width: int) -> list[Text]:
    """A bar is solid up to the interval's low end, and shaded across the interval."""
    solid, shaded = "█░" if can_draw() else "#="
    rows = list(_by_measure(runs))
    names = [run.variant for run in runs] if len(runs) > 1 else [label for _, label, _ in rows]
    name_width = min(max(map(len, names)) + 2, width // 2)
    room, lines = max(min(width - name_width - 10, _LONGEST_BAR), 1), []
    for measure, label, estimates in rows:
        lines += paragraphs([label] if len(runs) > 1 else [], width, "bold")
        top = 1 if measure.is_share else max(e.high for e in estimates if e) or 1
        for run, estimate in zip(runs, estimates, strict=True):
            if estimate:
                low, high = (round(end / top * room) for end in estimate[1:])
                bar = solid * low + shaded * (high - low)
                # Alone, a mean has nothing to be measured against.
                bar *= measure.is_share or len(runs) > 1
                name = padded(styled(f"  {run.variant}" if len(runs) > 1 else label), name_width)
                lines.append(name + styled(f"{_number(measure, estimate.mean):>9} {bar}"))
    return lines


def as_csv(runs: Sequence[Run]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["variant", "games", "figure", "mean", "low", "high"])
    # A variant starts with a setting's name, so no cell can be taken for a formula.
    for run in runs:
        for measure, estimate in run.estimates().items():
            numbers = (f"{number:.6f}" for number in estimate)
            writer.writerow([printable(run.variant), run.tally.games, measure.key, *numbers])
    return text.getvalue()


def as_records(runs: Sequence[Run], wanted: int) -> Iterator[Record]:
    for run in runs:
        experiment = run.experiment
        yield {
            "type": "simulation",
            "game": experiment.game.key,
            "variant": run.variant or None,
            "games": run.tally.games,
            "complete": run.tally.games == wanted,
            "seed": experiment.plan.seed,
            "seats": experiment.trial.seats,
            "policies": experiment.policy_names,
            "note": experiment.simulation.note or None,
            "figures": {m.key: estimate._asdict() for m, estimate in run.estimates().items()},
        }


def _by_measure(runs: Sequence[Run]) -> Iterator[tuple[Measure, str, list[Estimate | None]]]:
    """Variants with more seats have more measures."""
    by_key = [{m.key: estimate for m, estimate in run.estimates().items()} for run in runs]
    fullest = max((run.experiment.measures for run in runs), key=len)
    for measure in fullest:
        labels = {m.label for run in runs for m in run.experiment.measures if m.key == measure.key}
        label = measure.label if len(labels) == 1 else measure.key.replace("_", " ")
        yield measure, label, [estimates.get(measure.key) for estimates in by_key]


def _number(measure: Measure, value: float) -> str:
    return f"{value:.1%}" if measure.is_share else f"{value:,.{2 if value < 100 else 1}f}"


def _in_words(measure: Measure, estimate: Estimate) -> str:
    mean, low, high = (_number(measure, value) for value in estimate)
    return f"{mean} ({low.rstrip('%')}-{high.rstrip('%')})"
