"""The `dice` commands, which find and check devices, and read photos."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from companion.ui.cli.devices import checking
from companion.ui.cli.devices.photos import read_all
from companion.ui.cli.options import FOR_THE_LOG, SharedOptions, with_options

app = typer.Typer(
    name="dice",
    help="Find and check dice devices, and read photos.",
    add_completion=False,
    rich_markup_mode=None,
)


@app.command("list")
@with_options(*FOR_THE_LOG)
def list_devices(shared: SharedOptions) -> None:
    """Find trays, smart dice and cameras. None is opened."""
    checking.list_all(shared)


@app.command()
@with_options("dice", *FOR_THE_LOG)
def check(shared: SharedOptions) -> None:
    """Show a device's throws as they come, or why none do, and help to aim a camera."""
    checking.check(shared)


@app.command()
@with_options(*FOR_THE_LOG)
def read(
    shared: SharedOptions,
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
) -> None:
    """Read the dice in photos."""
    read_all(photos, expect, reader, annotate, shared.as_json)
