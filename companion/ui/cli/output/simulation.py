"""The simulator's results as a table, a chart, CSV or JSON."""

import csv
import io
from collections.abc import Iterator, Sequence

from rich.text import Text

from companion.app.analysis import SimulationProgress, VariantResult
from companion.engine.odds import Measure
from companion.engine.text import counted
from companion.simulate.totals import Estimate
from companion.ui.cli.output.figure_table import table_lines
from companion.ui.cli.output.json_lines import Record
from companion.ui.terminal.charset import can_draw, printable
from companion.ui.terminal.drawing.lines import padded, paragraphs, styled
from companion.ui.text.comparisons import MeasureRow, rows_by_measure

_LONGEST_BAR = 30
_NUMBER_WIDTH = 9


def heading(progress: SimulationProgress) -> str:
    """Says what was played, how often, by which policy and with which seed."""
    results = progress.results
    played = " and ".join(dict.fromkeys(counted(one.games, progress.unit) for one in results))
    if len(results) > 1:
        played += " each"
    policies = {"+".join(dict.fromkeys(one.policies)) for one in results}
    if len(policies) == 1:
        played += f", policy {policies.pop()}"
    return f"{progress.game.title}: {played}, seed {progress.seed}. {progress.note}".strip()


def as_table(results: Sequence[VariantResult], width: int) -> list[Text]:
    rows = [
        [label, *(_with_interval(measure, one) if one else "-" for one in estimates)]
        for measure, label, estimates in _rows(results)
    ]
    return table_lines([one.variant or "mean (95% interval)" for one in results], rows, width)


def as_chart(results: Sequence[VariantResult], width: int) -> list[Text]:
    """A bar for each figure. In a comparison, each measure has a group of bars under its name."""
    rows, is_comparison = _rows(results), len(results) > 1
    names = [one.variant for one in results] if is_comparison else [row.label for row in rows]
    name_width = min(max(map(len, names)) + 2, width // 2)
    bar_width = max(min(width - name_width - _NUMBER_WIDTH - 1, _LONGEST_BAR), 1)
    lines = []
    for measure, label, estimates in rows:
        if is_comparison:
            lines += paragraphs([label], width, "bold")
        largest = 1 if measure.is_share else (max(one.high for one in estimates if one) or 1)
        # A mean gets a bar only if there is another to compare it with.
        has_bar = measure.is_share or is_comparison
        for result, estimate in zip(results, estimates, strict=True):
            if estimate:
                name = padded(styled(f"  {result.variant}" if is_comparison else label), name_width)
                bar = _bar(estimate, largest, bar_width) if has_bar else ""
                mean = _number(measure, estimate.mean)
                lines.append(name + styled(f"{mean:>{_NUMBER_WIDTH}} {bar}"))
    return lines


def as_csv(results: Sequence[VariantResult]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["variant", "games", "figure", "mean", "low", "high"])
    # A variant starts with a setting's name, so no cell can be taken for a formula.
    for result in results:
        for measure, estimate in result.estimates.items():
            numbers = (f"{number:.6f}" for number in estimate)
            writer.writerow([printable(result.variant), result.games, measure.key, *numbers])
    return text.getvalue()


def as_records(progress: SimulationProgress) -> Iterator[Record]:
    for result in progress.results:
        yield {
            "type": "simulation",
            "game": progress.game.key,
            "variant": result.variant or None,
            "games": result.games,
            "complete": result.games == progress.games_per_variant,
            "seed": progress.seed,
            "seats": result.seats,
            "policies": result.policies,
            "note": progress.note or None,
            "figures": {measure.key: one._asdict() for measure, one in result.estimates.items()},
        }


def _rows(results: Sequence[VariantResult]) -> list[MeasureRow[Estimate]]:
    return rows_by_measure([one.estimates for one in results])


def _bar(estimate: Estimate, largest: float, width: int) -> str:
    """Solid up to the interval's low end, and shaded from there to its high end."""
    solid, shaded = "█░" if can_draw() else "#="
    low, high = (round(end / largest * width) for end in (estimate.low, estimate.high))
    return solid * low + shaded * (high - low)


def _number(measure: Measure, value: float) -> str:
    if measure.is_share:
        return f"{value:.1%}"
    return f"{value:,.2f}" if value < 100 else f"{value:,.1f}"


def _with_interval(measure: Measure, estimate: Estimate) -> str:
    mean, low, high = (_number(measure, value) for value in estimate)
    return f"{mean} ({low.rstrip('%')}-{high.rstrip('%')})"
