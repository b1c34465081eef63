"""How long a game is likely to take."""

from companion.games.ideas.analysis.fates import prospects
from companion.games.ideas.notation import FACES
from companion.games.ideas.settings import IdeasSettings
from companion.games.ideas.state import SURE_TRY, IdeasState
from companion.games.ideas.text.wording import quick_rule

SECONDS_A_THROW = 10
"""Our guess, for finding the die, throwing it, entering it and moving the piece."""


def likely_throws(settings: IdeasSettings, players: int) -> float:
    """The average number of throws in a game.

    Ideas that are live together end at about the same time, so they are counted in batches. A batch
    is played only if no earlier idea has passed.
    """
    idea = prospects(settings.model_copy(update={"quick": False}), developed=False)
    pool, wave = settings.pool_for(players), players * settings.live_ideas
    failing = 1 - idea.fates["passed"]
    ideas = sum(min(wave, pool - had) * failing**had for had in range(0, pool, wave))
    return ideas * (_likely_tries(settings) + idea.throws)


def _likely_tries(settings: IdeasSettings) -> float:
    """The average number of throws that it takes to have an idea."""
    if not settings.quick:
        return len(FACES) / len(settings.idea_faces)
    missing = (len(FACES) - len(settings.idea_faces)) / len(FACES)
    return sum(missing**missed for missed in range(SURE_TRY))


def forecast(state: IdeasState) -> str:
    settings, players = state.settings, len(state.names)
    text = f"This is likely to take {_length(settings, players)}."
    return text if settings.quick else f"{text} Type quick now for {_offer(settings, players)}"


def quick_advice(settings: IdeasSettings, players: int) -> str:
    usual = _length(settings.model_copy(update={"quick": False}), players)
    return f"A full game is likely to take {usual}. Say yes for {_offer(settings, players)}"


def lengths(settings: IdeasSettings, players: int) -> str:
    full, quick = (
        _length(settings.model_copy(update={"quick": is_quick}), max(players, 1))
        for is_quick in (False, True)
    )
    return f"A full game takes {full}, and a quick one {quick}."


def _offer(settings: IdeasSettings, players: int) -> str:
    quick = _length(settings.model_copy(update={"quick": True}), players)
    return f"{quick}, with our own house rule: {quick_rule(settings)}."


def _length(settings: IdeasSettings, players: int) -> str:
    throws = likely_throws(settings, players)
    minutes = _rounded(throws * SECONDS_A_THROW / 60, 5)
    return f"about {_rounded(throws, 10):,} throws ({minutes:,} minutes)"


def _rounded(number: float, step: int) -> int:
    return max(round(number / step), 1) * step
