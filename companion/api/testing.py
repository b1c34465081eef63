"""Checks for a game's author: the random play that our own games have to pass. This is public."""

from collections.abc import Mapping
from contextlib import suppress
from random import Random
from typing import Any

from companion.catalogue.defaults import ready_to_play
from companion.engine.checks import (
    check_move,
    check_places,
    check_state,
    move_in_words,
    refused_own_move,
)
from companion.engine.errors import GameFault, Refused
from companion.engine.game import AnyGame, Game
from companion.engine.moves import Move
from companion.engine.odds import seat_names
from companion.engine.settings import Settings

__all__ = ["check_game"]

_MOVES_SHOWN = 12
_COMMAND_SHARE, _POLICY_SHARE = 0.15, 0.5


def check_game(
    game: Game[Any, Any],
    games: int = 30,
    *,
    settings: Mapping[str, object] | None = None,
    most_moves: int = 5000,
    seed: int = 0,
) -> None:
    """Play it at random with each number of players. Raises `AssertionError` at the first fault.

    Every game has to end, take each answer that it offers, give the same result for the same moves,
    and have a board and events that can be shown and saved. The error lists the last moves.
    """
    ready = ready_to_play(game)
    own, seats = ready.settings.read(settings or {}), ready.seats
    bots = len(ready.bots(own, ()))
    counts = range(max(seats.least - bots, 1), seats.most - bots + 1)
    for number in range(games):
        names, moves = seat_names("Player", counts[number % len(counts)]), list[Move]()
        try:
            _play(ready, own, names, Random(f"{seed}:{number}"), moves, most_moves)
        except GameFault as fault:
            last = "".join(f"\n  {move_in_words(move)}" for move in moves[-_MOVES_SHOWN:])
            where = f"That was in game {number + 1}, for {len(names)}, at move {len(moves)}."
            raise AssertionError(f"{fault}\n{where}{last}") from fault


def _play(
    game: AnyGame,
    settings: Settings,
    names: tuple[str, ...],
    random: Random,
    moves: list[Move],
    most_moves: int,
) -> None:
    """Each move is added to `moves` before it is made, so that a fault can be traced to it."""
    state, events = game.start(settings, names)
    check_state(game, state, tuple(events))
    while game.prompts(state):
        if len(moves) == most_moves:
            raise GameFault(game.title, f"It has not ended after {most_moves:,} moves.")
        move, must_fit = _some_move(game, state, random)
        moves.append(move)
        try:
            after, _ = game.apply(state, move)
        except Refused as refusal:
            if must_fit:
                raise refused_own_move(game, move, refusal) from refusal
            continue
        check_move(game, state, move, after)
        state = after
    everybody = game.current_names(state) if game.current_names else game.everybody(settings, names)
    check_places(game, state, everybody)
    _check_replay(game, game.start(settings, names)[0], moves, state)


def _some_move(game: AnyGame, state: Any, random: Random) -> tuple[Move, bool]:
    """A move, and whether the game has to take it. It may refuse a command."""
    luck = random.random()
    if luck < _COMMAND_SHARE and (commands := game.commands(state)):
        return random.choice(commands).sample(random.randrange), False
    if luck > 1 - _POLICY_SHARE and (move := game.policy(state)):
        return move, True
    prompt = random.choice(game.answerable(state))
    return prompt.answer(prompt.sample(random.randrange)), True


def _check_replay(game: AnyGame, state: Any, moves: list[Move], last: Any) -> None:
    for move in moves:
        with suppress(Refused):
            state, _ = game.apply(state, move)
    if (game.board(state), game.outcome(state)) != (game.board(last), game.outcome(last)):
        text = "The same moves led to another result. Does start use random numbers or the clock?"
        raise GameFault(game.title, text)
