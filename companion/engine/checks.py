"""What has to hold for any game, so that it can be shown, saved, undone and replayed."""

import json
from dataclasses import asdict
from typing import Any

from companion.engine.errors import GameFault, Refused
from companion.engine.game import AnyGame, Events
from companion.engine.moves import Answer, Move
from companion.engine.text import listed, quoted


def check_move(game: AnyGame, before: Any, move: Move, after: Any) -> None:
    """Raises `GameFault` if the move does not always lead to `after`, or if that is unsound."""
    again, events = game.advance(before, move)
    _, events_again = game.advance(before, move)
    if (game.board(again), events) != (game.board(after), events_again):
        raise GameFault(
            game.title,
            "One move led to two different results. A game must not use random numbers or the "
            "clock, or keep anything outside its state. Ask for Dice instead.",
        )
    check_state(game, after, tuple(events))


def check_state(game: AnyGame, state: Any, events: Events) -> None:
    """Raises `GameFault` if the state or its events cannot be shown or saved."""
    prompts, board, outcome = game.answerable(state), game.board(state), game.outcome(state)
    names = [row.name for row in board.rows]
    problems = {
        "It has no outcome, although nobody is asked for anything.": not (prompts or outcome),
        "It has an outcome, although somebody is still asked.": bool(prompts and outcome),
        "Two rows of its board have one name.": len(set(names)) < len(names),
        "One player is asked two things at once, and they have the same topic.": (
            len({(prompt.who, prompt.topic) for prompt in prompts}) < len(prompts)
        ),
        "A track has no length.": any(row.track and row.track.length < 1 for row in board.rows),
    }
    for problem, is_so in problems.items():
        if is_so:
            raise GameFault(game.title, problem)
    for prompt in prompts:
        try:
            prompt.check(prompt.sample(lambda limit: 0))
        except (ValueError, LookupError, TypeError):
            raise GameFault(game.title, f"Nothing can answer {quoted(prompt.text)}.") from None
    game.commands(state)
    try:
        texts = [game.words_for(event) for event in events]
        json.dumps([asdict(board), [event.data() for event in events], texts])
    except TypeError as error:
        raise GameFault(game.title, f"Its board or an event cannot be saved: {error}.") from None


def refused_own_move(game: AnyGame, move: Move, refusal: Refused) -> GameFault:
    """For a move that a prompt offered, or that the game's own policy made."""
    text = f"It refused a move that it had offered, or that its policy made ({move_in_words(move)})"
    return GameFault(game.title, f"{text}: {refusal}")


def move_in_words(move: Move) -> str:
    if isinstance(move, Answer):
        return f"{move.who}: {move.value!r}"
    return " ".join([move.name, *map(str, move.args.values())])


def check_places(game: AnyGame, state: Any, everybody: tuple[str, ...]) -> None:
    """Raises `GameFault` if a result names somebody twice, or somebody who is not playing."""
    outcome = game.outcome(state)
    placed = [name for place in outcome.places for name in place] if outcome else []
    if len(set(placed)) < len(placed) or not set(placed) <= set(everybody):
        text = f"Its result names {listed(placed)}, but {listed(everybody)} played."
        raise GameFault(game.title, text)
