"""Keeping a fault in somebody's game from being taken for one of the companion's."""

import dataclasses
import sysconfig
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import companion
from companion.engine.errors import GameFault, Problem
from companion.engine.settings import Settings

_OURS = str(Path(companion.__file__).parent)
_LIBRARIES = ("pydantic", "pydantic_core")


def error_in_words(error: BaseException) -> str:
    """Such as "pig.py, line 12: NameError: name 'x' is not defined."."""
    text, place = str(error).partition("\n")[0], ""
    if isinstance(error, SyntaxError) and error.filename:
        text, place = error.msg, f"{Path(error.filename).name}, line {error.lineno}: "
    else:
        for frame in filter(_is_the_authors, traceback.extract_tb(error.__traceback__)):
            place = f"{Path(frame.filename).name}, line {frame.lineno}: "
    if _is_from_dataclass_on_settings(error):
        return f"{place}Leave out @dataclass above a class of settings."
    kind = "" if isinstance(error, Problem) else f"{type(error).__name__}: "
    return f"{place}{kind}{text}".rstrip(".: ") + "."


def guarded(title: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """The same function, but any error that is not a refusal becomes a `GameFault`."""

    def call(*arguments: Any) -> Any:
        try:
            return function(*arguments)
        except Problem:
            raise
        except (Exception, SystemExit) as error:
            raise GameFault(title, error_in_words(error)) from error

    return call


def _is_from_dataclass_on_settings(error: BaseException) -> bool:
    """That is an easy slip, and Python's own words for it do not name the cause."""
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    decorated = (f.f_locals.get("cls") for f in frames if f.f_globals is vars(dataclasses))
    return any(isinstance(one, type) and issubclass(one, Settings) for one in decorated)


def _is_the_authors(frame: traceback.FrameSummary) -> bool:
    file = Path(frame.filename)
    is_standard = file.is_relative_to(sysconfig.get_path("stdlib")) and not any(
        part.endswith("-packages") for part in file.parts
    )
    is_library = is_standard or any(part in _LIBRARIES for part in file.parts)
    return not (is_library or file.is_relative_to(_OURS) or frame.filename.startswith("<"))
