"""A setting that can have another number for each player, such as a head start."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from pydantic_core import core_schema

from companion.engine.text import fold, visible, whole_number

_OTHERS = ""
"""Among stored names, it stands for everybody who is not named. No player has an empty name."""


@dataclass(frozen=True)
class PerPlayer:
    """The value of such a setting. It has numbers in the order of the seats, or by name."""

    usual: int
    """For everybody who has no number of their own."""
    in_order: tuple[int, ...] = ()
    by_name: tuple[tuple[str, int], ...] = ()

    def numbers(self, names: Sequence[str]) -> tuple[int, ...]:
        own = {visible(name): number for name, number in self.by_name}
        return self.in_order or tuple(own.get(visible(name), self.usual) for name in names)

    def with_numbers(self, numbers: Mapping[str, int]) -> Self:
        own = tuple((name, number) for name, number in numbers.items() if number != self.usual)
        return replace(self, in_order=(), by_name=own)


@dataclass(frozen=True)
class PerPlayerLimits:
    """Makes a field of `PerPlayer` readable and storable. `ge` and `le` are pydantic's names."""

    default: int
    ge: int
    le: int

    @property
    def allowed(self) -> str:
        return (
            f"a whole number from {self.ge} to {self.le:,}, or one for each player, like "
            f"{self.default + 1},{self.default} or Mia:{self.default + 1}"
        )

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        stored = core_schema.plain_serializer_function_ser_schema(self._stored)
        return core_schema.no_info_plain_validator_function(self._read, serialization=stored)

    def spell(self, value: PerPlayer) -> str:
        stored = self._stored(value)
        if isinstance(stored, dict):
            return ", ".join(f"{name}:{n}" if name else str(n) for name, n in stored.items())
        return ",".join(map(str, value.in_order)) or str(stored)

    def _stored(self, value: PerPlayer) -> int | list[int] | dict[str, int]:
        if value.by_name:
            others = {} if value.usual == self.default else {_OTHERS: value.usual}
            return others | dict(value.by_name)
        return list(value.in_order) or value.usual

    def _read(self, given: object) -> PerPlayer:
        if isinstance(given, str) and re.search("[:=]", given):
            parts = (re.split("[:=](?=[^:=]*$)", part) for part in re.split("[,;]", given))
            return self._by_name([(" ".join(part[:-1]), part[-1]) for part in parts])
        if isinstance(given, Mapping):
            return self._by_name(list(given.items()))
        if isinstance(given, str):
            given = re.split(r"\s*[,;/]\s*|\s+", given.strip("[]() "))
        numbers = tuple(map(self._number, given if isinstance(given, list | tuple) else [given]))
        if not numbers:
            raise ValueError(self.allowed)
        return PerPlayer(self.default, numbers) if numbers[1:] else PerPlayer(numbers[0])

    def _by_name(self, pairs: Sequence[tuple[object, object]]) -> PerPlayer:
        own = {str(name).strip(): self._number(number) for name, number in pairs}
        if len(set(map(visible, own))) < len(pairs):
            raise ValueError(self.allowed)
        return PerPlayer(own.pop(_OTHERS, self.default), by_name=tuple(own.items()))

    def _number(self, given: object) -> int:
        # The 000 of 1,000 is no second player's number.
        if isinstance(given, str) and not re.fullmatch(r"0\d+", given.strip()):
            given = whole_number(fold(given))
        if type(given) is not int or not self.ge <= given <= self.le:
            raise ValueError(self.allowed)
        return given
