"""The commands that find, check, install and simulate devices."""

from typing import Annotated, Literal

import typer

from companion.cli.options import Db, Dice, Json
from companion.cli.startup import finish_starting

BoardName = Literal["pico", "xiao"]
_BOARDS = "pico: a keypad. xiao: three buttons."

dice = typer.Typer(help="Find and check dice devices.", rich_markup_mode=None)
tray = typer.Typer(help="Work with a dice tray.", rich_markup_mode=None)


@dice.command("list")
def list_devices(context: typer.Context, db: Db = None, as_json: Json = False) -> None:
    """Find trays and smart dice. No port is opened."""
    from companion.cli import devices

    devices.list_all(context.obj.plus(db, as_json))


@dice.command()
def check(context: typer.Context, dice: Dice = None, db: Db = None, as_json: Json = False) -> None:
    """Show a device's throws as they come, or why none do. Ctrl-C ends it."""
    from companion.cli import devices

    finish_starting()
    devices.check(context.obj.plus(db, as_json, dice))


@tray.command()
def install(
    board: Annotated[BoardName, typer.Option(help=_BOARDS)],
    port: Annotated[
        str | None, typer.Option("--port", metavar="PORT", help="Default: the one such board.")
    ] = None,
) -> None:
    """Copy the firmware to a board that has MicroPython."""
    from adapters import boards
    from adapters.ports import NoTray
    from companion.console.transcript import say
    from companion.engine.errors import Illegal

    try:
        boards.install(board, port, say)
    except NoTray as trouble:
        raise Illegal(str(trouble)) from None


@tray.command()
def simulate(board: Annotated[BoardName, typer.Option(help=_BOARDS)] = "pico") -> None:
    """Run a tray's firmware here, with your keyboard as its keys."""
    from companion.cli import simulated_tray

    finish_starting()
    simulated_tray.run(board)
