"""Viper's names, so that the same source runs in CPython.

MicroPython's compiler knows these names by itself. What is stored through a pointer is never
negative: a 64-bit computer would not read it back as the board does.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable
    from typing import TypeAlias, TypeVar

    _Function = TypeVar("_Function", bound=Callable[..., object])
    ptr8: TypeAlias = bytearray | memoryview
    ptr32: TypeAlias = array[int]
else:
    ptr8 = ptr32 = object


class micropython:  # noqa: N801
    """Stands in for MicroPython's module of that name, whose decorator compiles to machine code."""

    @staticmethod
    def viper(function: "_Function") -> "_Function":
        return function
