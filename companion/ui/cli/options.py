"""The options that several commands share. They may stand before or after the command."""

import os
from collections.abc import Callable
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from companion.app.dice_sources import DEVICE_KINDS, PLAIN_KINDS
from companion.catalogue import use_file
from companion.data_folder import data_folder
from companion.engine.text import listed
from companion.ui.cli.signatures import CliFunction, keyword, with_parameters
from companion.ui.terminal.streams import has_keyboard

DICE_SOURCES = listed([*PLAIN_KINDS, *DEVICE_KINDS.values()], "or")
Seed = Annotated[
    int | None, typer.Option(metavar="N", help="Makes the computer's dice repeatable.")
]
GameId = Annotated[
    int | None,
    typer.Argument(metavar="[ID]", min=1, max=2**62, help="Default: the game played last."),
]
Yes = Annotated[bool, typer.Option("--yes", help="Go ahead with what would be asked about.")]
_DB_HELP = "The log. Default: $COMPANION_DB, or your data folder."
_SHARED: dict[str, Any] = {
    "dice": Annotated[
        str | None, typer.Option(metavar="SOURCE", help=f"{DICE_SOURCES}. Default: auto.")
    ],
    "speak": Annotated[bool, typer.Option("--speak", help="Say the moves aloud.")],
    "display": Annotated[
        bool, typer.Option("--display", help="Use an OLED on this computer's I2C bus.")
    ],
    "web": Annotated[bool, typer.Option("--web", help="Show the table in a browser too.")],
    "port": Annotated[
        int | None, typer.Option("--port", metavar="N", min=0, max=65535, help="For --web.")
    ],
    "lan": Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")],
    "game_files": Annotated[
        list[Path] | None,
        typer.Option("--game-file", metavar="FILE.py", help="Also load the game in this file."),
    ],
    "db": Annotated[Path | None, typer.Option("--db", metavar="FILE", help=_DB_HELP)],
    "as_json": Annotated[bool, typer.Option("--json", help="Print JSON Lines only.")],
}
"""By their fields in `SharedOptions`."""
FOR_THE_LOG = ("db", "as_json")
FOR_A_TABLE = tuple(_SHARED)


class SharedOptions(NamedTuple):
    """The shared options of a whole command line."""

    db: Path | None = None
    as_json: bool = False
    dice: str | None = None
    speak: bool = False
    display: bool = False
    web: bool = False
    port: int | None = None
    lan: bool = False
    game_files: list[Path] | None = None

    @property
    def log_path(self) -> Path:
        if chosen := self.db or os.environ.get("COMPANION_DB"):
            return Path(os.path.expanduser(chosen))  # noqa: PTH111 - Path's fails on "~nobody".
        return data_folder() / "companion.db"

    @property
    def wants_pages(self) -> bool:
        return self.web or self.lan or self.port is not None

    @property
    def can_ask(self) -> bool:
        """Whether there is a person to put a question to."""
        return has_keyboard() and not self.as_json


def command_group(name: str, help_text: str) -> typer.Typer:
    return typer.Typer(name=name, help=help_text, add_completion=False, rich_markup_mode=None)


def with_options(*names: str) -> Callable[[CliFunction], CliFunction]:
    """Give a command these shared options. It gets them all in its parameter `shared`."""

    def decorate(command: CliFunction) -> CliFunction:
        wants_context = "context" in signature(command).parameters

        def run(context: typer.Context, **given: Any) -> None:
            values = {name: given.pop(name) for name in names}
            chosen = {name: v for name, v in values.items() if v is not None and v is not False}
            context.obj = (context.obj or SharedOptions())._replace(**chosen)
            for file in chosen.get("game_files", ()):
                use_file(file)
            more = {"context": context} if wants_context else {}
            command(shared=context.obj, **given, **more)

        added = [
            keyword(name, _SHARED[name], SharedOptions._field_defaults[name]) for name in names
        ]
        context = keyword("context", typer.Context, Parameter.empty)
        return with_parameters(run, command, [context, *added], ("shared", "context"))

    return decorate
