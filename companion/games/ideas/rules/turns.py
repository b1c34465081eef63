"""The order of play, the turns that need no answer, and the end of the game."""

from companion.api import Event
from companion.engine.game import Events
from companion.games.ideas import events
from companion.games.ideas.rules.positions import spot_of, waiting_spot
from companion.games.ideas.state import NEW_IDEA, IdeasState


def open_turn(state: IdeasState) -> IdeasState:
    """List what the player does in this turn.

    Room for a new idea is judged now, so an idea that ends in this turn is replaced only in the
    next.
    """
    live = tuple(
        index
        for index, idea in enumerate(state.ideas)
        if idea.player == state.player and not idea.fate
    )
    has_room = state.pool > 0 and len(live) < state.settings.live_ideas
    return state._replace(agenda=(*live, NEW_IDEA) if has_room else live)


def carry_on(state: IdeasState) -> tuple[IdeasState, Events]:
    """Play on until somebody has to throw or choose, or the game is over."""
    happened: list[Event] = []
    while True:
        if won := _win(state):
            return state._replace(agenda=()), (*happened, won)
        if not state.agenda:
            state = open_turn(state._replace(turn=state.turn + 1))
            continue
        stage = None if state.agenda[0] == NEW_IDEA else state.idea.stage
        if stage not in ("develop", "waiting"):
            return state, tuple(happened)
        state, event = _develop(state) if stage == "develop" else _wait(state)
        happened.append(event)


def places(state: IdeasState) -> tuple[tuple[str, ...], ...]:
    """The players from first to last (I13). All who passed share first place, then scores count."""
    passers = state.passers
    scores = {name: score for name, score in state.scores().items() if name not in passers}
    by_score = tuple(
        tuple(name for name in scores if scores[name] == score)
        for score in sorted(set(scores.values()), reverse=True)
    )
    return (passers, *by_score) if passers else by_score


def _win(state: IdeasState) -> events.Won | None:
    if state.in_review:
        return None
    if passers := state.passers:
        return events.Won(passers, None)
    if state.pool == 0 and all(idea.fate for idea in state.ideas):
        return events.Won(places(state)[0], max(state.scores().values()))
    return None


def _develop(state: IdeasState) -> tuple[IdeasState, Event]:
    """Move the idea one square along the Develop track (I2)."""
    idea = state.idea._replace(develop_square=state.idea.develop_square + 1)
    if idea.develop_square > state.settings.develop_turns:
        idea = idea._replace(stage="submit")
    passed = events.TurnPassed(idea.player, idea.title, (idea.title,), spot_of(state, idea))
    return state.with_idea(idea).step_done(), passed


def _wait(state: IdeasState) -> tuple[IdeasState, Event]:
    """Wait a turn for the review (I11). The idea that came first moves all the waiting ones."""
    idea, moving = state.idea, tuple[str, ...]()
    if state.agenda[0] == state.waiting[0]:
        if state.turns_waited == state.settings.wait_turns:
            return _open_review(state)
        state = state._replace(turns_waited=state.turns_waited + 1)
        moving = tuple(state.ideas[index].title for index in state.waiting)
    return state.step_done(), events.TurnPassed(
        idea.player, idea.title, moving, waiting_spot(state)
    )


def _open_review(state: IdeasState) -> tuple[IdeasState, Event]:
    group = [state.ideas[index] for index in state.waiting]
    state = state._replace(
        ideas=tuple(
            idea._replace(stage="review") if idea in group else idea for idea in state.ideas
        ),
        agenda=state.waiting + tuple(index for index in state.agenda if index not in state.waiting),
        in_review=True,
    )
    players = tuple(dict.fromkeys(idea.player for idea in group))
    return state, events.ReviewOpened(tuple(idea.title for idea in group), players)
