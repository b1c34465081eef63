"""The reference lists exactly the commands, options and settings that exist."""

import re
import subprocess
from typing import get_args

import pytest

from companion.catalogue import OUR_GAMES, find_game
from tests.docs.manual import COMPANION, DOCS, Page, program_environment

COMMANDS_PAGE = Page(DOCS / "reference" / "commands.md")
OPTION = re.compile(r"(?<![\w-])--?[a-z][a-z-]*")


def first_column(help_text, heading):
    """What stands at the left in one section of a command's --help."""
    section = help_text.partition(f"\n{heading}:\n")[2].partition("\n\n")[0]
    return re.findall(r"^  (\S+(?: \S+)*)", section, re.MULTILINE)


def options_by_command(*words):
    """Every option of this command and of those below it, as their --help gives them."""
    help_text = subprocess.check_output(
        [*COMPANION, *words, "--help"], env=program_environment(), text=True
    )
    options = OPTION.findall(" ".join(first_column(help_text, "Options")))
    found = {" ".join(["companion", *words]): set(options)}
    for command in first_column(help_text, "Commands"):
        found |= options_by_command(*words, command)
    return found


@pytest.mark.slow
def test_the_commands_and_options_are_those_of_the_program():
    real = options_by_command()
    listed = {
        re.match(r"`(companion(?: [a-z-]+)*)", usage)[1]: set(OPTION.findall(options))
        for usage, _, options in COMMANDS_PAGE.rows("Command")
    }
    assert set(listed) == set(real)
    for command, options in real.items():
        long_options = {option for option in options if option.startswith("--")}
        assert listed[command] | {"--help"} == long_options, command
    explained = {
        option for row in COMMANDS_PAGE.rows("Option") for option in OPTION.findall(row[0])
    }
    assert explained == set().union(*real.values())


@pytest.mark.parametrize("game", OUR_GAMES)
def test_the_settings_are_those_of_the_game(game):
    fields = find_game(game).settings.model_fields
    rows = {
        setting: " ".join(cells)
        for names, *cells in Page(DOCS / "reference" / f"{game}.md").rows("Setting")
        for setting in re.findall(r"`(\w+)`", names)
    }
    assert set(rows) == set(fields)
    for setting, field in fields.items():
        words = [word for word in get_args(field.annotation) if isinstance(word, str)]
        missing = [word for word in words if f"`{word}`" not in rows[setting]]
        assert not missing, f"The reference does not say that {setting} can be {missing}."
