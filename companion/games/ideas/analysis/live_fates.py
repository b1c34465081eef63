"""The chance of each ending for an idea that has already played some months.

It is worked out backwards from the end, so one set of tables answers every hint of a game.
"""

from functools import lru_cache
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from companion.games.ideas.analysis.fates import IdeaProgress, gains, studs_by_badges
from companion.games.ideas.rules import months
from companion.games.ideas.rules.core import MISSED
from companion.games.ideas.rules.throws import passing_chance
from companion.games.ideas.settings import STUD, IdeasSettings
from companion.games.ideas.state import Fate, Idea

_FATES: tuple[Fate, ...] = get_args(Fate)
FateArray = NDArray[np.float64]
"""Chances, with a row for each number of studs and a column for each ending.

The last row stands for the last milestone and all beyond it.
"""


def fates_from(settings: IdeasSettings, idea: Idea) -> dict[Fate, float]:
    """For an idea that has played a month, and has none under way."""
    picked = idea.picked and not idea.badges
    table = _live_fates(settings).before(
        IdeaProgress(idea.badges, idea.coming_month, idea.popular, picked)
    )
    return dict(zip(_FATES, table[idea.supporters // STUD].tolist(), strict=True))


class _LiveFates:
    """Works out the chances before each month, and remembers them."""

    def __init__(self, settings: IdeasSettings) -> None:
        self._settings = settings
        self._studs_by_badges = studs_by_badges(settings)
        self._studs = np.arange(self._studs_by_badges[-1].start + 1)
        passing = passing_chance(settings)
        self._reviewed = _row({"passed": passing, "failed_review": 1 - passing})
        self._before: dict[IdeaProgress, FateArray] = {}

    def before(self, progress: IdeaProgress) -> FateArray:
        if progress not in self._before:
            badges, month, popular, picked = progress
            second = months.second_die(month, badges=badges, picked=picked)
            table, closed = (
                np.zeros((len(self._studs), len(_FATES))),
                dict[IdeaProgress, FateArray](),
            )
            chances = gains(self._settings, badges, popular, second)
            for (gained, picked_now), chance in chances.items():
                is_popular = months.makes_popular(self._settings, gained)
                was = IdeaProgress(badges, month, is_popular, picked or picked_now)
                if was not in closed:
                    closed[was] = self._closing(was)
                table += chance * closed[was].take(self._studs + gained // STUD, 0, mode="clip")
            self._before[progress] = table
        return self._before[progress]

    def _closing(self, was: IdeaProgress) -> FateArray:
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
                now = IdeaProgress(badges, coming, was.popular, was.picked and not badges)
                table[studs] = self.before(now)[studs]
        return table


_live_fates = lru_cache(maxsize=1)(_LiveFates)


def _row(chances: dict[Fate, float]) -> list[float]:
    return [chances.get(fate, 0.0) for fate in _FATES]
