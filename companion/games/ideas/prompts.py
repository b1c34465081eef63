"""The throws, titles and choices that the players are asked for."""

from companion.api import Choice, Dice, Prompt, Title, counted, dice_count, short_line
from companion.games.ideas.rules import months
from companion.games.ideas.state import FIRST_MONTH_THROWS, NEW_IDEA, Idea, IdeasState

_SECOND_DICE = {
    "staff_pick": ("Staff Pick die", "a 6 is worth 300"),
    "news": ("news die", "5 is an article, 6 goes viral"),
}


def prompts(state: IdeasState) -> tuple[Prompt, ...]:
    if not state.agenda:
        return ()
    return (_try(state) if state.agenda[0] == NEW_IDEA else _step(state, state.idea),)


def _topic(ordinal: int, step: str) -> str:
    """It counts the idea's own steps, not rounds, so that more answers survive a correction."""
    ending = {1: "st", 2: "nd", 3: "rd"}.get(ordinal if ordinal < 20 else ordinal % 10, "th")
    return f"{ordinal}{ending} idea, {step}"


def _try(state: IdeasState) -> Dice:
    who, number = state.player, state.misses[state.seat] + 1
    odds = "third try, so any number is an idea" if state.next_try_is_sure else "a 6 is an idea"
    return Dice(
        who=who,
        topic=_topic(len(state.ideas_of(who)) + 1, f"try {number}"),
        text=f"{who}, throw 1 die: {odds}",
        short=short_line(who, ": 1 die"),
        count=1,
        max=1,
    )


def _step(state: IdeasState, idea: Idea) -> Prompt:
    who, title = idea.player, idea.title
    match idea.stage:
        case "title":
            return Title(
                who=who,
                topic=_topic(idea.ordinal, "title"),
                text=f"{who}, what is your idea called?",
                short=short_line(who, ": title?"),
                default=title,
            )
        case "idea":
            turns = counted(state.settings.develop_turns, "turn")
            return Choice(
                who=who,
                topic=_topic(idea.ordinal, "path"),
                text=f"{who}, submit or develop? Developing takes {turns}, "
                f"and gives {title} up to three throws in its first month",
                short="Submit/develop?",
                options=("submit", "develop"),
            )
        case "submit":
            return _throw(idea, "submit", 2, f"to submit {title}: anything but a double 6")
        case "first_month":
            return _first_month(idea)
        case "review":
            return _throw(idea, "review", 3, f"for the review of {title}: two must show 1 to 4")
    return _month(state, idea)


def _first_month(idea: Idea) -> Prompt:
    thrown = idea.first_month_throws
    if not idea.held_face:
        purpose = f"for month 1 of {idea.title}: hope for a 2, or a 1"
        return _throw(idea, f"first month, throw {thrown + 1}", 1, purpose)
    supporters = months.first_gain(idea.held_face).total
    return Choice(
        who=idea.player,
        topic=_topic(idea.ordinal, f"first month, choice {thrown}"),
        text=f"{idea.player}, again or keep? You have {supporters} supporters, "
        f"and {counted(FIRST_MONTH_THROWS - thrown, 'throw')} left",
        short="Again or keep?",
        options=("again", "keep"),
        default="keep" if supporters else "again",
        # With supporters to lose, a throw is more likely the next player's.
        implied_answer=None if supporters else "again",
    )


def _month(state: IdeasState, idea: Idea) -> Dice:
    number = idea.coming_month
    restarted = idea.badges and state.settings.calendar == "restart"
    step = f"{'new ' if restarted else ''}month {number}"
    purpose = f"for month {number} of {idea.title}"
    second = months.second_die(number, badges=idea.badges, picked=idea.picked)
    if second is None:
        why = f"{idea.title} has had its" if idea.picked else f"Month {number} has no"
        return _throw(idea, step, 1, purpose, why_no_more=f"{why} Staff Pick")
    name, odds = _SECOND_DICE[second]
    if not idea.held_face:
        return _throw(idea, step, 1, f"{purpose}, then the {name}", leads_on=True)
    return Dice(
        who=idea.player,
        topic=_topic(idea.ordinal, f"{step}, {name}"),
        text=f"{idea.player}, now the {name} for {idea.title}: {odds}",
        short=name[0].upper() + name[1:],
        count=1,
        max=1,
        why_no_more=f"A month has one {name}",
    )


def _throw(
    idea: Idea,
    step: str,
    count: int,
    purpose: str,
    *,
    leads_on: bool = False,
    why_no_more: str = "",
) -> Dice:
    return Dice(
        who=idea.player,
        topic=_topic(idea.ordinal, step),
        text=f"{idea.player}, throw {dice_count(count)} {purpose}",
        short=short_line(idea.player, f": {dice_count(count)}"),
        count=count,
        max=count,
        leads_on=leads_on,
        why_no_more=why_no_more,
    )
