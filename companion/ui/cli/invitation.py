"""`--web`: opening the port, and telling people how to join."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from companion.referee.messages import Notice
from companion.ui.cli.options import SharedOptions
from companion.ui.cli.output.json_lines import notice_record, write_json
from companion.ui.terminal.charset import can_draw
from companion.ui.terminal.drawing.lines import cropped
from companion.ui.terminal.printing import say, text_width, write_lines

if TYPE_CHECKING:
    from companion.ui.web.links import Links
    from companion.ui.web.server import WebServer


@contextmanager
def web_server(shared: SharedOptions) -> Iterator["WebServer | None"]:
    """None unless the pages are asked for. Only then is the server's code loaded."""
    if not shared.wants_pages:
        yield None
        return
    from companion.ui.web.server import WebServer

    with WebServer(shared.log_path, shared.port, on_lan=shared.lan) as server:
        yield server


def invitation_to(links: "Links", *, on_lan: bool) -> Notice:
    details = (f"Play: {links.play}", f"Watch: {links.watch}")
    if not on_lan:
        text = "The table is in this computer's browser. For phones, add --lan."
        return Notice("join", text, details)
    import segno  # Only --lan needs it.

    code = io.StringIO()
    segno.make_qr(links.play, error="l").terminal(code, border=2, compact=True)
    drawing = tuple(code.getvalue().splitlines()) if can_draw() else ()
    return Notice("join", "Scan this with a phone.", details, drawing=drawing, code="join")


def print_invitation(invitation: Notice, *, as_json: bool) -> None:
    """For when no game is on the screen to show it."""
    if as_json:
        write_json([notice_record(invitation)])
    else:
        say(invitation.text, *invitation.details)
        write_lines(cropped(invitation.drawing, text_width()))
