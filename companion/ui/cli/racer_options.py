"""The options that say more about the racers who are named on a command line."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

import typer

from companion.app.games import Setup
from companion.app.squads import Given, read_squads
from companion.engine.errors import Illegal
from companion.engine.game import AnyGame
from companion.engine.text import counted
from companion.tournament.changes import Racer
from companion.tournament.decisions import checked_detail
from companion.ui.cli.options import SharedOptions
from companion.ui.cli.signatures import CliFunction, keyword, with_parameters
from companion.ui.cli.squad_options import plan_squads


def _option(flag: str, metavar: str, text: str) -> Any:
    return Annotated[list[str] | None, typer.Option(flag, metavar=metavar, help=text)]


_OPTIONS = {
    "numbers": _option("--number", "N", "One for each name, in order."),
    "groups": _option("--group", "GROUP", "One for each name, or one for them all."),
    "squads": _option("--squad", "FILE|SHIPS", "One for each name, in order."),
    "choices": _option("--fly", "SHIPS", "Which of a squad. One for each name."),
}


class RacerDetails(NamedTuple):
    """What `--number`, `--group`, `--squad` and `--fly` say."""

    numbers: Sequence[str] = ()
    groups: Sequence[str] = ()
    squads: Sequence[str] = ()
    choices: Sequence[str] = ()

    def racers(self, names: Sequence[str]) -> list[Racer]:
        groups = list(self.groups) * len(names) if len(self.groups) == 1 and names else self.groups
        for flag, given in (("--number", self.numbers), ("--group", groups)):
            if given and len(given) != len(names):
                raise Illegal(
                    f"{flag} is given {counted(len(given), 'time')} for "
                    f"{counted(len(names), 'name')}: give one for each name, in their order."
                )
        blank = [""] * len(names)
        details = zip(names, self.numbers or blank, groups or blank, strict=True)
        return [Racer(name, checked_detail(n), checked_detail(group)) for name, n, group in details]

    def with_squads(
        self, shared: SharedOptions, game: AnyGame, names: Sequence[str], given: Given
    ) -> Given:
        """The settings, with each name's squad cut to size and its gaps filled. Raises `Quit`."""
        brought = read_squads(game, names, self.squads)
        if not (brought or self.choices or (game.squads and given.get(game.squads.setting))):
            return given
        setup = Setup(game, tuple(names), game.settings.read(given))
        settled = plan_squads(setup, names, given, brought, self.choices, shared).carry_out()
        assert game.squads is not None
        return {**given, game.squads.setting: settled.settings.data()[game.squads.setting]}


def with_racer_details(command: CliFunction) -> CliFunction:
    """Give a command these options. It gets them all in its parameter `details`."""

    def run(**given: Any) -> None:
        command(details=RacerDetails(*(given.pop(name) or () for name in _OPTIONS)), **given)

    added = [keyword(name, annotation, None) for name, annotation in _OPTIONS.items()]
    return with_parameters(run, command, added, ("details",))
