"""The fates of an idea in mid-life. Worked backwards, one table answers every hint of a game."""

from functools import lru_cache
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from companion.games.ideas import months
from companion.games.ideas.fates import Standing, chance_of, gains, studs_by_badges
from companion.games.ideas.rules import MISSED, passes_review
from companion.games.ideas.settings import IdeasSettings
from companion.games.ideas.state import Fate, Idea

_FATES: tuple[Fate, ...] = get_args(Fate)
Table = NDArray[np.float64]
"""By studs and by fate. The last row stands for the last milestone and all beyond it."""


def fates_from(settings: IdeasSettings, idea: Idea) -> dict[Fate, float]:
    """For an idea that has played a month, and has none under way."""
    picked = idea.picked and not idea.badges
    table = _outlook(settings).before(
        Standing(idea.badges, idea.coming_month, idea.popular, picked)
    )
    return dict(zip(_FATES, table[idea.supporters // months.STUD].tolist(), strict=True))


class _Outlook:
    def __init__(self, settings: IdeasSettings) -> None:
        self._settings = settings
        self._studs_by_badges = studs_by_badges(settings)
        self._studs = np.arange(self._studs_by_badges[-1].start + 1)
        passing = chance_of(passes_review, 3)
        self._reviewed = _row({"passed": passing, "failed_review": 1 - passing})
        self._before: dict[Standing, Table] = {}

    def before(self, standing: Standing) -> Table:
        if standing not in self._before:
            badges, month, popular, picked = standing
            second = months.second_die(month, badges=badges, picked=picked)
            table, closed = np.zeros((len(self._studs), len(_FATES))), dict[Standing, Table]()
            for (gained, picked_now), chance in gains(badges, popular, second).items():
                was = Standing(badges, month, gained >= months.POPULAR_FROM, picked or picked_now)
                if was not in closed:
                    closed[was] = self._closing(was)
                table += chance * closed[was].take(
                    self._studs + gained // months.STUD, 0, mode="clip"
                )
            self._before[standing] = table
        return self._before[standing]

    def _closing(self, was: Standing) -> Table:
        table = np.zeros((len(self._studs), len(_FATES)))
        for badges, studs in list(enumerate(self._studs_by_badges))[was.badges :]:
            took_first = badges > 0 and not was.badges
            coming = months.next_month(
                self._settings, was.coming_month, was_first=False, took_first=took_first
            )
            if badges == len(MISSED):
                table[studs] = self._reviewed
            elif months.is_too_late(self._settings, badges, coming):
                table[studs] = _row({MISSED[badges]: 1})
            else:
                now = Standing(badges, coming, was.popular, was.picked and not badges)
                table[studs] = self.before(now)[studs]
        return table


_outlook = lru_cache(maxsize=1)(_Outlook)


def _row(chances: dict[Fate, float]) -> list[float]:
    return [chances.get(fate, 0.0) for fate in _FATES]
