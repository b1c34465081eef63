"""Errors that nobody expected, in the real program."""

import json
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.support.processes import PATIENCE
from tests.support.races import PLAY

_WITH_A_FAULT = """
import companion.__main__, {module}
{module}.{name} = lambda *arguments, **more: 1 / 0
companion.__main__.main()
"""


def with_a_fault(module, name, *arguments):
    """A command line for the program, in which one function raises."""
    program = _WITH_A_FAULT.format(module=module, name=name)
    return [sys.executable, "-c", program, *arguments, "--json"]


@pytest.mark.parametrize(
    ("module", "name", "arguments"),
    [
        ("companion.app.records.tidying_games", "list_games", ["games"]),
        ("companion.referee.changes", "undo", [*PLAY, "--dice=typed"]),
    ],
)
def test_it_goes_to_a_file_and_the_message_says_where(errors, module, name, arguments):
    done = subprocess.run(
        with_a_fault(module, name, *arguments),
        input="3 4\nundo\n4 4\n",
        capture_output=True,
        text=True,
    )
    (error,) = (one for one in map(json.loads, done.stdout.splitlines()) if one["type"] == "error")
    assert (done.returncode, done.stderr.strip()) == (1, error["message"])
    assert (error["code"], str(errors) in error["message"]) == ("unexpected", True)
    assert "ZeroDivisionError" in errors.read_text()
    errors.unlink()


def test_after_a_fault_in_a_device_the_keyboard_still_plays(errors):
    command = with_a_fault("adapters.serial.ports", "listed_ports", *PLAY)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as program:
        assert str(errors) in program.stderr.readline()
        printed, _ = program.communicate("3 4\n", PATIENCE)
    assert (program.returncode, json.loads(printed.splitlines()[-1])["moves"]) == (0, 1)
    assert "ZeroDivisionError" in errors.read_text()
    errors.unlink()


def test_a_fault_in_a_page_is_told_to_the_browser(errors):
    command = with_a_fault(
        "companion.ui.web.table.pages", "page", *PLAY, "--dice=typed", "--port=0"
    )
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
        invitation = next(one for one in map(json.loads, program.stdout) if one.get("details"))
        port = urlsplit(invitation["details"][0].removeprefix("Play: ")).port
        with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as browser:
            browser.request("GET", "/")
            reply = browser.getresponse()
            assert (reply.status, str(errors) in json.load(reply)["error"]) == (500, True)
        program.communicate(timeout=PATIENCE)
    assert program.returncode == 0
    assert "ZeroDivisionError" in errors.read_text()
    errors.unlink()
