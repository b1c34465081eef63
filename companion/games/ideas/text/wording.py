"""Events and rules in words that a child can follow."""

from companion.api import Event
from companion.engine.events import EventText, Tone
from companion.engine.text import counted, listed, short_line, winning
from companion.games.ideas import events
from companion.games.ideas.rules.months import Luck
from companion.games.ideas.settings import IdeasSettings
from companion.games.ideas.state import Fate
from companion.games.ideas.text import dice_phrases

_LUCK_WORDS: dict[Luck, str] = {"staff_pick": "Staff Pick", "article": "article", "viral": "viral"}


def badge_name(supporters: int) -> str:
    return f"{supporters // 1000}K" if supporters % 1000 == 0 else f"{supporters:,}"


def fate_names(settings: IdeasSettings) -> dict[Fate, str]:
    first, second, _ = (badge_name(milestone.supporters) for milestone in settings.milestones)
    return {
        "rejected": "rejected",
        "no_badge": "no badge",
        "badge_1k": f"ends with {first}",
        "badge_5k": f"ends with {second}",
        "failed_review": "fails the review",
        "passed": "passes the review",
    }


def quick_rule(settings: IdeasSettings) -> str:
    rule = "an idea by the third try"
    return f"{rule}, and a smaller pool" if settings.ideas is None else rule


def say(event: Event) -> EventText:
    match event:
        case events.GameStarted(pool, quick):
            rule = " Under our own quick rule, every third try is an idea." if quick else ""
            return EventText(f"The pool holds {counted(pool, 'idea')}.{rule}", "Have an idea!")
        case events.NoIdea(player):
            return EventText(f"{player}: no idea yet.", "No idea yet", headline=True)
        case events.IdeaHad(player, pool):
            last = "" if pool else " It is the last in the pool."
            return _news(player, f"{player} has an idea!{last}", "An idea!", "good")
        case events.Titled(_, idea):
            return EventText(f"{idea}!", short_line(idea, "!"), headline=True)
        case events.PathChosen(_, idea, where):
            short = "To Submit" if "Submit" in where else "To Develop"
            return EventText(f"Put {idea} {where}.", short, headline=True)
        case events.TurnPassed(player, idea, moving, where):
            what = f"move {listed(moving)} to" if moving else f"{idea} waits on"
            text = f"{player}'s turn: {what} {where.removeprefix('on ')}."
            return EventText(text, short_line(player, " passes"), own_line=True)
        case events.Accepted(_, idea):
            return EventText(f"{idea} is accepted!", "Accepted!", headline=True, tone="good")
        case events.Rejected(player, idea):
            return _news(player, f"{idea} is rejected!", "Rejected!", "bad")
        case events.FirstMonthThrown(_, idea, supporters, popular):
            amount = counted(supporters, "supporter") if supporters else "no supporters"
            text = f"{idea} would have {amount}{', and be popular' if popular else ''}."
            return EventText(text, f"{supporters or 'No'} supporters", headline=True)
        case events.ThrowingAgain(player, _):
            return EventText(f"{player} throws again.", "Again!", headline=True)
        case events.Moved(_, idea, studs):
            move = f"move {counted(studs, 'stud')}" if studs else "stay put"
            return EventText(f"{idea}: {move}.", move.capitalize(), headline=True, figure=studs)
        case events.MonthPlayed():
            return _month(event)
        case events.PopularityChanged(_, _, True):
            return EventText("Popular next month!", "Popular!", tone="good")
        case events.PopularityChanged():
            return EventText("No longer popular.", "Not popular")
        case events.BadgeTaken(player, _, badge):
            return _news(
                player, f"{badge_name(badge)} badge!", f"{badge_name(badge)} badge!", "good"
            )
        case events.CalendarRestarted():
            return EventText("Its calendar starts again.", "New calendar")
        case events.DeadlineMissed(player, idea, supporters, wanted, badge):
            keeps = f" It keeps its {badge_name(badge)} badge." if badge else ""
            text = f"Time is up: {idea} ends {wanted - supporters:,} short of {wanted:,}.{keeps}"
            return _news(player, text, "Time is up!", "bad")
        case events.WaitBegun(_, idea, where, joins):
            company = f", with {listed(joins)}" if joins else ""
            return EventText(f"Put {idea} {where}{company}.", "Wait for review")
        case events.ReviewOpened(ideas, players):
            text = f"The review begins, for {listed(ideas)}!"
            return EventText(text, "Review!", tone="good", own_line=True, news_for=players)
        case events.Reviewed(player, idea, _, True):
            return _news(player, f"{idea} passes the review!", "Passed!", "good")
        case events.Reviewed(player, idea, votes, _, good_faces):
            dice = f"only {dice_phrases.dice_in_words(votes)}" if votes else "no die"
            show = "show" if votes > 1 else "shows"
            text = f"{idea} fails the review: {dice} {show} {dice_phrases.any_of(good_faces)}."
            return _news(player, text, "Not passed", "bad")
        case events.Won(players, score):
            short = short_line(players[0], " wins!") if len(players) == 1 else "A shared win!"
            points = "" if score is None else f" with {score:,} points"
            text = f"{winning(players)}{points}!"
            return EventText(text, short, headline=True, tone="good", own_line=True, cue="win")
    raise TypeError(f"The Ideas game has no words for {event!r}")


