"""The commands that find, check, install and simulate devices."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from companion.ui.cli.options import Db, Dice, Json
from companion.ui.cli.startup import finish_starting

BoardName = Literal["pico", "xiao"]
_BOARDS = "pico: a keypad. xiao: three buttons, and a camera if it has one."

dice = typer.Typer(help="Find and check dice devices, and read photos.", rich_markup_mode=None)
tray = typer.Typer(help="Work with a dice tray.", rich_markup_mode=None)


@dice.command("list")
def list_devices(context: typer.Context, db: Db = None, as_json: Json = False) -> None:
    """Find trays, smart dice and cameras. None is opened."""
    from companion.ui.cli import devices

    devices.list_all(context.obj.plus(db, as_json))


@dice.command()
def check(context: typer.Context, dice: Dice = None, db: Db = None, as_json: Json = False) -> None:
    """Show a device's throws as they come, or why none do, and help to aim a camera."""
    from companion.ui.cli import devices

    finish_starting()
    devices.check(context.obj.plus(db, as_json, dice))


@dice.command()
def read(
    context: typer.Context,
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO...")],
    expect: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Decline any other number of dice.")
    ] = None,
    reader: Annotated[
        Literal["host", "tray"], typer.Option(help="The webcam's reader, or the firmware's.")
    ] = "host",
    annotate: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save pictures of what was seen.")
    ] = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Read the dice in photos."""
    from companion.ui.cli.photos import read_all

    finish_starting()
    read_all(photos, expect, reader, annotate, context.obj.plus(db, as_json).as_json)


@tray.command()
def install(
    board: Annotated[BoardName, typer.Option(help=_BOARDS)],
    port: Annotated[
        str | None, typer.Option("--port", metavar="PORT", help="Default: the one such board.")
    ] = None,
) -> None:
    """Copy the firmware to a board that has MicroPython."""
    from adapters import boards
    from adapters.serial.ports import NoTray
    from companion.engine.errors import Illegal
    from companion.ui.terminal.transcript import say

    try:
        boards.install(board, port, say)
    except NoTray as trouble:
        raise Illegal(str(trouble)) from None


@tray.command()
def simulate(board: Annotated[BoardName, typer.Option(help=_BOARDS)] = "pico") -> None:
    """Run a tray's firmware here, with your keyboard as its keys."""
    from companion.ui.cli import simulated_tray

    finish_starting()
    simulated_tray.run(board)
