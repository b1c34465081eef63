"""What the dice bring in a month (I4 to I6, I8, I10), and when each month falls."""

from typing import Literal, NamedTuple

from companion.games.ideas.settings import IdeasSettings

Luck = Literal["staff_pick", "article", "viral"]
SecondDie = Literal["staff_pick", "news"]

_LUCKY_FACES: dict[SecondDie, dict[int, Luck]] = {
    "staff_pick": {6: "staff_pick"},
    "news": {5: "article", 6: "viral"},
}


class Gain(NamedTuple):
    """The supporters that one month brings: from the die, from being popular, and from luck."""

    thrown: int
    popular: int = 0
    luck: Luck | None = None


def total(settings: IdeasSettings, gain: Gain) -> int:
    return gain.thrown + gain.popular + luck_worth(settings, gain.luck)


def luck_worth(settings: IdeasSettings, luck: Luck | None) -> int:
    match luck:
        case "staff_pick":
            return settings.staff_pick
        case "article":
            return settings.article
        case "viral":
            return settings.viral
    return 0


def first_gain(settings: IdeasSettings, face: int) -> Gain:
    return Gain(settings.first_month_supporters[face - 1])


def first_makes_popular(settings: IdeasSettings, face: int) -> bool:
    return face in settings.popular_faces


def first_brings_nothing(settings: IdeasSettings, face: int) -> bool:
    """Whether a developed idea has nothing to lose by throwing again."""
    return not (first_gain(settings, face).thrown or first_makes_popular(settings, face))


def gain(settings: IdeasSettings, face: int, *, badges: int, popular: bool) -> Gain:
    """What a later month brings before any second die."""
    by_face = settings.stage_5_supporters if badges else settings.stage_4_supporters
    return Gain(by_face[face - 1], settings.popular_bonus if popular else 0)


def makes_popular(settings: IdeasSettings, gained: int) -> bool:
    """Whether a later month that brings so many supporters makes an idea popular."""
    return gained >= settings.popular_from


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
