"""The throws, titles and choices that the players are asked for."""

from companion.api import Choice, Dice, Prompt
from companion.engine.dice import dice_count
from companion.engine.prompts import Title
from companion.engine.text import counted, short_line
from companion.games.ideas.rules import months
from companion.games.ideas.settings import IdeasSettings
from companion.games.ideas.state import NEW_IDEA, Idea, IdeasState
from companion.games.ideas.text import dice_phrases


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
    is_sure = state.next_try_is_sure
    wanted = "third try, so any number" if is_sure else dice_phrases.idea_throw(state.settings)
    return Dice(
        who=who,
        topic=_topic(len(state.ideas_of(who)) + 1, f"try {number}"),
        text=f"{who}, throw 1 die: {wanted} is an idea",
        short=short_line(who, ": 1 die"),
        count=1,
        max=1,
    )


def _step(state: IdeasState, idea: Idea) -> Prompt:
    who, title, settings = idea.player, idea.title, state.settings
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
            turns = counted(settings.develop_turns, "turn")
            most = dice_phrases.number_word(settings.develop_rerolls + 1)
            throws = f"up to {most} throws" if settings.develop_rerolls else "no extra throw"
            return Choice(
                who=who,
                topic=_topic(idea.ordinal, "path"),
                text=f"{who}, submit or develop? Developing takes {turns}, "
                f"and gives {title} {throws} in its first month",
                short="Submit/develop?",
                options=("submit", "develop"),
            )
        case "submit":
            return _submit(settings, idea)
        case "first_month":
            return _first_month(settings, idea)
        case "review":
            return _review(settings, idea)
    return _month(state, idea)


def _submit(settings: IdeasSettings, idea: Idea) -> Dice:
    rejection = dice_phrases.rejection_throw(settings)
    wanted = f"anything but {rejection}" if rejection else "any throw will do"
    return _throw(idea, "submit", settings.submit_dice, f"to submit {idea.title}: {wanted}")


def _review(settings: IdeasSettings, idea: Idea) -> Dice:
    needed = dice_phrases.review_dice_needed(settings)
    faces = dice_phrases.any_of(settings.review_faces)
    purpose = f"for the review of {idea.title}: {needed} must show {faces}"
    return _throw(idea, "review", settings.review_dice, purpose)


def _first_month(settings: IdeasSettings, idea: Idea) -> Prompt:
    thrown = idea.first_month_throws
    if not idea.held_face:
        purpose = f"for month 1 of {idea.title}"
        if hopes := dice_phrases.first_month_hopes(settings):
            purpose += f": hope for {hopes}"
        return _throw(idea, f"first month, throw {thrown + 1}", 1, purpose)
    supporters = months.first_gain(settings, idea.held_face).thrown
    has_nothing = months.first_brings_nothing(settings, idea.held_face)
    return Choice(
        who=idea.player,
        topic=_topic(idea.ordinal, f"first month, choice {thrown}"),
        text=f"{idea.player}, again or keep? You have {supporters:,} supporters, "
        f"and {counted(idea.rerolls_left(settings), 'throw')} left",
        short="Again or keep?",
        options=("again", "keep"),
        default="again" if has_nothing else "keep",
        # With something to lose, a throw is more likely the next player's.
        implied_answer="again" if has_nothing else None,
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
    name, odds = _second_die(state.settings, second)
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


def _second_die(settings: IdeasSettings, die: months.SecondDie) -> tuple[str, str]:
    """The die's name, and what it can bring."""
    if die == "staff_pick":
        return "Staff Pick die", f"a 6 is worth {settings.staff_pick:,}"
    return "news die", "5 is an article, 6 goes viral"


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
