"""Each player's squad, for a game that has squads: from a file, or as text."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from companion.app.files import read_small_file
from companion.engine.errors import BadSquad, Illegal, Refused
from companion.engine.game import AnyGame
from companion.engine.text import counted

Given = Mapping[str, object]
_FILE_ENDINGS = (".json", ".xws", ".txt")


def add_squads(
    game: AnyGame, names: Sequence[str], squads: Sequence[str], given: Given
) -> tuple[Given, dict[str, Refused]]:
    """The settings with the squads that can be read, and why each of the others cannot."""
    if squads and game.squads is None:
        raise Illegal(f"{game.title} has no squads.", "no_squads")
    if len(squads) > len(names):
        raise Illegal(
            f"There are {counted(len(squads), 'squad')} for {counted(len(names), 'name')}.",
            "too_many_squads",
        )
    troubles = {}
    for name, squad in zip(names, squads, strict=False):
        try:
            given = with_squad(game, given, name, read_squad(game, name, squad))
        except Refused as refusal:
            troubles[name] = refusal
    return given, troubles


def with_squad(game: AnyGame, given: Given, name: str, squad: str) -> Given:
    assert game.squads is not None
    others = given.get(game.squads.setting)
    return {
        **given,
        game.squads.setting: (others if isinstance(others, dict) else {}) | {name: squad},
    }


def read_squad(game: AnyGame, name: str, squad: str) -> str:
    """A squad as text, from the file that `squad` names or from `squad` itself. It is checked."""
    assert game.squads is not None
    path = os.path.expanduser(squad.strip("\"' "))  # noqa: PTH111 - Path's fails on "~nobody".
    if path.lower().endswith(_FILE_ENDINGS) or os.path.exists(path):  # noqa: PTH110 - Or on NUL.
        named = f"squad file {path}"
        try:
            squad = game.squads.from_file(read_small_file(Path(path), named))
        except BadSquad as refusal:
            raise BadSquad(f"The {named} {refusal}", refusal.instead) from None
    game.settings.read(with_squad(game, {}, name, squad))
    return squad
