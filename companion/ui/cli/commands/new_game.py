"""`new-game`."""

from typing import Annotated

import typer

from companion.app.new_game import write_new_game
from companion.catalogue import is_file_name, key_for
from companion.ui.cli.options import FOR_THE_LOG, SharedOptions, with_options
from companion.ui.cli.output.json_lines import write_json
from companion.ui.cli.own_command import own_command
from companion.ui.terminal.charset import printable


@with_options(*FOR_THE_LOG)
def new_game(
    shared: SharedOptions,
    name: Annotated[str, typer.Argument(metavar="NAME", help="Its title, or FILE.py.")],
) -> None:
    """Write a small working game, to turn into one of your own."""
    file = write_new_game(name)
    key = key_for(file.stem)
    if shared.as_json:
        write_json([{"type": "new_game", "game": key, "file": str(file.absolute())}])
        return
    command = own_command("play", file if is_file_name(name) else key, "Mia", "Tom")
    # These are not wrapped, so that they can be copied.
    for line in (
        "Your game is in this file:",
        f"  {file}",
        "Play it, then change it:",
        f"  {command}",
    ):
        print(printable(line))
