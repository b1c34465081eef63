"""Finds the examples on a page. docs/extend/testing.md says how to write one."""

import json
import re
import shlex
from dataclasses import dataclass, field


@dataclass
class File:
    """A file whose content the page shows."""

    name: str
    content: str


@dataclass
class Script:
    """A Python program, which has to run without an error."""

    code: str


@dataclass
class Frame:
    """A frame of the tray's protocol."""

    line: str


@dataclass
class Command:
    """A line for the shell, with what the page says is then typed and printed."""

    words: list[str]
    typed: list[str] = field(default_factory=list)
    printed: list[str] = field(default_factory=list)
    records: list[dict] = field(default_factory=list)


def examples_on(page):
    examples = []
    for info, text in page.blocks():
        match info:
            case ["sh"]:
                examples += [_command(line) for line in text.splitlines()]
            case ["bat"]:
                examples += [_command(line.replace("\\", "/")) for line in text.splitlines()]
            case ["console"]:
                examples.append(_dialogue(text))
            case ["json"]:
                examples[-1].records += map(json.loads, re.split(r"\n(?=\{)", text))
            case ["frame"]:
                examples += map(Frame, text.splitlines())
            case [_, name] if name.startswith("file="):
                examples.append(File(name.removeprefix("file="), text))
            case ["python", name] if name.startswith("more="):
                assert examples[-1].name == name.removeprefix("more=")
                examples[-1].content += f"\n\n{text}"
            case ["python", "run"]:
                examples.append(Script(text))
            case ["text" | "python" | "toml"] if page.name.startswith("docs/extend/"):
                pass  # A diagram or a sketch of code, which claims nothing about a command.
            case _:
                raise AssertionError(f"{page} has a block of a kind that is not tested:\n{text}")
    return examples


def _command(line):
    return Command(shlex.split(line, comments=True))


def _dialogue(text):
    first, *lines = text.splitlines()
    assert first.startswith("$ "), f"A console block must start with a command:\n{text}"
    command = _command(first.removeprefix("$ "))
    for line, following in zip(lines, [*lines[1:], "> "], strict=True):
        if line.startswith("> "):
            # A refused line leaves the exit status at 0, so only its reply shows that it worked.
            assert not following.startswith("> "), f"Show the reply to {line!r} in:\n{text}"
            command.typed.append(line.removeprefix("> "))
        else:
            command.printed.append(line)
    return command
