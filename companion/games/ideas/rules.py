"""What each answer does: I1 to I12, as docs/ideas.md numbers them."""

from typing import cast

from companion.engine.errors import Illegal
from companion.engine.events import Event
from companion.engine.game import Events
from companion.engine.moves import Answer, Move, Value
from companion.games.ideas import events, months, turns
from companion.games.ideas.months import Gain
from companion.games.ideas.settings import IdeasSettings
from companion.games.ideas.spots import spot_of, waiting_spot
from companion.games.ideas.state import FIRST_MONTH_THROWS, NEW_IDEA, Fate, Idea, Month, Play
from companion.games.ideas.titles import cheerful_title, own_title

Faces = tuple[int, ...]
MISSED: tuple[Fate, ...] = ("no_badge", "badge_1k", "badge_5k")
"""The fate of an idea that misses a deadline, by the badges that it has."""


def start(settings: IdeasSettings, names: tuple[str, ...]) -> tuple[Play, Events]:
    play = turns.open_turn(Play(settings, names, misses=(0,) * len(names)))
    return play, (events.GameStarted(play.pool, settings.quick),)


def advance(play: Play, move: Move) -> tuple[Play, Events]:
    if not isinstance(move, Answer):
        return _make_quick(play)
    play, happened = step(play, move.value)
    play, passed = turns.carry_on(play)
    return play, happened + passed


def is_rejection(faces: Faces) -> bool:
    return faces == (6, 6)


def passes_review(faces: Faces) -> bool:
    return _votes(faces) >= 2


def _votes(faces: Faces) -> int:
    return sum(face <= 4 for face in faces)


def _make_quick(play: Play) -> tuple[Play, Events]:
    if play.settings.quick:
        raise Illegal("This is a quick game already.", "already_quick")
    if play.has_begun:
        raise Illegal(
            "It is too late for the quick rule: it is chosen before the first throw.",
            "game_has_begun",
        )
    return start(play.settings.model_copy(update={"quick": True}), play.names)


def step(play: Play, value: Value) -> tuple[Play, Events]:
    faces = cast(Faces, value)
    if play.agenda[0] == NEW_IDEA:
        return _try_for_idea(play, faces[0])
    match play.idea.stage:
        case "title":
            return _name(play, str(value))
        case "idea":
            return _choose_path(play, develops=value == "develop")
        case "submit":
            return _submit(play, faces)
        case "first_month" if play.idea.held_face:
            return _throw_again(play) if value == "again" else _first_month(play)
        case "first_month":
            return _throw_first_month(play, faces[0])
        case "review":
            return _review(play, faces)
    return _throw_month(play, faces[0])


def _try_for_idea(play: Play, face: int) -> tuple[Play, Events]:
    """I1."""
    player, succeeds = play.player, face == 6 or play.next_try_is_sure
    misses = list(play.misses)
    misses[play.seat] = 0 if succeeds else misses[play.seat] + 1
    play = play._replace(misses=tuple(misses))
    if not succeeds:
        return play.step_done(), (events.NoIdea(player),)
    title = cheerful_title(play.turn, (idea.title for idea in play.ideas))
    idea = Idea(player, len(play.ideas_of(player)) + 1, title)
    play = play._replace(ideas=(*play.ideas, idea), agenda=(len(play.ideas),))
    return play, (events.IdeaHad(player, play.pool),)


def _name(play: Play, wanted: str) -> tuple[Play, Events]:
    title = own_title(wanted, (other.title for other in play.ideas[:-1]))
    idea = play.idea._replace(title=title, stage="idea")
    return play.with_idea(idea), (events.Titled(idea.player, title),)


def _choose_path(play: Play, *, develops: bool) -> tuple[Play, Events]:
    idea = play.idea._replace(stage="submit", developed=develops)
    if develops and play.settings.develop_turns:
        idea = idea._replace(stage="develop", develop_square=1)
    chosen = events.PathChosen(idea.player, idea.title, spot_of(play, idea))
    return play.with_idea(idea).step_done(), (chosen,)


