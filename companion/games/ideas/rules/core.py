"""The start of a game, and what each move does. I1 to I13 are rule numbers in the manual."""

from typing import cast

from companion.api import Answer, Event, Illegal, Move
from companion.engine.game import Events
from companion.engine.moves import Value
from companion.games.ideas import events
from companion.games.ideas.rules import months, throws, turns
from companion.games.ideas.rules.months import Gain
from companion.games.ideas.rules.positions import spot_of, waiting_spot
from companion.games.ideas.rules.throws import Faces
from companion.games.ideas.rules.titles import cheerful_title, unique_title
from companion.games.ideas.settings import STUD, IdeasSettings
from companion.games.ideas.state import NEW_IDEA, Fate, Idea, IdeasState, Month

MISSED: tuple[Fate, ...] = ("no_badge", "badge_1k", "badge_5k")
"""The fate of an idea that misses a deadline, by the badges that it has."""


def start(settings: IdeasSettings, names: tuple[str, ...]) -> tuple[IdeasState, Events]:
    state = turns.open_turn(IdeasState(settings, names, misses=(0,) * len(names)))
    return state, (events.GameStarted(state.pool, settings.quick),)


def advance(state: IdeasState, move: Move) -> tuple[IdeasState, Events]:
    if not isinstance(move, Answer):
        return _make_quick(state)
    state, happened = step(state, move.value)
    state, passed = turns.carry_on(state)
    return state, happened + passed


def _make_quick(state: IdeasState) -> tuple[IdeasState, Events]:
    if state.settings.quick:
        raise Illegal("This is a quick game already.", "already_quick")
    if state.has_begun:
        raise Illegal(
            "It is too late for the quick rule: it is chosen before the first throw.",
            "game_has_begun",
        )
    return start(state.settings.model_copy(update={"quick": True}), state.names)


def step(state: IdeasState, value: Value) -> tuple[IdeasState, Events]:
    """Apply one answer, without going on to the turns that need no answer."""
    faces = cast(Faces, value)
    if state.agenda[0] == NEW_IDEA:
        return _try_for_idea(state, faces[0])
    match state.idea.stage:
        case "title":
            return _name(state, str(value))
        case "idea":
            return _choose_path(state, develops=value == "develop")
        case "submit":
            return _submit(state, faces)
        case "first_month" if state.idea.held_face:
            return _throw_again(state) if value == "again" else _first_month(state)
        case "first_month":
            return _throw_first_month(state, faces[0])
        case "review":
            return _review(state, faces)
    return _throw_month(state, faces[0])


def _try_for_idea(state: IdeasState, face: int) -> tuple[IdeasState, Events]:
    """Throw for a new idea (I1)."""
    player, succeeds = state.player, face in state.settings.idea_faces or state.next_try_is_sure
    misses = list(state.misses)
    misses[state.seat] = 0 if succeeds else misses[state.seat] + 1
    state = state._replace(misses=tuple(misses))
    if not succeeds:
        return state.step_done(), (events.NoIdea(player),)
    title = cheerful_title(state.turn, (idea.title for idea in state.ideas))
    idea = Idea(player, len(state.ideas_of(player)) + 1, title)
    state = state._replace(ideas=(*state.ideas, idea), agenda=(len(state.ideas),))
    return state, (events.IdeaHad(player, state.pool),)


def _name(state: IdeasState, wanted: str) -> tuple[IdeasState, Events]:
    title = unique_title(wanted, (other.title for other in state.ideas[:-1]))
    idea = state.idea._replace(title=title, stage="idea")
    return state.with_idea(idea), (events.Titled(idea.player, title),)


def _choose_path(state: IdeasState, *, develops: bool) -> tuple[IdeasState, Events]:
    idea = state.idea._replace(stage="submit", developed=develops)
    if develops and state.settings.develop_turns:
        idea = idea._replace(stage="develop", develop_square=1)
    chosen = events.PathChosen(idea.player, idea.title, spot_of(state, idea))
    return state.with_idea(idea).step_done(), (chosen,)


def _submit(state: IdeasState, faces: Faces) -> tuple[IdeasState, Events]:
    """Throw to have the idea accepted (I3)."""
    idea = state.idea
    if throws.is_rejection(state.settings, faces):
        return _end(state, "rejected"), (events.Rejected(idea.player, idea.title),)
    accepted = state.with_idea(idea._replace(stage="first_month")).step_done()
    return accepted, (events.Accepted(idea.player, idea.title),)


