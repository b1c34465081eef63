"""What the dice bring in a month (I4 to I6, I8, I10), and when each month falls."""

from typing import Literal, NamedTuple

from companion.games.ideas.settings import IdeasSettings

Luck = Literal["staff_pick", "article", "viral"]
SecondDie = Literal["staff_pick", "news"]

STUD = 100
POPULAR_FROM = 300
WORTH: dict[Luck, int] = {"staff_pick": 300, "article": 500, "viral": 1000}
_LUCKY_FACES: dict[SecondDie, dict[int, Luck]] = {
    "staff_pick": {6: "staff_pick"},
    "news": {5: "article", 6: "viral"},
}


class Gain(NamedTuple):
    """The supporters that one month brings: from the die, from being popular, and from luck."""

    thrown: int
    popular: int = 0
    luck: Luck | None = None

    @property
    def total(self) -> int:
        return self.thrown + self.popular + (WORTH[self.luck] if self.luck else 0)


def first_gain(face: int) -> Gain:
    return Gain(face * STUD if face <= 2 else 0)


def first_makes_popular(face: int) -> bool:
    return face == 2


def gain(face: int, *, badges: int, popular: bool) -> Gain:
    """What a later month brings before any second die."""
    best_face = 4 if badges else 3
    return Gain(face * STUD if face <= best_face else 0, STUD if popular else 0)


def second_die(month: int, *, badges: int, picked: bool) -> SecondDie | None:
    if badges:
        return "news"
    return "staff_pick" if month % 3 == 0 and not picked else None


def luck_of(die: SecondDie, face: int) -> Luck | None:
    return _LUCKY_FACES[die].get(face)


def badges_for(settings: IdeasSettings, supporters: int) -> int:
    return sum(supporters >= milestone.supporters for milestone in settings.milestones)


def next_month(settings: IdeasSettings, month: int, *, was_first: bool, took_first: bool) -> int:
    """The number of the month after `month`.

    `was_first` says that `month` was the idea's first, and `took_first` that it brought the first
    badge.
    """
    if took_first and settings.calendar == "restart":
        return 1
    return settings.first_month if was_first else month + 1


def is_too_late(settings: IdeasSettings, badges: int, coming_month: int) -> bool:
    return coming_month > settings.milestones[badges].month
