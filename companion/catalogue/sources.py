"""Where a game's code is, and loading it from there."""

import sys
import zlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, lru_cache
from importlib.metadata import EntryPoint
from pathlib import Path
from threading import RLock
from types import ModuleType
from typing import NamedTuple

from companion.engine.errors import Refused, file_error_reason
from companion.engine.game import AnyGame, Game

_OUR_PACKAGE = "companion.games."
_loading = RLock()
"""Two tables may want one file at once. A variant loads another game while it is being loaded."""


class CannotLoad(Refused):
    """A game whose code is there, but does not work."""

    default_code = "cannot_load_game"


class PackageSource(NamedTuple):
    """A game in an installed package."""

    key: str
    entry_point: EntryPoint

    @property
    def is_ours(self) -> bool:
        return self.entry_point.module.startswith(_OUR_PACKAGE)

    @property
    def place(self) -> str:
        return f"the package {self.entry_point.module.partition('.')[0]}"

    def load(self) -> AnyGame:
        return _load_package(self.key, self.entry_point.value)


class FileSource(NamedTuple):
    """A game in one Python file."""

    key: str
    file: Path

    @property
    def place(self) -> str:
        return str(self.file)

    def load(self) -> AnyGame:
        """It is loaded again once it has been changed."""
        try:
            code = self.file.read_bytes()
        except (OSError, ValueError) as error:
            reason = file_error_reason(error)
            raise CannotLoad(f"The game file {self.file} cannot be read: {reason}.") from None
        with _loading:
            return _load_file(self.key, self.file, code)


GameSource = PackageSource | FileSource


@cache
def _load_package(key: str, value: str) -> AnyGame:
    entry_point = EntryPoint(key, value, "")
    game = _game_from(key, entry_point.load)
    if entry_point.module.startswith(_OUR_PACKAGE):
        return game
    top = sys.modules[entry_point.module.partition(".")[0]]
    folders = map(Path, getattr(top, "__path__", ()))
    files = sorted(file for folder in folders for file in folder.rglob("*.py"))
    code = (file.read_bytes() for file in files or [Path(top.__file__ or "")])
    return _completed(game, key, code, sys.modules[entry_point.module])


@lru_cache(maxsize=64)
def _load_file(key: str, file: Path, code: bytes) -> AnyGame:
    module = ModuleType(f"companion_game_{key.replace('-', '_')}")
    module.__file__ = str(file)

    def run() -> object:
        sys.modules[module.__name__] = module  # Dataclasses and pydantic look their module up.
        exec(compile(code, file, "exec", dont_inherit=True), vars(module))
        return vars(module).get("GAME")

    return _completed(_game_from(key, run), key, [code], module)


def _game_from(key: str, load: Callable[[], object]) -> AnyGame:
    try:
        game = load()
        if isinstance(game, Game):
            for name, field in game.settings.model_fields.items():
                if field.is_required():
                    raise TypeError(f"the setting {name} has no default")
            return game
    except (Exception, SystemExit) as error:
        from companion.catalogue.faults import error_in_words  # Our games do not need it.

        raise CannotLoad(f"The game {key} cannot be loaded. {error_in_words(error)}") from error
    raise CannotLoad(f"The game {key} cannot be loaded, since it has no GAME = Game(...).")


def _completed(game: AnyGame, key: str, code: Iterable[bytes], module: ModuleType) -> AnyGame:
    from companion.catalogue.defaults import completed  # As above.

    # Another system's line ends are no change to the code.
    checksum = zlib.crc32(b"".join(code).replace(b"\r\n", b"\n"))
    return replace(completed(game, key, module.__doc__ or ""), code_checksum=f"{checksum:08x}")
