"""The bars that show how two sets of rules differ."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.app.background_comparison import BackgroundComparison
from companion.engine.odds import Measure
from companion.engine.text import counted
from companion.simulate.totals import Estimate
from companion.ui.text.comparisons import figure_text, odds_method, rows_by_measure


class Bar(NamedTuple):
    """One set's figure. The three lengths are shares of the chart's width."""

    side: str
    text: str
    length: float
    low: float
    high: float


class BarGroup(NamedTuple):
    """The bars of one measure."""

    label: str
    bars: list[Bar]


def chart_of(
    comparison: BackgroundComparison, names: Mapping[str, Sequence[str]]
) -> list[BarGroup]:
    """`names` has the players and bots of each set, by seat."""
    figures = {
        side: {
            measure: Estimate(value, max(value - answer.margin, 0), value + answer.margin)
            for measure, value in answer.figures.items()
        }
        for side, answer in comparison.odds.items()
    }
    for side, progress in comparison.simulations.items():
        if progress.games_played > 1:  # One game has no interval.
            figures[side] = progress.results[0].estimates
    named = [
        {_with_name(measure, names[side]): one for measure, one in own.items()}
        for side, own in figures.items()
    ]
    groups = []
    for measure, label, estimates in rows_by_measure(named) if named else ():
        found = {side: one for side, one in zip(figures, estimates, strict=True) if one}
        if largest := max(one.high for one in found.values()):
            scale = 1 if measure.is_share else abs(largest)
            bars = [
                Bar(side, figure_text(measure, one.mean), *(min(max(n / scale, 0), 1) for n in one))
                for side, one in found.items()
            ]
            groups.append(BarGroup(label[0].upper() + label[1:], bars))
    return groups


def method_of(comparison: BackgroundComparison) -> str:
    """How the figures were found, and how far they can be trusted."""
    if not comparison.simulations:
        return odds_method(comparison.odds) if comparison.odds else ""
    unit = next(iter(comparison.simulations.values())).unit
    return (
        f"From {counted(comparison.games_played, f'simulated {unit}')}. The true figure very "
        "probably lies on the white line. Where two lines overlap, the difference may be luck."
    )


def _with_name(measure: Measure, names: Sequence[str]) -> Measure:
    """A measure of one seat, with the name of whoever has that seat."""
    for seat, name in enumerate(names, 1):
        if measure.key in (f"wins_{seat}", f"score_{seat}"):
            return measure._replace(label=f"{name} wins" if measure.is_share else f"{name}'s score")
    return measure
