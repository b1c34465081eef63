"""The settings that a game wants to have as options of their own, such as `--laps`."""

from typing import Literal, NamedTuple

OptionCommand = Literal["play", "tournament", "odds", "simulate"]


class SettingOption(NamedTuple):
    """A shortcut for one setting. Games that have the same `key` share one option."""

    key: str
    help: str
    commands: tuple[OptionCommand, ...]
    placeholder: str | None = "N"
    """What stands for its value in the help. None for a switch, which takes no value."""
    may_be_a_file: bool = False
    """Its value can also name a file of settings. Every other source overrides that file."""
