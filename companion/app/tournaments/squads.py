"""What follows a tournament's racer from heat to heat: a squad, and numbers of their own."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.catalogue import find_game, find_logged_game
from companion.engine.errors import Illegal
from companion.engine.game import AnyGame
from companion.engine.text import fold
from companion.tournament.changes import TournamentRules
from companion.tournament.state import Tournament


def without_squads(
    game: AnyGame, given: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The settings that all heats share, and the squads by name, as they are stored."""
    shared = game.settings.read(given).data()
    if game.squads is None:
        return shared, {}
    return shared | {game.squads.setting: {}}, shared[game.squads.setting]


def checked_squad(rules: TournamentRules, name: str, squad: object) -> Any:
    """The squad as it is stored. Raises `Refused` if a heat could not start with it."""
    game = find_game(rules.game)
    if game.squads is None:
        raise Illegal(f"{game.title} has no squads.", "no_squads")
    settings = game.settings.read(rules.settings | {game.squads.setting: {name: squad}})
    size = getattr(settings, game.squads.size_setting)
    if size and len(game.squads.from_settings(settings, name)) > size:
        raise Illegal(f"{name}'s squad is too large, since {game.squads.size_setting} is {size}.")
    game.start(settings, (name, "Rival" if fold(name) != "rival" else "Other"))
    return settings.data()[game.squads.setting][name]


def heat_settings(state: Tournament, names: Sequence[str]) -> dict[str, Any]:
    """The tournament's settings, with the squads and own numbers of these racers and no others."""
    game, settings = find_game(state.rules.game), state.rules.settings
    if game.settings.per_player():
        shared = game.settings.read(settings)
        bots = game.bots(shared, tuple(names))
        known_as = [_original_name(state, name) for name in names]
        settings = shared.for_players((*known_as, *bots), (*names, *bots)).data()
    if game.squads is None:
        return settings
    own = {name: state.squads[name] for name in names if name in state.squads}
    return settings | {game.squads.setting: own}


def _original_name(state: Tournament, name: str) -> str:
    """The name that a racer began with. Empty if it was another racer's, with other numbers."""
    for racer, first in state.original_names.items():
        if state.name(racer) == name:
            return first
    return "" if fold(name) in map(fold, state.original_names.values()) else name


def squad_labels(state: Tournament, name: str) -> list[str]:
    """What each piece of a racer's own squad is. Empty if they have none."""
    game = find_logged_game(state.rules.game)
    if game.squads is None or name not in state.squads:
        return []
    settings = game.settings.read(heat_settings(state, [name]))
    return [piece.label for piece in game.squads.from_settings(settings, name)]
