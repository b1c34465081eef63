"""Whose step it is: the order of play, the turns that pass by themselves, and the end."""

from companion.engine.events import Event
from companion.engine.game import Events
from companion.games.ideas import events
from companion.games.ideas.spots import spot_of, waiting_spot
from companion.games.ideas.state import NEW_IDEA, Play


def open_turn(play: Play) -> Play:
    """Room for a new idea is judged now, so an idea that ends takes up its player's turn."""
    live = tuple(
        index
        for index, idea in enumerate(play.ideas)
        if idea.player == play.player and not idea.fate
    )
    has_room = play.pool > 0 and len(live) < play.settings.live_ideas
    return play._replace(agenda=live + (NEW_IDEA,) * has_room)


def carry_on(play: Play) -> tuple[Play, Events]:
    """Play on until somebody has to throw or choose, or the game is over."""
    happened: list[Event] = []
    while True:
        if won := _win(play):
            return play._replace(agenda=()), (*happened, won)
        if not play.agenda:
            play = open_turn(play._replace(turn=play.turn + 1))
            continue
        stage = None if play.agenda[0] == NEW_IDEA else play.idea.stage
        if stage not in ("develop", "waiting"):
            return play, tuple(happened)
        play, event = _develop(play) if stage == "develop" else _wait(play)
        happened.append(event)


def places(play: Play) -> tuple[tuple[str, ...], ...]:
    """I13. All who passed share the first place, and the others follow by their scores."""
    passers = play.passers
    scores = {name: score for name, score in play.scores().items() if name not in passers}
    by_score = tuple(
        tuple(name for name in scores if scores[name] == score)
        for score in sorted(set(scores.values()), reverse=True)
    )
    return (passers, *by_score) if passers else by_score


def _win(play: Play) -> events.Won | None:
    if play.in_review:
        return None
    if passers := play.passers:
        return events.Won(passers, None)
    if play.pool == 0 and all(idea.fate for idea in play.ideas):
        return events.Won(places(play)[0], max(play.scores().values()))
    return None


def _develop(play: Play) -> tuple[Play, Event]:
    """I2."""
    idea = play.idea._replace(develop_square=play.idea.develop_square + 1)
    if idea.develop_square > play.settings.develop_turns:
        idea = idea._replace(stage="submit")
    passed = events.TurnPassed(idea.player, idea.title, (idea.title,), spot_of(play, idea))
    return play.with_idea(idea).step_done(), passed


def _wait(play: Play) -> tuple[Play, Event]:
    """I11. The idea that came first moves the whole group, and opens its review."""
    idea, moving = play.idea, tuple[str, ...]()
    if play.agenda[0] == play.waiting[0]:
        if play.turns_waited == play.settings.wait_turns:
            return _open_review(play)
        play = play._replace(turns_waited=play.turns_waited + 1)
        moving = tuple(play.ideas[index].title for index in play.waiting)
    return play.step_done(), events.TurnPassed(idea.player, idea.title, moving, waiting_spot(play))


def _open_review(play: Play) -> tuple[Play, Event]:
    group = [play.ideas[index] for index in play.waiting]
    play = play._replace(
        ideas=tuple(
            idea._replace(stage="review") if idea in group else idea for idea in play.ideas
        ),
        agenda=play.waiting + tuple(index for index in play.agenda if index not in play.waiting),
        in_review=True,
    )
    players = tuple(dict.fromkeys(idea.player for idea in group))
    return play, events.ReviewOpened(tuple(idea.title for idea in group), players)
