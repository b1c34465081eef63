"""`--web`. The server's code loads only if it is asked for."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.ui.cli.options import Common
from companion.ui.cli.output.json_lines import record_of, write_json
from companion.ui.terminal.drawing.lines import drawn
from companion.ui.terminal.transcript import say, text_width, write_lines


@contextmanager
def served(common: Common, *, has_lobby: bool = False) -> Iterator[Common]:
    if not common.web:
        yield common
        return
    from companion.ui.web.server import Server
    from companion.ui.web.site import Site

    with Server(common.log_path, common.port, on_lan=common.lan) as server:
        yield common._replace(site=Site(server.hub, server.invitation(), has_lobby=has_lobby))


def introduce(common: Common) -> None:
    """Prints how to join, once, where no game is on the screen to do it."""
    if common.site is None or common.site.is_introduced:
        return
    invitation, common.site.is_introduced = common.site.invitation, True
    if common.as_json:
        write_json([record_of(invitation)])
    else:
        say(invitation.text.partition(" Type")[0], *invitation.details)
        write_lines(drawn(invitation.drawing, text_width()))
