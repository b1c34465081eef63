"""Errors that nobody expected, in the real program."""

import json
import subprocess
import sys

import pytest

from tests.support.races import PLAY

_WITH_A_FAULT = """
import companion.__main__, {module}
{module}.{name} = lambda *arguments, **more: 1 / 0
companion.__main__.main()
"""


@pytest.mark.parametrize(
    ("module", "name", "arguments"),
    [
        ("companion.app.games", "list_games", ["games"]),
        ("companion.referee.changes", "undo", [*PLAY, "--dice=typed"]),
    ],
)
def test_it_goes_to_a_file_and_the_message_says_where(errors, module, name, arguments):
    done = subprocess.run(
        [
            sys.executable,
            "-c",
            _WITH_A_FAULT.format(module=module, name=name),
            *arguments,
            "--json",
        ],
        input="3 4\nundo\n4 4\n",
        capture_output=True,
        text=True,
    )
    (error,) = (one for one in map(json.loads, done.stdout.splitlines()) if one["type"] == "error")
    assert (done.returncode, done.stderr.strip()) == (1, error["message"])
    assert (error["code"], str(errors) in error["message"]) == ("unexpected", True)
    assert "ZeroDivisionError" in errors.read_text()
    errors.unlink()
