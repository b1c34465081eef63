"""What import-linter cannot see: who prints, who names an option, and who knows a setting."""

import ast
import re
from pathlib import Path
from string import Formatter

import companion
from companion.catalogue import OUR_GAMES, find_game
from companion.ui.text import remedies as typed_remedies
from companion.ui.web import remedies as web_remedies

PACKAGE = Path(companion.__file__).parent
CORE = ("app", "referee", "store", "tournament", "simulate")


def nodes(kind, *folders):
    """Each node of that kind with its file. Docstrings are left out."""
    files = [file for folder in folders for file in (PACKAGE / folder).rglob("*.py")]
    assert files
    for file in files:
        everything = list(ast.walk(ast.parse(file.read_text("utf-8"))))
        docstrings = {node.value for node in everything if isinstance(node, ast.Expr)}
        for node in everything:
            if isinstance(node, kind) and not (kind is ast.Constant and node in docstrings):
                yield file.relative_to(PACKAGE).as_posix(), node


def strings(*folders):
    return [(f, node.value) for f, node in nodes(ast.Constant, *folders) if type(node.value) is str]


def test_the_application_never_prints_asks_or_exits():
    calls = [(file, ast.unparse(call.func)) for file, call in nodes(ast.Call, *CORE)]
    forbidden = re.compile(r"print|input|exit|sys\.(exit|std.*)|SystemExit")
    assert [call for call in calls if forbidden.fullmatch(call[1])] == []


def test_the_application_names_no_option_command_or_key():
    remedy = re.compile(r"--[a-z]|companion (resume|tournament|games|stats)|\b[Tt]ype |Enter\b")
    assert [found for found in strings(*CORE) if remedy.search(found[1])] == []


def test_no_front_end_and_no_tournament_knows_a_setting_by_name():
    settings = {key for game in OUR_GAMES for key in find_game(game).settings.model_fields}
    # These words also name a tournament's format, a kind of prompt, or a field of any board.
    settings -= {"name", "lanes", "track", "length", "dice"}
    spellings = settings | {f"--{key.replace('_', '-')}" for key in settings} | {"--track"}
    assert [found for found in strings("ui", *CORE) if found[1] in spellings] == []


def test_every_remedy_is_for_a_code_that_exists_and_is_given_its_data():
    below = (*CORE, "engine", "games")
    codes = {text for file, text in strings(*below, "ui") if not file.endswith("remedies.py")}
    assert typed_remedies.REMEDIES.keys() | web_remedies.REMEDIES.keys() <= codes
    for file, call in nodes(ast.Call, *below):
        code = call.args[1] if len(call.args) > 1 else None
        if isinstance(code, ast.Constant) and code.value in typed_remedies.REMEDIES:
            wanted = {part[1] for part in Formatter().parse(typed_remedies.REMEDIES[code.value])}
            assert wanted - {None} <= {keyword.arg for keyword in call.keywords}, (file, code.value)
