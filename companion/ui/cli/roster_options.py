"""`--roster`, and the options that say how to read that file."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from companion.app.tournaments.drafts import read_roster_file
from companion.engine.errors import Illegal
from companion.engine.text import listed, quoted
from companion.tournament.rosters.choices import Choices
from companion.tournament.rosters.racers import Roster
from companion.ui.cli.options import SharedOptions
from companion.ui.cli.signatures import CliFunction, keyword, with_parameters
from companion.ui.terminal.printing import say
from companion.ui.terminal.questions import ask_alone
from companion.ui.terminal.rosters import ask_about_roster, roster_lines
from companion.ui.text.rosters import read_lines


def _option(kind: Any, metavar: str, text: str) -> Any:
    return Annotated[kind | None, typer.Option(metavar=metavar, help=text)]


_OPTIONS = {
    "roster": _option(Path, "FILE", "A list of names, CSV or a spreadsheet."),
    "encoding": _option(str, "NAME", "The roster's, like mac_roman."),
    "sheet": _option(list[str], "SHEET", "Its name or number. Repeat it to join sheets."),
    "name_column": _option(list[str], "COLUMN", "Its heading or number. Twice: first, last name."),
    "number_column": _option(str, "COLUMN", "Or none."),
    "group_column": _option(str, "COLUMN", "Or none."),
    "car_column": _option(str, "COLUMN", "Or none."),
    "skip_lines": _option(list[str], "LINES", "Lines that are no racers, like 3,7-9."),
    "keep_lines": _option(list[str], "LINES", "Lines that are racers."),
}


class RosterFile(NamedTuple):
    """A roster file, with what the command line says about it."""

    path: Path
    choices: Choices

    def read(self, shared: SharedOptions, *, asks: bool = True) -> Roster:
        """At a keyboard it asks until the organiser agrees. Raises `Quit` if they leave."""
        read = partial(read_roster_file, self.path)
        if shared.can_ask and asks:
            return read(ask_about_roster(ask_alone, read, self.choices))
        roster = read(self.choices)
        if roster.spellings and not self.choices.encoding:
            roster = roster._replace(notes=[*roster.notes, _about_the_guess(roster)])
        if not shared.as_json:
            say(*roster_lines(roster))
        return roster


def with_roster(command: CliFunction) -> CliFunction:
    """Give a command these options. It gets a `RosterFile`, or None, in its parameter `roster`."""

    def run(**given: Any) -> None:
        values = {name: given.pop(name) for name in _OPTIONS}
        command(roster=_roster_file(**values), **given)

    added = [keyword(name, annotation, None) for name, annotation in _OPTIONS.items()]
    return with_parameters(run, command, added, ("roster",))


def _roster_file(roster: Path | None, **values: Any) -> RosterFile | None:
    if roster is None:
        # --encoding has always been accepted alone.
        for name in (name for name, value in values.items() if value and name != "encoding"):
            raise Illegal(f"--{name.replace('_', '-')} needs --roster FILE.")
        return None
    return RosterFile(
        roster,
        Choices(
            values["encoding"],
            values["sheet"] or (),
            values["name_column"] or (),
            values["number_column"],
            values["group_column"],
            values["car_column"],
            skipped=read_lines(",".join(values["skip_lines"] or ())),
            kept=read_lines(",".join(values["keep_lines"] or ())),
        ),
    )


def _about_the_guess(roster: Roster) -> str:
    (encoding, text), *others = roster.spellings.items()
    likely = [f"{name} for {quoted(other)}" for name, other in others if _is_wordlike(other)]
    hint = f", such as {listed(likely, 'or')}" if likely else ""
    return f"{encoding} is a guess. If {quoted(text)} is spelt wrongly, give --encoding{hint}."


def _is_wordlike(text: str) -> bool:
    return all(char.isascii() or char.isalpha() or char in "’“”" for char in text)
