"""Giving somebody's game all that it has left out."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import fields, is_dataclass, replace
from inspect import cleandoc
from typing import Any, NoReturn

from companion.catalogue import key_for, return_values
from companion.catalogue.faults import guarded
from companion.engine.board import Badge, Board, Figures, Outcome, Row, ranked
from companion.engine.checks import refused_own_move
from companion.engine.errors import Refused
from companion.engine.game import AnyGame, Events, Game, left_out
from companion.engine.house_rules import house_rules_of
from companion.engine.menus import Menu
from companion.engine.moves import Move
from companion.engine.prompts import Prompt
from companion.engine.settings import Settings
from companion.engine.statistics import Section, Statistic

_SCORES = Section("Scores", (Statistic("score", "best", max),))
_PLAIN_TYPES = frozenset((bool, int, float, str, type(None)))


def completed(game: AnyGame, key: str, docstring: str = "") -> AnyGame:
    """`docstring` is that of the game's file. It gives the rules, unless the game does."""
    own = game.as_written or game
    whole = replace(
        own,
        key=key,
        as_written=own,
        start=lambda settings, names: return_values.state_and_events(
            "start", own.start(settings, names)
        ),
        prompts=lambda state: _prompts(own, state),
        commands=lambda state: (
            return_values.checked_commands(own.commands(state)) if own.prompts(state) else ()
        ),
        advance=lambda state, move: _advance(own, state, move),
        board=lambda state: _board(own, state),
        outcome=lambda state: None if own.prompts(state) else _outcome(own, state),
        explain=lambda settings: _rules(own, settings, docstring),
        policy=lambda state: _policy(own, state),
        figures=lambda state: _figures(own, state),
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

    parts: dict[str, Any] = dict.fromkeys(("start", "prompts", "advance", "board"), refuse)
    return Game(key=key, title=key.replace("-", " ").capitalize(), statistics=(_SCORES,), **parts)


def _prompts(game: AnyGame, state: Any) -> tuple[Prompt, ...]:
    prompts = return_values.checked_prompts(game.prompts(state))
    is_a_variant_of_ours = game.say is not None
    return prompts if is_a_variant_of_ours else tuple(map(_with_tip, prompts))


def _with_tip(prompt: Prompt) -> Prompt:
    """An author's own question may not say what there is to choose from."""
    if isinstance(prompt, Menu) and not (
        prompt.typing_tip or prompt.how_to_answer() in prompt.text
    ):
        return replace(prompt, typing_tip=f"(Type {prompt.how_to_answer()})")
    return prompt


def _policy(game: AnyGame, state: Any) -> Move | None:
    """The simulator does not check a move, so the policy's is checked here."""
    if move := return_values.checked_policy(game.policy(state)):
        try:
            game.check(state, move)
        except Refused as refusal:
            raise refused_own_move(game, move, refusal) from refusal
    return move


def _advance(game: AnyGame, state: Any, move: Move) -> tuple[Any, Events]:
    """Undo needs the earlier state as it was, so a state that could be changed is copied."""
    own = state if _is_frozen(state) else deepcopy(state)
    return return_values.state_and_events("advance", game.advance(own, move))


def _is_frozen(value: Any) -> bool:
    """Whether neither the value nor anything in it can be changed. Having a hash is not enough."""
    if isinstance(value, tuple):
        parts = value
    elif is_dataclass(value) and value.__dataclass_params__.frozen:  # type: ignore[union-attr]
        parts = tuple(getattr(value, field.name) for field in fields(value))
    else:
        return isinstance(value, Settings) or type(value) in _PLAIN_TYPES
    # Most parts are plain, and a call for each of those would slow the simulator.
    return all(_is_frozen(part) for part in parts if type(part) not in _PLAIN_TYPES)


def _board(game: AnyGame, state: Any) -> Board:
    board = return_values.checked_board(game.board(state))
    return replace(board, rows=[_with_score(_with_space(row)) for row in board.rows])


def _with_space(row: Row) -> Row:
    """Says where the piece stands, so that it can be put right after an undo or a fix."""
    if row.track is None or row.position:
        return row
    at, lap = row.track.at, row.track.lap
    space = (f"space {at}" if at else "the start") + (f" of lap {lap}" if lap > 1 else "")
    facts = {"space": at, "lap": lap, **row.facts}
    return replace(row, facts=facts, where=f"on {space}", position=space)


def _with_score(row: Row) -> Row:
    if row.score is None or "score" in row.facts:
        return row
    facts = {"score": row.score, **row.facts}
    return replace(row, facts=facts, badges=(Badge(f"score {row.score:,}"), *row.badges))


def _outcome(game: AnyGame, state: Any) -> Outcome:
    by_the_board = game.outcome is left_out
    outcome = ranked(_board(game, state).scores_or_steps()) if by_the_board else game.outcome(state)
    if not isinstance(outcome, Outcome):
        raise TypeError("outcome has to return an Outcome once nobody is asked for anything")
    return replace(outcome, figures=outcome.figures or _figures(game, state))


def _figures(game: AnyGame, state: Any) -> Figures:
    if game.figures is not left_out:
        return game.figures(state)
    board = _board(game, state)
    return (
        {name: {"score": n} for name, n in board.scores_or_steps().items()}
        if board.has_scores
        else {}
    )


def _rules(game: AnyGame, settings: Settings, docstring: str) -> Sequence[str]:
    if game.explain is not left_out:
        own = game.explain(settings)
        return (own,) if isinstance(own, str) else tuple(map(str, own))
    paragraphs = [" ".join(one.split()) for one in cleandoc(docstring).split("\n\n") if one]
    chosen = [
        f"{rule.label} {settings.spell(rule.setting)} (the setting {rule.setting})."
        for rule in house_rules_of(game)
    ]
    return (*(paragraphs or ["This game has not written its rules down."]), *chosen)
