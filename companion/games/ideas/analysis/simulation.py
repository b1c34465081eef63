"""How games are simulated: what is measured, and whether ideas are developed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from companion.api import Event, Move
from companion.engine.odds import Given, Measure, Simulation, Trial, seat_names, wins_by_seat
from companion.games.ideas import prompts
from companion.games.ideas.events import ReviewOpened
from companion.games.ideas.game import GAME
from companion.games.ideas.rules import core, turns
from companion.games.ideas.settings import IdeasSettings
from companion.games.ideas.state import NEW_IDEA, IdeasState
from companion.games.ideas.text.wording import fate_names


def _trial(given: Given, players: int | None) -> Trial:
    settings = IdeasSettings.read(given)
    names = GAME.seated(settings, seat_names("Seat", 3 if players is None else players))
    measures = (
        *wins_by_seat(names),
        Measure("rounds", "rounds"),
        Measure("won_by_review", "won by passing a review", True),
        *(Measure(fate, f"ideas: {name}") for fate, name in fate_names(settings).items()),
        Measure("cut_short", "ideas: live at the end"),
        Measure("left_in_pool", "ideas: never had"),
        Measure("reviews", "reviews"),
        Measure("ideas_meet", "ideas meet in a review", True),
    )
    return Trial(core.start(settings, names)[0], names, measures, _measure)


def _measure(state: IdeasState, events: Sequence[Event]) -> Iterator[int]:
    winners, fates = turns.places(state)[0], Counter(idea.fate for idea in state.ideas)
    reviews = [event for event in events if isinstance(event, ReviewOpened)]
    yield from (name in winners for name in state.names)
    yield from (state.round, bool(state.passers))
    yield from (fates[fate] for fate in (*fate_names(state.settings), None))
    yield from (state.pool, len(reviews), any(len(review.ideas) > 1 for review in reviews))


def _always(path: str, state: IdeasState) -> Move | None:
    """Always take `path`. A developed idea throws again while it has got nothing."""
    if state.agenda[0] == NEW_IDEA or state.idea.stage not in ("title", "idea", "first_month"):
        return None
    (prompt,) = prompts.prompts(state)
    return None if prompt.by_chance else prompt.answer(prompt.default or path)


SIMULATION = Simulation(_trial, {path: partial(_always, path) for path in ("submit", "develop")})
