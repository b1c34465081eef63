"""Giving any answer with three buttons: back, next and OK."""

from collections import Counter
from typing import Literal, NamedTuple

from companion.engine.prompts import AnswerKeys


class Turning(NamedTuple):
    """How far the buttons have got with the open prompt."""

    page: Literal["answer", "menu", "fix"] = "answer"
    taken: tuple[str, ...] = ()
    at: int | None = None
    """None until it is first turned, so that a stray OK takes only what has a default."""


class Stop(NamedTuple):
    label: str
    line: str | None = None
    """The whole answer, if this completes it."""


def stops(wheel: AnswerKeys, taken: tuple[str, ...], default: str | None) -> list[Stop]:
    found = [Stop(default, default)] if default is not None and not taken else []
    if len(taken) >= wheel.least:
        found.append(Stop("send", wheel.joiner.join(taken)) if taken else Stop("none", "none"))
    for key in wheel.keys if wheel.repeats else Counter(wheel.keys) - Counter(taken):
        is_last = len(taken) + 1 >= wheel.most
        found.append(Stop(key, wheel.joiner.join((*taken, key)) if is_last else None))
    return list(dict.fromkeys(found))
