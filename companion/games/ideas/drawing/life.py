"""An idea's supporters month by month, against its deadlines, as the points of a chart."""

from typing import NamedTuple

from companion.games.ideas.settings import IdeasSettings
from companion.games.ideas.state import Idea
from companion.games.ideas.text.charts import deadlines


class ChartPoint(NamedTuple):
    """A point of the chart in percent, from its top left, and what stands there."""

    x: float
    y: float
    label: str = ""


class Life(NamedTuple):
    """The chart of one idea."""

    months: tuple[ChartPoint, ...]
    """From the start. A lucky month's label is the kind of luck."""
    deadlines: tuple[ChartPoint, ...]


def life_of(settings: IdeasSettings, idea: Idea) -> Life:
    goals = deadlines(settings, idea)
    months, most = max(goals[-1].after, len(idea.months)), max(goals[-1].level, idea.supporters)

    def point(age: int, supporters: int, label: str) -> ChartPoint:
        return ChartPoint(
            round(100 * age / months, 1), round(100 - 100 * supporters / most, 1), label
        )

    played = (point(age, m.supporters, m.gain.luck or "") for age, m in enumerate(idea.months, 1))
    return Life((point(0, 0, ""), *played), tuple(point(g.after, g.level, g.label) for g in goals))
