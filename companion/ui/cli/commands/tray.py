"""The `tray` commands, which install and simulate the tray's firmware."""

from typing import Annotated, Literal

import typer

from adapters import boards
from adapters.serial.ports import NoDevice
from companion.engine.errors import Illegal
from companion.ui.cli.devices import simulated_tray
from companion.ui.terminal.printing import say

BoardName = Literal["pico", "xiao"]
_BOARDS = "pico: a keypad. xiao: three buttons, and a camera if it has one."

app = typer.Typer(
    name="tray", help="Work with a dice tray.", add_completion=False, rich_markup_mode=None
)


@app.command()
def install(
    board: Annotated[BoardName, typer.Option(help=_BOARDS)],
    port: Annotated[
        str | None, typer.Option("--port", metavar="PORT", help="Default: the one such board.")
    ] = None,
) -> None:
    """Copy the firmware to a board that has MicroPython."""
    try:
        boards.install(board, port, say)
    except NoDevice as trouble:
        raise Illegal(str(trouble)) from None


@app.command()
def simulate(board: Annotated[BoardName, typer.Option(help=_BOARDS)] = "pico") -> None:
    """Run a tray's firmware here, with your keyboard as its keys."""
    simulated_tray.run(board)
