"""What the game asks of the table."""

from companion.engine.commands import CommandSpec
from companion.engine.dice import Dice, dice_count
from companion.engine.menus import Choice
from companion.engine.moves import Move
from companion.engine.prompts import Prompt, Title
from companion.engine.text import counted, short_line
from companion.games.ideas import months
from companion.games.ideas.state import FIRST_MONTH_THROWS, NEW_IDEA, Idea, Play

_SECOND_DICE = {
    "staff_pick": ("Staff Pick die", "a 6 is worth 300"),
    "news": ("news die", "5 is an article, 6 goes viral"),
}


def prompts(play: Play) -> tuple[Prompt, ...]:
    if not play.agenda:
        return ()
    return (_try(play) if play.agenda[0] == NEW_IDEA else _step(play, play.idea),)


def commands(play: Play) -> tuple[CommandSpec, ...]:
    if not play.agenda:
        return ()
    quick = CommandSpec(
        "quick",
        "Before the first throw: play our shorter house rule.",
        forms=((),),
        example="quick",
        offered=not (play.has_begun or play.settings.quick),
    )
    return (quick,)


def policy(play: Play) -> Move | None:
    """Take every default, and develop every other idea."""
    (prompt,) = prompts(play)
    if prompt.by_chance:
        return None
    return prompt.answer(prompt.default or ("develop" if len(play.ideas) % 2 else "submit"))


def _topic(ordinal: int, step: str) -> str:
    """By the idea's own steps rather than by round, so that a fix keeps as much as it can."""
    ending = {1: "st", 2: "nd", 3: "rd"}.get(ordinal if ordinal < 20 else ordinal % 10, "th")
    return f"{ordinal}{ending} idea, {step}"


def _try(play: Play) -> Dice:
    who, number = play.player, play.misses[play.seat] + 1
    odds = "third try, so any number is an idea" if play.next_try_is_sure else "a 6 is an idea"
    return Dice(
        who=who,
        topic=_topic(len(play.ideas_of(who)) + 1, f"try {number}"),
        text=f"{who}, throw 1 die: {odds}",
        short=short_line(who, ": 1 die"),
        count=1,
        max=1,
    )


def _step(play: Play, idea: Idea) -> Prompt:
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
            turns = counted(play.settings.develop_turns, "turn")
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
    return _month(play, idea)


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


def _month(play: Play, idea: Idea) -> Dice:
    number = idea.coming_month
    restarted = idea.badges and play.settings.calendar == "restart"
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
