"""Every command that the manual shows works, and prints what the manual says."""

import json
import re
import shlex
import subprocess
import sys
import tomllib
import zlib
from importlib.util import find_spec

import pytest

from tests.docs.examples import Command, File, Frame, Script, examples_on
from tests.docs.manual import DOCS, PAGES, ROOT, Page, program_environment
from tests.docs.runner import Runner

# These change the reader's computer or shell, and use nothing of ours that could be checked.
SYSTEM_COMMANDS = (
    "sudo apt install make python3-venv",
    "py -m venv .venv",
    "source .venv/bin/activate",
    ".venv/Scripts/activate",
)
ANY_VALUE = "…"


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if page.blocks()], ids=str)
def test_the_examples_work_in_the_order_shown(page, tmp_path, request):
    examples = examples_on(page)
    with Runner(tmp_path, request.getfixturevalue) as runner:
        for index, example in enumerate(examples):
            match example:
                case File(name, content):
                    (tmp_path / name).write_text(content, "utf-8")
                    later = [one for one in examples[index:] if isinstance(one, Command)]
                    assert any(name in one.words for one in later), f"No command reads {name}."
                case Script(code):
                    program = [sys.executable, "-c", code]
                    subprocess.run(program, cwd=tmp_path, env=program_environment(), check=True)
                case Frame(line):
                    body = line[1 : line.index("*")]
                    assert line == f"@{body}*{zlib.crc32(body.encode()):08x}"
                case Command(["companion" | ".venv/Scripts/companion", *arguments]):
                    check_output(example, runner.run(arguments, example.typed))
                case Command(words, [], [], []):
                    check_other_program(words)
                case _:
                    pytest.fail(f"Only the companion's output can be checked: {example}")


def test_the_manual_builds_the_example_games_line_for_line():
    examples = examples_on(Page(DOCS / "extend" / "writing-a-game.md"))
    built = {one.name: one.content for one in examples if isinstance(one, File)}
    assert built == {file.name: file.read_text("utf-8") for file in DOCS.glob("examples/*.py")}


def check_output(command, output):
    """The lines shown are printed in that order, apart from spacing, with any others between."""
    rest = " ".join(output.split())
    for line in command.printed:
        _, found, rest = rest.partition(" ".join(line.split()))
        assert found, f"{shlex.join(command.words)} did not print\n{line}\nbut\n{output}"
    for shown in command.records:
        records = map(json.loads, output.splitlines())
        assert any(contains(record, shown) for record in records), f"{shown} is not in\n{output}"


def contains(actual, shown):
    if isinstance(shown, dict) and isinstance(actual, dict):
        return all(key in actual and contains(actual[key], shown[key]) for key in shown)
    if isinstance(shown, list) and isinstance(actual, list):
        return len(actual) == len(shown) and all(map(contains, actual, shown))
    return shown in (ANY_VALUE, actual)


def check_other_program(words):
    """These would install packages or run the tests again, so only what they name is checked."""
    match words:
        case ["make", target, *variables]:
            makefile = (ROOT / "Makefile").read_text()
            assert re.search(rf"^{re.escape(target)}:", makefile, re.MULTILINE), f"make {target}"
            for variable in variables:
                assert f"$({variable.partition('=')[0]})" in makefile, variable
        case ["pipx" | ".venv/bin/pip" | ".venv/Scripts/pip", "install", package] | [
            "uv",
            "tool",
            "install",
            package,
        ]:
            project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
            assert package in [f".[{extra}]" for extra in project["optional-dependencies"]]
        case [".venv/bin/python", "-m", module, *_]:
            assert find_spec(module), f"There is no module {module}."
        case [".venv/bin/pytest", path]:
            assert (ROOT / path).exists(), f"There is no {path}."
        case _:
            command = shlex.join(words)
            assert command in SYSTEM_COMMANDS, f"This test does not know how to run: {command}"
