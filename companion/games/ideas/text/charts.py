"""The chart of an idea's supporters, month by month."""

from companion.engine.board import Chart, Goal
from companion.engine.text import listed
from companion.games.ideas.rules.months import Luck
from companion.games.ideas.settings import IdeasSettings
from companion.games.ideas.state import Idea
from companion.games.ideas.text.wording import badge_name

_LUCK: dict[Luck, tuple[str, str]] = {
    "staff_pick": ("S", "Staff Pick"),
    "article": ("A", "Article"),
    "viral": ("V", "Viral"),
}


def chart_of(settings: IdeasSettings, idea: Idea, *, game_over: bool) -> Chart:
    whose = f"{idea.player}, developed" if idea.developed else idea.player
    return Chart(
        title=f"{idea.title} ({whose}): {_ending(settings, idea, game_over)}.",
        values=tuple(month.supporters for month in idea.months),
        marks="".join(_LUCK[m.gain.luck][0] if m.gain.luck else " " for m in idea.months),
        goals=deadlines(settings, idea) if idea.months else (),
        caption=" ".join(filter(None, (_lucky_months(settings, idea, luck) for luck in _LUCK))),
    )


def _ending(settings: IdeasSettings, idea: Idea, game_over: bool) -> str:
    month = _month_name(settings, idea, len(idea.months) - 1) if idea.months else ""
    reached = f"{idea.supporters:,} supporters in month {month}" if month else "no month played"
    match idea.fate:
        case None:
            return f"{'cut short by the end' if game_over else 'still live'}, with {reached}"
        case "rejected":
            return "rejected at Submit"
        case "passed":
            return f"passed the review, after {reached}"
        case "failed_review":
            return f"failed the review, after {reached}"
    wanted = settings.milestones[idea.badges].supporters
    return f"missed {badge_name(wanted)}, with {reached}"


def _month_name(settings: IdeasSettings, idea: Idea, index: int) -> str:
    restarted = settings.calendar == "restart" and index > 0 and idea.months[index - 1].badges
    return f"{'+' if restarted else ''}{idea.months[index].number}"


def deadlines(settings: IdeasSettings, idea: Idea) -> tuple[Goal, ...]:
    """The deadlines that an idea has faced, counted in months from its very first."""
    before_calendar = 2 - settings.first_month
    goals = []
    for index, (supporters, month) in enumerate(settings.milestones[: idea.badges + 1]):
        restarted = index > 0 and settings.calendar == "restart"
        if restarted:
            before_calendar = 1 + sum(not played.badges for played in idea.months)
        label = f"{badge_name(supporters)} by {'+' if restarted else ''}{month}"
        goals.append(Goal(before_calendar + month, supporters, label))
    return tuple(goals)


def _lucky_months(settings: IdeasSettings, idea: Idea, luck: Luck) -> str:
    mark, name = _LUCK[luck]
    lucky = [index for index, month in enumerate(idea.months) if month.gain.luck == luck]
    numbers = [_month_name(settings, idea, index) for index in lucky]
    noun = "months" if len(numbers) > 1 else "month"
    return f"{name} ({mark}): {noun} {listed(numbers)}." if numbers else ""
