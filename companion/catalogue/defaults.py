"""Giving somebody's game all that it has left out, and checking what its functions return."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import fields, is_dataclass, replace
from inspect import cleandoc
from typing import Any, NoReturn, TypeVar

from companion.catalogue import key_for
from companion.catalogue.faults import guarded
from companion.engine.board import Badge, Board, Figures, Outcome, Row, ranked
from companion.engine.commands import CommandSpec
from companion.engine.errors import Refused
from companion.engine.events import Event
from companion.engine.game import AnyGame, Events, Game, left_out
from companion.engine.moves import Move
from companion.engine.prompts import Prompt
from companion.engine.statistics import Section, Statistic

T = TypeVar("T")
_SCORES = Section("Scores", (Statistic("score", "best", max),))


def completed(game: AnyGame, key: str, docstring: str = "") -> AnyGame:
    """`docstring` is that of the game's file. It gives the rules, unless the game does."""
    own = game.as_written or game
    paragraphs = tuple(" ".join(one.split()) for one in cleandoc(docstring).split("\n\n") if one)
    rules = paragraphs or ("This game has not written its rules down.",)
    whole = replace(
        own,
        key=key,
        as_written=own,
        start=lambda settings, names: _state_and_events("start", own.start(settings, names)),
        prompts=lambda state: _all_of(Prompt, "prompts", own.prompts(state)),
        commands=lambda state: (
            _all_of(CommandSpec, "commands", own.commands(state)) if own.prompts(state) else ()
        ),
        advance=lambda state, move: _advance(own, state, move),
        board=lambda state: _board(own, state),
        outcome=lambda state: None if own.prompts(state) else _outcome(own, state),
        explain=(lambda settings: rules) if own.explain is left_out else own.explain,
        figures=(lambda state: _scores(own, state)) if own.figures is left_out else own.figures,
        statistics=own.statistics or (_SCORES,),
    )
    functions = {
        field.name: guarded(own.title, value)
        for field in fields(whole)
        if callable(value := getattr(whole, field.name)) and not isinstance(value, type)
    }
    return replace(whole, **functions)  # type: ignore[arg-type]


def ready_to_play(game: AnyGame) -> AnyGame:
    """A game that a program has made itself gets its defaults here. One that was found has them."""
    return game if game.key else completed(game, key_for(game.title))


def absent_game(key: str, why: Refused) -> AnyGame:
    """A game that is known only from the log."""

    def refuse(*arguments: object) -> NoReturn:
        raise why

    title = key.replace("-", " ").capitalize()
    parts: dict[str, Any] = dict.fromkeys(("start", "prompts", "advance", "board"), refuse)
    return Game(key=key, title=title, statistics=(_SCORES,), **parts)


def _advance(game: AnyGame, state: Any, move: Move) -> tuple[Any, Events]:
    """Undo needs the earlier state as it was, so a state that could be changed is copied."""
    own = state if _is_frozen(state) else deepcopy(state)
    return _state_and_events("advance", game.advance(own, move))


def _is_frozen(state: object) -> bool:
    try:
        hash(state)
    except TypeError:
        return False
    return isinstance(state, tuple | int | str) or is_dataclass(state)


def _state_and_events(name: str, result: object) -> tuple[Any, Events]:
    is_pair = type(result) is tuple and len(result) == 2
    if not (isinstance(result, tuple) and is_pair and isinstance(result[1], list | tuple)):
        raise TypeError(f"{name} has to return the state and a list of events, like: state, []")
    return result[0], _all_of(Event, name, result[1])


def _all_of(kind: Callable[..., T], name: str, result: object) -> tuple[T, ...]:
    assert isinstance(kind, type)
    if not isinstance(result, Iterable) or isinstance(result, kind):
        raise TypeError(f"{name} has to return a list, not {type(result).__name__}")
    items = tuple(result)
    for item in items:
        if not isinstance(item, kind):
            wanted = 'Say("...")' if kind is Event else kind.__name__
            raise TypeError(f"{name} gave {type(item).__name__} where a {wanted} belongs")
    return items


def _board(game: AnyGame, state: Any) -> Board:
    board = game.board(state)
    if not isinstance(board, Board):
        raise TypeError(f"board has to return a Board, not {type(board).__name__}")
    rows = tuple(map(_with_score, _all_of(Row, "board", board.rows)))
    return replace(board, rows=rows, notes=tuple(map(str, board.notes)))


def _with_score(row: Row) -> Row:
    badges = _all_of(Badge, "a row's badges", row.badges)
    if row.score is None or "score" in row.facts:
        return row
    if type(row.score) is not int:
        raise TypeError(f"a row's score has to be a whole number, not {row.score!r}")
    facts = {"score": row.score, **row.facts}
    return replace(row, facts=facts, badges=(Badge(f"score {row.score:,}"), *badges))


def _outcome(game: AnyGame, state: Any) -> Outcome:
    if game.outcome is left_out:
        outcome: object = ranked(_board(game, state).merits())
    else:
        outcome = game.outcome(state)
    if not isinstance(outcome, Outcome):
        raise TypeError("outcome has to return an Outcome once nobody is asked for anything")
    figures = _scores(game, state) if game.figures is left_out else game.figures(state)
    return replace(outcome, figures=outcome.figures or figures)


def _scores(game: AnyGame, state: Any) -> Figures:
    board = _board(game, state)
    has_scores = any(row.score is not None for row in board.rows)
    return {name: {"score": n} for name, n in board.merits().items()} if has_scores else {}
