"""The exact chance of each way that a new idea can end, worked out month by month."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import product, zip_longest
from typing import NamedTuple, get_args

from companion.games.ideas.notation import FACES
from companion.games.ideas.rules import months
from companion.games.ideas.rules.core import MISSED
from companion.games.ideas.rules.throws import passing_chance, rejection_chance
from companion.games.ideas.settings import STUD, IdeasSettings
from companion.games.ideas.state import Fate

Spread = list[float]
"""A chance for each number of studs."""


class Prospects(NamedTuple):
    """What to expect of a submitted idea: the chance of each ending, and its length."""

    fates: dict[Fate, float]
    throws: float
    """The average number of throws from Submit to its end."""


class IdeaProgress(NamedTuple):
    """All that an idea's future depends on, apart from its supporters.

    The fields are in this order so that playing a month always leads to a greater value.
    """

    badges: int
    coming_month: int
    popular: bool
    picked: bool


@lru_cache(maxsize=4)
def prospects(settings: IdeasSettings, *, developed: bool) -> Prospects:
    """The prospects of one idea. A developed idea throws again while it has got nothing."""
    calculator = _FateCalculator(settings)
    calculator.fates["rejected"] = rejection_chance(settings)
    throwing, throws = 1 - calculator.fates["rejected"], 1.0
    for left in reversed(range(settings.develop_rerolls + 1 if developed else 1)):
        each, throws, throwing = throwing / len(FACES), throws + throwing, 0.0
        for face in FACES:
            if left and months.first_brings_nothing(settings, face):
                throwing += each
            else:
                studs = months.first_gain(settings, face).thrown // STUD
                first = IdeaProgress(0, 1, months.first_makes_popular(settings, face), picked=False)
                calculator.close_month(first, [0.0] * studs + [each], was_first=True)
    throws += calculator.play_out()
    return Prospects(
        calculator.fates, throws + calculator.fates["passed"] + calculator.fates["failed_review"]
    )


class _FateCalculator:
    """Follows every way that an idea's months can go, and adds up the chance of each ending."""

    def __init__(self, settings: IdeasSettings) -> None:
        self.fates: dict[Fate, float] = dict.fromkeys(get_args(Fate), 0.0)
        self.live: dict[IdeaProgress, Spread] = defaultdict(list)
        self._settings = settings
        self._passing = passing_chance(settings)
        self._studs_by_badges = studs_by_badges(settings)

    def play_out(self) -> float:
        """Play every remaining month. Returns the average number of throws that this takes."""
        throws = 0.0
        while self.live:
            throws += self._play_month(min(self.live))
        return throws

    def _play_month(self, progress: IdeaProgress) -> float:
        spread = self.live.pop(progress)
        badges, month, popular, picked = progress
        second = months.second_die(month, badges=badges, picked=picked)
        by_marks: dict[tuple[bool, bool], Spread] = defaultdict(list)
        for (gained, picked_now), chance in gains(self._settings, badges, popular, second).items():
            marks = (months.makes_popular(self._settings, gained), picked or picked_now)
            moved = [0.0] * (gained // STUD) + [share * chance for share in spread]
            by_marks[marks] = _added(by_marks[marks], moved)
        for marks, after in by_marks.items():
            self.close_month(IdeaProgress(badges, month, *marks), after, was_first=False)
        return sum(spread) * (2 if second else 1)

    def close_month(self, was: IdeaProgress, spread: Spread, *, was_first: bool) -> None:
        for badges, studs in enumerate(self._studs_by_badges):
            if not (chance := sum(spread[studs])):
                continue
            took_first = badges > 0 and not was.badges
            coming = months.next_month(
                self._settings, was.coming_month, was_first=was_first, took_first=took_first
            )
            if badges == len(MISSED):
                self.fates["passed"] += chance * self._passing
                self.fates["failed_review"] += chance * (1 - self._passing)
            elif months.is_too_late(self._settings, badges, coming):
                self.fates[MISSED[badges]] += chance
            else:
                now = IdeaProgress(badges, coming, was.popular, was.picked and not badges)
                self.live[now] = _added(self.live[now], [0.0] * studs.start + spread[studs])


def studs_by_badges(settings: IdeasSettings) -> list[slice]:
    """For each number of badges, the range of studs in which an idea has that many."""
    studs = [-(-milestone.supporters // STUD) for milestone in settings.milestones]
    return list(map(slice, [0, *studs], [*studs, None]))


def _added(one: Spread, other: Spread) -> Spread:
    return [a + b for a, b in zip_longest(one, other, fillvalue=0.0)]


@lru_cache(maxsize=32)
def gains(
    settings: IdeasSettings, badges: int, popular: bool, second: months.SecondDie | None
) -> dict[tuple[int, bool], float]:
    """The chance of each gain in a month, and of whether a Staff Pick is part of it."""
    ways = Counter[tuple[int, bool]]()
    for face, other in product(FACES, FACES):
        luck = months.luck_of(second, other) if second else None
        gain = months.gain(settings, face, badges=badges, popular=popular)._replace(luck=luck)
        ways[months.total(settings, gain), luck == "staff_pick"] += 1
    return {way: count / ways.total() for way, count in ways.items()}
