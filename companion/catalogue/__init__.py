"""Finding games and loading their code. A game's code is loaded only when it is wanted.

Code comes from three places: installed packages, the user's games folder, and files that the
command line has named. A key from a log or a request can only choose among those.
"""

import os
import re
from collections.abc import Callable, Mapping
from functools import cache, partial
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from typing import NamedTuple

from companion.catalogue.sources import CannotLoad, FileSource, GameSource, PackageSource
from companion.data_folder import data_folder
from companion.engine.errors import Illegal, Refused, Unreadable
from companion.engine.game import AnyGame
from companion.engine.options import OptionCommand, SettingOption
from companion.engine.text import fold, listed, quoted

ENTRY_POINTS = "companion.games"
OUR_GAMES = ("speed", "ideas", "bmx", "space-race")
"""They are listed first, and nothing else can take their keys."""
DEFAULT_GAME = OUR_GAMES[0]

_named_files: dict[str, FileSource] = {}


class Catalogue(NamedTuple):
    """Every game that can be played, and why each of the others cannot."""

    games: list[AnyGame]
    failures: list[Refused]


def games_folder() -> Path:
    return data_folder() / "games"


def key_for(name: str) -> str:
    """A game's key, from its file's name or from what somebody typed. It is safe in a path."""
    return "-".join(re.findall(r"[^\W_]+", fold(name)))


def is_file_name(text: str) -> bool:
    return text.lower().endswith(".py")


def use_file(file: Path) -> AnyGame:
    """Load a game's file, and know it by its key from now on. Only a person may name the file."""
    source = FileSource(key_for(file.stem), file.absolute())
    if not source.key or source.key in OUR_GAMES:
        raise Illegal(f"A game of yours cannot be called {file.name}: rename it.", "key_taken")
    game = source.load()
    _named_files[source.key] = source
    return game


def named_file(key: str) -> Path | None:
    """The game's file, if it is known only because the command line named it."""
    source = _named_files.get(key)
    return source.file if source and source != _in_the_folder()[0].get(key) else None


def sources() -> dict[str, GameSource]:
    """By key. A named file comes before the games folder, and that before an installed package."""
    return {**_installed(), **_in_the_folder()[0], **_named_files}


def find_game(key: str) -> AnyGame:
    """Raises `Refused` if there is no such game, or if it cannot be loaded."""
    wanted = key_for(key)
    known = _installed() if wanted in OUR_GAMES else sources()
    if wanted in known:
        return known[wanted].load()
    if wanted in OUR_GAMES:
        raise CannotLoad(f"The game {wanted} is not installed: install the companion again.")
    raise Unreadable(
        f"There is no game {quoted(key)}.", "unknown_game", expected=listed(known, "or")
    )


def find_logged_game(key: str) -> AnyGame:
    """For showing results. If the game's code is not here, this has a title and nothing more."""
    try:
        return find_game(key)
    except Refused as refusal:
        from companion.catalogue.defaults import absent_game  # Few logs have such a game.

        return absent_game(key, refusal)


def game_finder() -> Callable[[str], AnyGame]:
    """`find_game`, in a form that also knows the named files in another process."""
    return partial(_find_among, dict(_named_files))


def load_all() -> Catalogue:
    found = Catalogue([], _in_the_folder()[1])
    for source in sources().values():
        try:
            found.games.append(source.load())
        except Refused as failure:
            found.failures.append(failure)
    return found


def setting_options(command: OptionCommand) -> list[SettingOption]:
    """The options that our games add to a command, each once. No game's rules are loaded."""
    found: dict[str, SettingOption] = {}
    for source in _installed().values():
        if isinstance(source, PackageSource) and source.is_ours:
            package = source.entry_point.module.rpartition(".")[0]
            for option in import_module(f"{package}.options").OPTIONS:
                if command in option.commands:
                    found.setdefault(option.key, option)
    return list(found.values())


def _find_among(named_files: Mapping[str, GameSource], key: str) -> AnyGame:
    return named_files[key].load() if key in named_files else find_game(key)


@cache
def _installed() -> dict[str, GameSource]:
    found = [PackageSource(key_for(one.name), one) for one in entry_points(group=ENTRY_POINTS)]
    ours = {source.key: source for source in found if source.is_ours}
    others = sorted((one for one in found if one.key not in OUR_GAMES), key=lambda one: one.key)
    return {one.key: one for one in (*(ours[key] for key in OUR_GAMES if key in ours), *others)}


def _in_the_folder() -> tuple[dict[str, GameSource], list[Refused]]:
    """The files that can be games, and a refusal for each whose name cannot be a key."""
    found, failures = dict[str, GameSource](), list[Refused]()
    folder = games_folder()
    for name in sorted(next(os.walk(folder), ((), (), ()))[2]):
        if is_file_name(name) and not name.startswith((".", "_")):
            key = key_for(name[:-3])
            if key and key not in (*OUR_GAMES, *found):
                found[key] = FileSource(key, folder / name)
            else:
                text = f"{folder / name} is not loaded, since its name is taken: rename it."
                failures.append(CannotLoad(text))
    return found, failures
