"""Checking what the functions of somebody's game return, so that a slip is named at once."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, get_args

from companion.engine.board import Badge, Board, Row
from companion.engine.commands import TABLE_WORDS, CommandSpec, OptionArg
from companion.engine.events import Event, Say, Tone
from companion.engine.game import Events
from companion.engine.menus import Draw, Menu
from companion.engine.moves import Answer, Command, Move
from companion.engine.prompts import Prompt
from companion.engine.text import listed

T = TypeVar("T")


def state_and_events(function: str, result: object) -> tuple[Any, Events]:
    if not (type(result) is tuple and len(result) == 2 and isinstance(result[1], list | tuple)):
        raise TypeError(f"{function} has to return the state and a list of events, like: state, []")
    events = _all_of(Event, function, result[1])
    for said in (event for event in events if isinstance(event, Say)):
        _check_tone(said.tone)
    return result[0], events


def checked_prompts(result: object) -> tuple[Prompt, ...]:
    prompts = _all_of(Prompt, "prompts", result)
    for prompt in prompts:
        _check_strings("A prompt's who, topic and text", (prompt.who, prompt.topic, prompt.text))
        if isinstance(prompt, Menu | Draw):
            _check_strings("Options", prompt.bag if isinstance(prompt, Draw) else prompt.options)
    return prompts


def checked_commands(result: object) -> tuple[CommandSpec, ...]:
    specs = _all_of(CommandSpec, "commands", result)
    for spec in specs:
        if not re.fullmatch(r"\S+", spec.name) or spec.name != spec.name.casefold():
            raise ValueError(f"A command's name is one word in small letters, not {spec.name!r}")
        if spec.name in TABLE_WORDS:
            raise ValueError(f"No command can be called {spec.name}, which every game has")
        for arg in (arg for form in spec.forms for arg in form if isinstance(arg, OptionArg)):
            _check_strings("Options", arg.options)
    return specs


def checked_board(board: object) -> Board:
    if not isinstance(board, Board):
        raise TypeError(f"board has to return a Board, not {type(board).__name__}")
    _check_strings(
        "A board's course, progress and notes", (board.course, board.progress, *board.notes)
    )
    for row in _all_of(Row, "board", board.rows):
        badges = _all_of(Badge, "a row's badges", row.badges)
        _check_strings("A row's name and badges", (row.name, *(badge.text for badge in badges)))
        for badge in badges:
            _check_tone(badge.tone)
        track = (row.track.length, row.track.at, row.track.lap) if row.track else ()
        for number in (row.score or 0, *track):
            if type(number) is not int:
                raise TypeError(f"A row's score and track take whole numbers, not {number!r}")
    return board


def checked_policy(move: object) -> Move | None:
    if move is None or isinstance(move, Answer | Command):
        return move
    raise TypeError(f"policy has to return None or a move, such as prompt.answer({move!r})")


def _all_of(kind: Callable[..., T], function: str, result: object) -> tuple[T, ...]:
    assert isinstance(kind, type)
    if not isinstance(result, Iterable) or isinstance(result, kind):
        raise TypeError(f"{function} has to return a list, not {type(result).__name__}")
    items = tuple(result)
    for item in items:
        if not isinstance(item, kind):
            wanted = 'Say("...")' if kind is Event else kind.__name__
            raise TypeError(f"{function} gave {type(item).__name__} where a {wanted} belongs")
    return items


def _check_strings(what: str, values: Iterable[object]) -> None:
    for value in values:
        if not isinstance(value, str):
            raise TypeError(f"{what} have to be strings, so write str({value!r})")


def _check_tone(tone: str) -> None:
    if tone not in get_args(Tone):
        raise ValueError(f"There is no tone {tone!r}: use {listed(get_args(Tone), 'or')}")
