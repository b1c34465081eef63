"""The games that the companion knows. A game's code is loaded only when it is wanted."""

from importlib import import_module

from companion.engine.errors import Unreadable
from companion.engine.game import AnyGame
from companion.engine.text import fold, listed, quoted

REGISTRY = {
    "speed": "companion.games.speed.game",
    "ideas": "companion.games.ideas.game",
    "bmx": "companion.games.bmx.game",
    "space-race": "companion.games.space_race.game",
}
DEFAULT_GAME = next(iter(REGISTRY))


def find_game(key: str) -> AnyGame:
    module = REGISTRY.get(fold(key).replace("_", "-").replace(" ", "-"))
    if module is None:
        raise Unreadable(f"There is no game {quoted(key)}: type {listed(REGISTRY, 'or')}.")
    game: AnyGame = import_module(module).GAME
    return game
