"""What changes a game: an answer to a prompt, or a command given out of turn."""

from collections.abc import Mapping
from dataclasses import dataclass

Value = int | str | tuple[int, ...] | tuple[str, ...]
Arguments = Mapping[str, int | str]


@dataclass(frozen=True)
class Answer:
    who: str
    topic: str
    value: Value
    insisted: bool = False
    """It was questioned, and the table stood by it."""


@dataclass(frozen=True)
class Command:
    name: str
    args: Arguments
    insisted: bool = False


Move = Answer | Command
