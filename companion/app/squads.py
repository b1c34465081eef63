"""Each player's squad, for a game that has squads: from a file, as text, or from the settings."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from companion.app.files import read_small_file
from companion.engine.errors import BadSquad, Illegal, Refused
from companion.engine.game import AnyGame
from companion.engine.squads import Piece
from companion.engine.text import counted, fold

Given = Mapping[str, object]
_FILE_ENDINGS = (".json", ".xws", ".txt")


class Squad(NamedTuple):
    """All the pieces that one player has brought. They may use only some."""

    player: str
    pieces: tuple[Piece, ...]
    file: str = ""


def read_squads(
    game: AnyGame, names: Sequence[str], texts: Sequence[str]
) -> dict[str, Squad | Refused]:
    """A squad for each name in turn, or why it cannot be read."""
    if texts and game.squads is None:
        raise Illegal(f"{game.title} has no squads.", "no_squads")
    if len(texts) > len(names):
        raise Illegal(
            f"There are {counted(len(texts), 'squad')} for {counted(len(names), 'name')}.",
            "too_many_squads",
        )
    squads: dict[str, Squad | Refused] = {}
    for name, text in zip(names, texts, strict=False):
        try:
            squads[name] = read_squad(game, name, text)
        except Refused as refusal:
            squads[name] = refusal
    return squads


def read_squad(game: AnyGame, name: str, text: str) -> Squad:
    """From the file that `text` names, or else from `text` itself."""
    assert game.squads is not None
    path = os.path.expanduser(text.strip("\"' "))  # noqa: PTH111 - Path's fails on "~nobody".
    if not (path.lower().endswith(_FILE_ENDINGS) or os.path.exists(path)):  # noqa: PTH110 - Or NUL.
        return squad_in(game, {game.squads.setting: {name: text}}, name)
    return squad_from_file(game, name, path, read_small_file(Path(path), f"squad file {path}"))


def squad_from_file(game: AnyGame, name: str, file: str, text: str) -> Squad:
    assert game.squads is not None
    try:
        return Squad(name, game.squads.from_file(text), file)
    except BadSquad as refusal:
        raise BadSquad(f"The squad file {file} {refusal}", refusal.instead) from None


def squad_in(game: AnyGame, given: Given, name: str) -> Squad:
    """The squad that the settings give a player. It has no pieces if they give none."""
    assert game.squads is not None
    return Squad(name, game.squads.from_settings(game.settings.read(given), name))


def with_pieces(game: AnyGame, given: Given, name: str, typed: Sequence[str]) -> Given:
    """The settings with these pieces for one player, in place of any that they had."""
    assert game.squads is not None
    before = given.get(game.squads.setting)
    squads = before.items() if isinstance(before, dict) else ()
    others = {player: squad for player, squad in squads if fold(player) != fold(name)}
    return {**given, game.squads.setting: others | {name: ", ".join(typed)}}