def _throw_first_month(state: IdeasState, face: int) -> tuple[IdeasState, Events]:
    """Throw for the first month (I4). A developed idea may then throw again."""
    idea = state.idea._replace(held_face=face, first_month_throws=state.idea.first_month_throws + 1)
    state, settings = state.with_idea(idea), state.settings
    if not idea.rerolls_left(settings):
        return _first_month(state)
    gain, popular = months.first_gain(settings, face), months.first_makes_popular(settings, face)
    return state, (events.FirstMonthThrown(idea.player, idea.title, gain.thrown, popular),)


def _throw_again(state: IdeasState) -> tuple[IdeasState, Events]:
    idea = state.idea._replace(held_face=0)
    return state.with_idea(idea), (events.ThrowingAgain(idea.player, idea.title),)


def _first_month(state: IdeasState) -> tuple[IdeasState, Events]:
    settings, face = state.settings, state.idea.held_face
    popular = months.first_makes_popular(settings, face)
    return _close_month(state, months.first_gain(settings, face), popular=popular)


def _throw_month(state: IdeasState, face: int) -> tuple[IdeasState, Events]:
    """Throw one of the dice of a later month (I5, I6, I8, I10)."""
    idea, settings = state.idea, state.settings
    second = months.second_die(idea.coming_month, badges=idea.badges, picked=idea.picked)
    if second and not idea.held_face:
        return state.with_idea(idea._replace(held_face=face)), ()
    gain = months.gain(settings, idea.held_face or face, badges=idea.badges, popular=idea.popular)
    if second:
        gain = gain._replace(luck=months.luck_of(second, face))
    popular = months.makes_popular(settings, months.total(settings, gain))
    return _close_month(state, gain, popular=popular)


def _close_month(state: IdeasState, gain: Gain, *, popular: bool) -> tuple[IdeasState, Events]:
    """Add a month's supporters, then give badges and check the deadline (I7, I9)."""
    was, settings = state.idea, state.settings
    gained, luck_worth = months.total(settings, gain), months.luck_worth(settings, gain.luck)
    supporters = was.supporters + gained
    badges = months.badges_for(settings, supporters)
    took_first = badges > 0 and not was.badges
    coming = months.next_month(
        settings, was.coming_month, was_first=not was.months, took_first=took_first
    )
    idea = was._replace(
        stage="to_10k" if badges else "to_1k",
        months=(*was.months, Month(was.coming_month, gain, supporters, badges)),
        coming_month=coming,
        popular=popular,
        held_face=0,
    )
    state, whose = state.with_idea(idea), (idea.player, idea.title)
    happened: list[Event] = [
        events.Moved(*whose, gained // STUD),
        events.MonthPlayed(
            *whose, idea.month, gain.thrown, gain.popular, gain.luck, supporters, luck_worth
        ),
        *(
            events.BadgeTaken(*whose, new.supporters)
            for new in settings.milestones[was.badges : badges]
        ),
    ]
    if badges == len(settings.milestones):
        joins = tuple(state.ideas[index].title for index in state.waiting)
        state = state.with_idea(idea._replace(stage="waiting", popular=False))
        state = state._replace(waiting=(*state.waiting, state.agenda[0]))
        return state.step_done(), (*happened, events.WaitBegun(*whose, waiting_spot(state), joins))
    if months.is_too_late(settings, badges, coming):
        wanted = settings.milestones[badges].supporters
        missed = events.DeadlineMissed(*whose, supporters, wanted, state.worth(idea))
        return _end(state, MISSED[badges]), (*happened, missed)
    if took_first and settings.calendar == "restart":
        happened.append(events.CalendarRestarted(*whose))
    if popular != was.popular:
        happened.append(events.PopularityChanged(*whose, popular))
    return state.step_done(), tuple(happened)


def _review(state: IdeasState, faces: Faces) -> tuple[IdeasState, Events]:
    """Throw for the review (I12)."""
    idea, settings = state.idea, state.settings
    votes = throws.votes(settings, faces)
    passed = votes >= settings.review_needed
    state = _end(state, "passed" if passed else "failed_review")._replace(waiting=state.waiting[1:])
    if not state.waiting:
        state = state._replace(in_review=False, turns_waited=0)
    return state, (events.Reviewed(idea.player, idea.title, votes, passed, settings.review_faces),)


def _end(state: IdeasState, fate: Fate) -> IdeasState:
    return state.with_idea(state.idea._replace(stage="ended", fate=fate, popular=False)).step_done()
