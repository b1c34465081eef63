"""The `stats` command."""

from typing import Annotated

import typer

from companion.ui.cli import stats as printing
from companion.ui.cli.options import FOR_THE_LOG, Common, with_options


@with_options(*FOR_THE_LOG)
def stats(
    common: Common,
    game: Annotated[
        str | None,
        typer.Argument(metavar="[GAME]", help="Or dice. Default: every game that was played."),
    ] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Just this one.")] = None,
) -> None:
    """Show each player's figures over all logged games."""
    printing.show(common, game, player)