def _submit(play: Play, faces: Faces) -> tuple[Play, Events]:
    """I3."""
    idea = play.idea
    if is_rejection(faces):
        return _end(play, "rejected"), (events.Rejected(idea.player, idea.title),)
    accepted = play.with_idea(idea._replace(stage="first_month")).step_done()
    return accepted, (events.Accepted(idea.player, idea.title),)


def _throw_first_month(play: Play, face: int) -> tuple[Play, Events]:
    """I4."""
    idea = play.idea._replace(held_face=face, first_month_throws=play.idea.first_month_throws + 1)
    play = play.with_idea(idea)
    if not idea.developed or idea.first_month_throws == FIRST_MONTH_THROWS:
        return _first_month(play)
    gain, popular = months.first_gain(face), months.first_makes_popular(face)
    return play, (events.FirstMonthThrown(idea.player, idea.title, gain.total, popular),)


def _throw_again(play: Play) -> tuple[Play, Events]:
    idea = play.idea._replace(held_face=0)
    return play.with_idea(idea), (events.ThrowingAgain(idea.player, idea.title),)


def _first_month(play: Play) -> tuple[Play, Events]:
    face = play.idea.held_face
    return _close_month(play, months.first_gain(face), popular=months.first_makes_popular(face))


def _throw_month(play: Play, face: int) -> tuple[Play, Events]:
    """I5, I6, I8 and I10."""
    idea = play.idea
    second = months.second_die(idea.coming_month, badges=idea.badges, picked=idea.picked)
    if second and not idea.held_face:
        return play.with_idea(idea._replace(held_face=face)), ()
    gain = months.gain(idea.held_face or face, badges=idea.badges, popular=idea.popular)
    if second:
        gain = gain._replace(luck=months.luck_of(second, face))
    return _close_month(play, gain, popular=gain.total >= months.POPULAR_FROM)


def _close_month(play: Play, gain: Gain, *, popular: bool) -> tuple[Play, Events]:
    """I7 and I9."""
    was, settings = play.idea, play.settings
    supporters = was.supporters + gain.total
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
    play, whose = play.with_idea(idea), (idea.player, idea.title)
    happened: list[Event] = [
        events.Moved(*whose, gain.total // months.STUD),
        events.MonthPlayed(*whose, idea.month, gain.thrown, gain.popular, gain.luck, supporters),
        *(
            events.BadgeTaken(*whose, new.supporters)
            for new in settings.milestones[was.badges : badges]
        ),
    ]
    if badges == len(settings.milestones):
        joins = tuple(play.ideas[index].title for index in play.waiting)
        play = play.with_idea(idea._replace(stage="waiting", popular=False))
        play = play._replace(waiting=(*play.waiting, play.agenda[0]))
        return play.step_done(), (*happened, events.WaitBegun(*whose, waiting_spot(play), joins))
    if months.is_too_late(settings, badges, coming):
        wanted = settings.milestones[badges].supporters
        missed = events.DeadlineMissed(*whose, supporters, wanted, play.worth(idea))
        return _end(play, MISSED[badges]), (*happened, missed)
    if took_first and settings.calendar == "restart":
        happened.append(events.CalendarRestarted(*whose))
    if popular != was.popular:
        happened.append(events.PopularityChanged(*whose, popular))
    return play.step_done(), tuple(happened)


def _review(play: Play, faces: Faces) -> tuple[Play, Events]:
    """I12."""
    idea, passed = play.idea, passes_review(faces)
    play = _end(play, "passed" if passed else "failed_review")._replace(waiting=play.waiting[1:])
    if not play.waiting:
        play = play._replace(in_review=False, turns_waited=0)
    return play, (events.Reviewed(idea.player, idea.title, _votes(faces), passed),)


def _end(play: Play, fate: Fate) -> Play:
    return play.with_idea(play.idea._replace(stage="ended", fate=fate, popular=False)).step_done()
