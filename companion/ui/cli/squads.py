"""Each player's squad: from a file, from typed text, or by a question."""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from companion.engine.errors import BadSquad, Illegal, Refused, Unreadable
from companion.engine.game import AnyGame
from companion.engine.text import counted
from companion.ui.cli.house_rules import read_small_file
from companion.ui.terminal.guide import Guide, Question, Setup

Given = Mapping[str, object]
_FILE_ENDINGS = (".json", ".xws", ".txt")


def from_options(
    game: AnyGame, names: Sequence[str], squads: Sequence[str], given: Given, *, can_ask: bool
) -> tuple[Given, dict[str, Refused]]:
    """The settings with the squads that can be read, and the trouble with each of the others."""
    if squads and game.squads is None:
        raise Illegal(f"{game.title} has no squads: leave --squad out.")
    if len(squads) > len(names):
        raise Illegal(
            f"There are {counted(len(squads), 'squad')} for {counted(len(names), 'name')}: "
            "name the players, and give one --squad for each, in their order."
        )
    troubles = {}
    for name, squad in zip(names, squads, strict=False):
        try:
            given = _with_squad(game, given, name, _checked(game, name, squad))
        except Refused as refusal:
            if can_ask:
                troubles[name] = refusal
            elif isinstance(refusal, BadSquad):
                raise Unreadable(f'{refusal} Or type it: --squad "{refusal.instead}".') from None
            else:
                raise
    return given, troubles


def ask(
    guide: Guide, usual: Setup, given: Given, troubles: Mapping[str, Refused] | None = None
) -> Given:
    """Ask those whose squad gave trouble, or else everybody who has none."""
    game, squads = usual.game, usual.game.squads
    if squads is None:
        return given
    settings = game.settings.read(given)
    for name in troubles or ([] if squads.setting in given else usual.names):
        trouble = troubles[name] if troubles else ""
        default = squads.usual(settings, usual.settings, name, len(usual.names))
        question = Question(
            f"{trouble} {squads.question.format(name)}".strip(),
            trouble.instead if isinstance(trouble, BadSquad) else default,
            squads.advice,
            partial(_checked, game, name),
            squads.completions(),
        )
        given = _with_squad(game, given, name, guide.ask(question))
    return given


def _with_squad(game: AnyGame, given: Given, name: str, squad: str) -> Given:
    assert game.squads is not None
    others = given.get(game.squads.setting)
    return {
        **given,
        game.squads.setting: (others if isinstance(others, dict) else {}) | {name: squad},
    }


def _checked(game: AnyGame, name: str, squad: str) -> str:
    assert game.squads is not None
    path = os.path.expanduser(squad.strip("\"' "))  # noqa: PTH111 - Path's fails on "~nobody".
    if path.lower().endswith(_FILE_ENDINGS) or os.path.exists(path):  # noqa: PTH110 - Or on NUL.
        named = f"squad file {path}"
        try:
            squad = game.squads.from_file(read_small_file(Path(path), named))
        except BadSquad as refusal:
            raise BadSquad(f"The {named} {refusal}", refusal.instead) from None
    game.settings.read(_with_squad(game, {}, name, squad))
    return squad
