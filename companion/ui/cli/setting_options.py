"""The options that give a game's settings: `--rules`, `--set`, and those that the games add."""

from collections.abc import Callable, Mapping, Sequence
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from companion.app.house_rules import HouseRules
from companion.catalogue import OUR_GAMES, find_game, is_file_name, setting_options, use_file
from companion.engine.errors import Unreadable
from companion.engine.game import AnyGame
from companion.engine.options import OptionCommand, SettingOption
from companion.engine.text import quoted
from companion.ui.cli.signatures import CliFunction, keyword, with_parameters

GameKey = Annotated[
    str, typer.Argument(metavar="GAME", help=f"{', '.join(OUR_GAMES)}, one of yours, or FILE.py.")
]
_Assignments = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Any setting.")
]
_RulesFile = Annotated[
    str | None, typer.Option("--rules", metavar="BOOK|FILE", help="A rule book, or a TOML file.")
]


def game_named(typed: str) -> AnyGame:
    """The game with that key, or in that Python file."""
    return use_file(Path(typed)) if is_file_name(typed) else find_game(typed)


class GivenSettings(NamedTuple):
    """What a command line says about settings."""

    options: Mapping[SettingOption, str | bool]
    assignments: Sequence[str]
    rules_file: str | None

    def house_rules(self, game: AnyGame) -> HouseRules:
        """From the weakest to the strongest: an option's file, `--rules`, `--set`, an option."""
        rules = HouseRules(game)
        for option, value in self.options.items():
            if option.may_be_a_file:
                rules.add_file_or_value(option.key, str(value))
        if self.rules_file:
            from companion.app.rule_books import add_book_or_file  # Most games have none.

            add_book_or_file(rules, game, self.rules_file)
        for assignment in self.assignments:
            key, equals, text = assignment.partition("=")
            if not equals:
                raise Unreadable(f"{quoted(assignment)} has no value.", expected="--set KEY=VALUE")
            rules.add_options({key: text.strip()})
        rules.add_options({o.key: v for o, v in self.options.items() if not o.may_be_a_file})
        return rules


def with_settings(name: OptionCommand) -> Callable[[CliFunction], CliFunction]:
    """Give a command the options for settings. It gets them all in its parameter `settings`."""
    options = {f"setting_{option.key}": option for option in setting_options(name)}

    def decorate(command: CliFunction) -> CliFunction:
        def run(assignments: list[str] | None, rules_file: str | None, **given: Any) -> None:
            values = {option: given.pop(parameter) for parameter, option in options.items()}
            chosen = {option: v for option, v in values.items() if v is not None and v is not False}
            command(settings=GivenSettings(chosen, assignments or (), rules_file), **given)

        added = [_parameter(parameter, option) for parameter, option in options.items()]
        added += [
            keyword("assignments", _Assignments, None),
            keyword("rules_file", _RulesFile, None),
        ]
        return with_parameters(run, command, added, ("settings",))

    return decorate


def _parameter(name: str, option: SettingOption) -> Parameter:
    flag = f"--{option.key.replace('_', '-')}"
    described = typer.Option(flag, metavar=option.placeholder, help=option.help)
    if option.placeholder is None:
        return keyword(name, Annotated[bool, described], False)
    return keyword(name, Annotated[str | None, described], None)
