"""`companion odds ideas`, and the hint."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import get_args

from companion.engine.moves import Value
from companion.engine.odds import Given, Measure, Odds, OddsAnswer, percent
from companion.games.ideas.analysis.fates import prospects
from companion.games.ideas.analysis.live_fates import fates_from
from companion.games.ideas.notation import FACES
from companion.games.ideas.rules import core, months, throws
from companion.games.ideas.settings import IdeasSettings
from companion.games.ideas.state import NEW_IDEA, Fate, Idea, IdeasState
from companion.games.ideas.text.wording import badge_name, fate_names

Fates = Mapping[Fate, float]
_BY_BADGE: tuple[Fate, ...] = ("badge_1k", "badge_5k", "failed_review", "passed")


def before_play(given: Given) -> OddsAnswer:
    settings = IdeasSettings.read(given)
    plain, developed = (prospects(settings, developed=kind).fates for kind in (False, True))
    return OddsAnswer(
        "The exact fate of one submitted idea:",
        (_when_it_throws_again(settings),),
        {"plain": plain, "developed": developed},
        (
            f"{'':<20}{'plain':>12}{'developed':>12}",
            *(
                f"{name:<20}{percent(plain[fate]):>12}{percent(developed[fate]):>12}"
                for fate, name in fate_names(settings).items()
            ),
        ),
        {
            Measure(f"{kind}_{fate}", f"{kind} idea: {name}", True): fates[fate]
            for kind, fates in (("plain", plain), ("developed", developed))
            for fate, name in fate_names(settings).items()
        },
    )


def _when_it_throws_again(settings: IdeasSettings) -> str:
    empty_faces = sum(months.first_brings_nothing(settings, face) for face in FACES)
    if not settings.develop_rerolls:
        return "A developed idea may not throw again, so developing changes nothing."
    if not empty_faces:
        return "Every face brings something, so a developed idea keeps its first throw."
    if empty_faces < settings.first_month_supporters.count(0):
        return "A developed idea throws again while it has no supporters and is not popular."
    return "A developed idea throws again while it has no supporters."


def hint(state: IdeasState) -> OddsAnswer:
    """The chances of each live idea. The one being played comes first, with each of its choices."""
    live = [idea for idea in state.ideas if not idea.fate]
    on_turn = None if state.agenda[0] == NEW_IDEA else state.idea
    choices = _choices(state.settings, on_turn) if on_turn else {}
    outlooks = {idea.title: _fates(state.settings, idea) for idea in live}
    lines = [f"{title}: {_in_words(state.settings, fates)}." for title, fates in outlooks.items()]
    text = "Each live idea's chances:" if live else "No idea is live. A new one has these chances:"
    if on_turn and choices:
        best = max(choices, key=lambda key: choices[key]["passed"])
        text = f"For the best chance of passing the review: {best}."
        lines = [line for line, idea in zip(lines, live, strict=True) if idea is not on_turn]
    elif not live:
        choices = _choices(state.settings, Idea("", 1, "", "idea"))
    lines[:0] = [f"{key}: {_in_words(state.settings, fates)}." for key, fates in choices.items()]
    return OddsAnswer(text, tuple(lines), {"ideas": outlooks, "choices": choices})


def _choices(settings: IdeasSettings, idea: Idea) -> dict[str, Fates]:
    if idea.stage in ("title", "idea"):
        ready = idea._replace(stage="submit")
        return {
            "submit": _fates(settings, ready),
            "develop": _fates(settings, ready._replace(developed=True)),
        }
    if idea.stage == "first_month" and idea.held_face:
        return {key: _fates(settings, _after(settings, idea, key)) for key in ("keep", "again")}
    return {}


def _fates(settings: IdeasSettings, idea: Idea) -> Fates:
    """The chance of each ending, if every choice is made for the best chance of passing."""
    return _nameless_fates(settings, idea._replace(title="", ordinal=1, player=""))


@lru_cache(maxsize=1024)
def _nameless_fates(settings: IdeasSettings, idea: Idea) -> Fates:
    if idea.fate:
        return _mixed([(1, {idea.fate: 1})])
    if choices := _choices(settings, idea):
        return max(choices.values(), key=lambda fates: fates["passed"])
    if idea.stage in ("waiting", "review"):
        passes = throws.passing_chance(settings)
        return _mixed([(passes, {"passed": 1}), (1 - passes, {"failed_review": 1})])
    if idea.stage in ("develop", "submit"):
        lost, accepted = throws.rejection_chance(settings), idea._replace(stage="first_month")
        return _mixed([(lost, {"rejected": 1}), (1 - lost, _fates(settings, accepted))])
    if idea.stage == "first_month" or idea.held_face:
        afters = (_after(settings, idea, (face,)) for face in FACES)
        return _mixed((1 / len(FACES), _fates(settings, after)) for after in afters)
    return fates_from(settings, idea)


def _after(settings: IdeasSettings, idea: Idea, answer: Value) -> Idea:
    alone = IdeasState(settings, (idea.player,), (0,), (idea,), agenda=(0,))
    return core.step(alone, answer)[0].ideas[0]


def _mixed(parts: Iterable[tuple[float, Fates]]) -> Fates:
    total: dict[Fate, float] = dict.fromkeys(get_args(Fate), 0.0)
    for weight, fates in parts:
        for fate, chance in fates.items():
            total[fate] += weight * chance
    return total


def _in_words(settings: IdeasSettings, fates: Fates) -> str:
    badges = (
        f"{badge_name(milestone.supporters)} {percent(sum(fates[f] for f in _BY_BADGE[index:]))}"
        for index, milestone in enumerate(settings.milestones)
    )
    return f"{', '.join(badges)}, passing {percent(fates['passed'])}"


ODDS = Odds(before_play, hint)
