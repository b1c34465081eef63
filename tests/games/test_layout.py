"""What keeps the games easy to find one's way in."""

import ast
from pathlib import Path

import pytest

from companion import games


def imported_modules(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("package", games.REGISTRY.values())
def test_a_game_reaches_the_engine_only_through_the_api(package):
    folder = Path(games.__file__).parent / package.rpartition(".")[2]
    files = [path for path in folder.rglob("*.py") if path.name != "options.py"]
    modules = {module for path in files for module in imported_modules(path)}
    ours = {module for module in modules if module.startswith("companion")}
    outside = {module for module in ours if not module.startswith(package)}
    assert outside == {"companion.api", "companion.api.pages"}
