"""`show` and `share`. They take no lock, so they work during a game."""

from typing import Annotated

import typer

from companion.app.games import game_details
from companion.app.sharing import bg_stats_link
from companion.referee.messages import Notice
from companion.store.log import Log
from companion.ui.cli.options import FOR_THE_LOG, GameId, SharedOptions, with_options
from companion.ui.cli.output.json_lines import notice_record, status_record, write_json
from companion.ui.terminal.drawing.lines import paragraphs
from companion.ui.terminal.printing import standing_lines, text_width, write_lines
from companion.ui.terminal.screen import message_lines


@with_options(*FOR_THE_LOG)
def show(
    shared: SharedOptions,
    game_id: GameId = None,
    with_moves: Annotated[bool, typer.Option("--moves", help="List the moves too.")] = False,
) -> None:
    """Show how a game stands."""
    with Log(shared.log_path, writing=False) as log:
        view, moves, note = game_details(log, game_id, with_moves=with_moves)
    if shared.as_json:
        if note:
            write_json([notice_record(Notice("info", note))])
        if with_moves:
            write_json([notice_record(Notice("moves", "The moves", tuple(moves)))])
        write_json([status_record(view)])
        return
    width = text_width()
    lines = standing_lines(view, always_charts=True) + paragraphs(moves, width, hang=2)
    if view.last_move and not with_moves:
        lines += message_lines(view.last_move, view, width)
    coming = [f"Next: {view.prompt.text_with_tip}"] if view.prompt else []
    write_lines(lines + paragraphs([*coming, *filter(None, [note])], width))


@with_options(*FOR_THE_LOG)
def share(shared: SharedOptions, game_id: GameId = None) -> None:
    """Print the link that adds a finished game to the BG Stats app."""
    with Log(shared.log_path, writing=False) as log:
        link = bg_stats_link(log, game_id)
    if shared.as_json:
        write_json([{"type": "link", "url": link}])
    else:
        print(link)
