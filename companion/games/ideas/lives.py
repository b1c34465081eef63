"""An idea's life, as a chart and a caption."""

from companion.engine.board import Chart, Goal
from companion.engine.text import listed
from companion.games.ideas.months import Luck
from companion.games.ideas.settings import IdeasSettings
from companion.games.ideas.state import Idea
from companion.games.ideas.wording import badge_name

_LUCK: dict[Luck, tuple[str, str]] = {
    "staff_pick": ("S", "Staff Pick"),
    "article": ("A", "Article"),
    "viral": ("V", "Viral"),
}


def life_of(settings: IdeasSettings, idea: Idea) -> Chart:
    whose = f"{idea.player}, developed" if idea.developed else idea.player
    return Chart(
        title=f"{idea.title} ({whose}): {_ending(settings, idea)}.",
        values=tuple(month.supporters for month in idea.months),
        marks="".join(_LUCK[m.gain.luck][0] if m.gain.luck else " " for m in idea.months),
        goals=_deadlines(settings, idea) if idea.months else (),
        caption=" ".join(filter(None, (_lucky_months(idea, luck) for luck in _LUCK))),
    )


def _ending(settings: IdeasSettings, idea: Idea) -> str:
    reached = f"{idea.supporters:,} supporters in month {idea.month}"
    match idea.fate:
        case None:
            return f"still live, with {reached}" if idea.months else "still live, with no month yet"
        case "rejected":
            return "rejected at Submit"
        case "passed":
            return f"passed the review, after {reached}"
        case "failed_review":
            return f"failed the review, after {reached}"
    wanted = settings.milestones[idea.badges].supporters
    return f"missed {badge_name(wanted)}, with {reached}"


def _deadlines(settings: IdeasSettings, idea: Idea) -> tuple[Goal, ...]:
    """Those that it has faced, each after the number of months that it allowed in all."""
    before_calendar = 2 - settings.first_month
    goals = []
    for index, (supporters, month) in enumerate(settings.milestones[: idea.badges + 1]):
        if index and settings.calendar == "restart":
            before_calendar = 1 + sum(not played.badges for played in idea.months)
        goals.append(
            Goal(before_calendar + month, supporters, f"{badge_name(supporters)} by {month}")
        )
    return tuple(goals)


def _lucky_months(idea: Idea, luck: Luck) -> str:
    mark, name = _LUCK[luck]
    numbers = idea.months_with(luck)
    return f"{name} ({mark}): month{'s' * (len(numbers) > 1)} {listed(numbers)}." if numbers else ""
