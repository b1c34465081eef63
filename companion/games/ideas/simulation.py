"""Games for the simulator."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from companion.engine.events import Event
from companion.engine.moves import Move
from companion.engine.odds import Given, Measure, Simulation, Trial, seat_names, wins_by_seat
from companion.games.ideas import asking, rules, turns
from companion.games.ideas.events import ReviewOpened
from companion.games.ideas.game import GAME
from companion.games.ideas.settings import IdeasSettings
from companion.games.ideas.state import NEW_IDEA, Play
from companion.games.ideas.wording import fate_names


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
    return Trial(rules.start(settings, names)[0], names, measures, _measure)


def _measure(play: Play, events: Sequence[Event]) -> Iterator[int]:
    winners, fates = turns.places(play)[0], Counter(idea.fate for idea in play.ideas)
    reviews = [event for event in events if isinstance(event, ReviewOpened)]
    yield from (name in winners for name in play.names)
    yield from (play.round, bool(play.passers))
    yield from (fates[fate] for fate in (*fate_names(play.settings), None))
    yield from (play.pool, len(reviews), any(len(review.ideas) > 1 for review in reviews))


def _always(path: str, play: Play) -> Move | None:
    """A developed idea throws again while it has no supporters."""
    if play.agenda[0] == NEW_IDEA or play.idea.stage not in ("title", "idea", "first_month"):
        return None
    (prompt,) = asking.prompts(play)
    return None if prompt.by_chance else prompt.answer(prompt.default or path)


SIMULATION = Simulation(_trial, {path: partial(_always, path) for path in ("submit", "develop")})
