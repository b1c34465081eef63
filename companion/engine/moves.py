"""What changes a game: an answer to a prompt, or a command given out of turn."""

from collections.abc import Mapping
from dataclasses import dataclass

Value = int | str | tuple[int, ...] | tuple[str, ...]
Arguments = Mapping[str, int | str]


# Nothing changes an answer. It is not frozen, because that would slow every simulated move.
@dataclass(slots=True, unsafe_hash=True)
class Answer:
    """A move that answers the prompt with the same `who` and `topic`."""

    who: str
    topic: str
    value: Value
    insisted: bool = False
    """The rules doubted it, and the players confirmed it."""

    @property
    def dice(self) -> tuple[int, ...]:
        """The number on each die, if it answers a `Dice`."""
        return self.value  # type: ignore[return-value]

    @property
    def picked(self) -> tuple[str, ...]:
        """The options or tokens, if it answers a `Pick` or a `Draw`."""
        return self.value  # type: ignore[return-value]


@dataclass(frozen=True)
class Command:
    """A move that no prompt asked for, such as firing a nitro or placing a car."""

    name: str
    args: Arguments
    insisted: bool = False


Move = Answer | Command
