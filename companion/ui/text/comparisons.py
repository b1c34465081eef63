"""The figures of several variants of a game, side by side."""

from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from companion.engine.odds import Measure, OddsAnswer, percent

T = TypeVar("T")


class MeasureRow(NamedTuple, Generic[T]):
    """One measure, with each variant's figure for it, or None for a variant that lacks it."""

    measure: Measure
    label: str
    figures: list[T | None]


def rows_by_measure(variants: Sequence[Mapping[Measure, T]]) -> list[MeasureRow[T]]:
    by_key = [{measure.key: figure for measure, figure in one.items()} for one in variants]
    rows = []
    # The variant with the most seats has all the measures.
    for measure in max(variants, key=len):
        labels = {other.label for one in variants for other in one if other.key == measure.key}
        label = measure.label if len(labels) == 1 else _shared_label(measure)
        rows.append(MeasureRow(measure, label, [own.get(measure.key) for own in by_key]))
    return rows


def figure_text(measure: Measure, value: float) -> str:
    if measure.is_share:
        return percent(value)
    return f"{value:,.2f}" if value < 100 else f"{value:,.1f}"


def odds_method(answers: Mapping[str, OddsAnswer]) -> str:
    """Says which of the figures are exact."""
    if estimated := [name for name, answer in answers.items() if answer.margin]:
        margin = percent(max(answer.margin for answer in answers.values()))
        which = "These are" if len(estimated) == len(answers) else f"{', '.join(estimated)}:"
        return f"{which} estimates, which are right to within {margin}, 19 times in 20."
    return "These figures are exact."


def _shared_label(measure: Measure) -> str:
    """For a measure that the variants call by different names."""
    word, _, number = measure.key.partition("_")
    return f"seat {number} wins" if word == "wins" else measure.key.replace("_", " ")