def explain(settings: IdeasSettings) -> tuple[str, ...]:
    first, second, third = (
        f"{supporters:,} by the end of month {month}" for supporters, month in settings.milestones
    )
    restart = " The calendar then starts again." if settings.calendar == "restart" else ""
    return (
        "Have an idea, gather supporters against the calendar, and pass the review. "
        "One stud is 100 supporters. "
        f"Each player may have {counted(settings.live_ideas, 'idea')} at a time.",
        f"Stage 1, the idea: throw {dice_phrases.idea_throw(settings)}. "
        f"Then submit it, or first develop it for {counted(settings.develop_turns, 'turn')}.",
        _explain_submit(settings),
        _explain_first_month(settings),
        f"Stage 4, each month: {dice_phrases.month_gains(settings.stage_4_supporters)}. "
        "In every third month a second die is thrown: "
        f"a 6 is a Staff Pick, worth {settings.staff_pick:,}, once at most.",
        f"The idea needs {first}, or it ends.{restart}",
        f"Stage 5, each month: {dice_phrases.month_gains(settings.stage_5_supporters)}, "
        f"and every month has a news die: 5 is an article, worth {settings.article:,}, "
        f"and 6 goes viral, worth {settings.viral:,}.",
        f"It needs {second}, and {third}. Each milestone is a badge.",
        f"A month that brings {settings.popular_from:,} or more makes the idea popular: "
        f"the next month brings {settings.popular_bonus:,} more.",
        f"Stage 6: with the third badge it waits {counted(settings.wait_turns, 'turn')}. "
        "Later ideas join it, and all are reviewed together.",
        _explain_review(settings),
        "If the ideas run out first, each scores its highest badge, and the highest sum wins.",
        *([f"Our own quick rule is on: {quick_rule(settings)}."] if settings.quick else []),
    )


def _explain_submit(settings: IdeasSettings) -> str:
    rejection = dice_phrases.rejection_throw(settings)
    risk = f"{rejection.capitalize()} loses the idea" if rejection else "No throw loses the idea"
    return f"Stage 2, Submit: throw {dice_phrases.dice_in_words(settings.submit_dice)}. {risk}."


def _explain_first_month(settings: IdeasSettings) -> str:
    gains = f"Stage 3, the first month: {dice_phrases.first_month_gains(settings)}."
    if not (rerolls := settings.develop_rerolls):
        return f"{gains} Even a developed idea throws only once."
    times = {1: "once", 2: "twice"}.get(rerolls, f"{dice_phrases.number_word(rerolls)} times")
    return f"{gains} A developed idea may throw again, {times} at most, and the last throw stands."


def _explain_review(settings: IdeasSettings) -> str:
    show = "show" if settings.review_needed > 1 else "shows"
    return (
        f"Stage 7, the review: throw {dice_phrases.dice_in_words(settings.review_dice)}. "
        f"If {dice_phrases.review_dice_needed(settings)} {show} "
        f"{dice_phrases.any_of(settings.review_faces)}, the idea passes and its player wins."
    )


def _news(player: str, text: str, short: str, tone: Tone) -> EventText:
    return EventText(text, short, headline=True, tone=tone, news_for=(player,))


def _month(month: events.MonthPlayed) -> EventText:
    parts = [(month.thrown, "")]
    if month.popular:
        parts.append((month.popular, " popular"))
    if month.luck:
        parts.append((month.luck_worth, f" {_LUCK_WORDS[month.luck]}"))
    sum_text = " + ".join(f"{amount:,}{word}" for amount, word in parts)
    if len(parts) > 1:
        sum_text += f" = {sum(amount for amount, _ in parts):,}"
    change = "no new supporters, still" if sum_text == "0" else f"{sum_text} new supporters, now"
    return EventText(
        f"Month {month.month}: {change} {month.supporters:,}.",
        f"Now {month.supporters:,}",
        tone="good" if month.luck else "plain",
        news_for=(month.player,) if month.luck else (),
    )
