"""What keeps the games easy to find one's way in."""

import ast
from importlib.metadata import entry_points
from pathlib import Path

import pytest

from companion import api, games
from companion.catalogue import ENTRY_POINTS, OUR_GAMES


def test_our_games_are_found_by_their_entry_points():
    found = {one.name: one.load().key for one in entry_points(group=ENTRY_POINTS)}
    assert found == {key: key for key in OUR_GAMES}


@pytest.mark.parametrize("key", OUR_GAMES)
def test_a_game_takes_every_public_name_from_the_api(key):
    files = (Path(games.__file__).parent / key.replace("-", "_")).rglob("*.py")
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8"))))
    imported = {
        (node.module.split(".")[1], alias.name)
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module.startswith("companion.")
        for alias in node.names
    }
    assert {layer for layer, _ in imported} == {"api", "engine", "games"}
    assert not {name for layer, name in imported if layer == "engine"} & set(api.__all__)
