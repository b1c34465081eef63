"""The games that the companion knows. A game's code is loaded only when it is wanted.

Each game is a folder, and all are laid out alike:

    game.py        puts the parts together as `GAME`
    options.py     `OPTIONS`: the settings that have a command-line option of their own
    settings.py    the settings, and setup.py the questions that ask for them
    state.py       the game at one moment
    prompts.py     what the players are asked for
    commands.py    what they may do without being asked
    offers.py      the same, and the choices, as lists for people who do not type
    events.py      what can happen
    stats.py       each player's numbers
    policy.py      how the computer plays, if it does more than throw dice
    rules/         what each move does, and who wins
    text/          events and settings in words, the board, and how to play
    drawing/       the picture on the pages
    analysis/      odds, hints and simulation

A game imports what it needs from `companion.api`. Only options.py imports from the engine itself,
because every command line loads it.
"""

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
