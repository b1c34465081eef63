"""The games that the companion knows. A game's code is loaded only when it is wanted."""

from importlib import import_module

from companion.engine.errors import Unreadable
from companion.engine.game import AnyGame
from companion.engine.options import OptionCommand, SettingOption
from companion.engine.text import fold, listed, quoted

REGISTRY = {
    "speed": "companion.games.speed",
    "ideas": "companion.games.ideas",
    "bmx": "companion.games.bmx",
    "space-race": "companion.games.space_race",
}
DEFAULT_GAME = next(iter(REGISTRY))


def find_game(key: str) -> AnyGame:
    folder = REGISTRY.get(fold(key).replace("_", "-").replace(" ", "-"))
    if folder is None:
        raise Unreadable(
            f"There is no game {quoted(key)}.", "unknown_game", expected=listed(REGISTRY, "or")
        )
    game: AnyGame = import_module(f"{folder}.game").GAME
    return game


def setting_options(command: OptionCommand) -> list[SettingOption]:
    """The options that the games add to a command, each once. No game's rules are loaded."""
    found: dict[str, SettingOption] = {}
    for folder in REGISTRY.values():
        for option in import_module(f"{folder}.options").OPTIONS:
            if command in option.commands:
                found.setdefault(option.key, option)
    return list(found.values())
