"""One key for the desk, from the keyboard or from a phone."""

from collections.abc import Collection, Mapping, Sequence

from companion.table.typed import KEY_PAUSE
from companion.ui.cli.options import Common
from companion.ui.cli.terminals import has_screen
from companion.ui.terminal.one_key import QUIT, read_key


def desk_key(
    common: Common,
    allowed: Collection[str],
    shown: Sequence[str],
    buttons: Mapping[str, str],
    pause: float = KEY_PAUSE,
) -> str:
    """The pages show the lines `shown`, and phones get the `buttons`."""
    if (site := common.site) is None:
        return read_key(allowed, pause)
    choices = {**buttons, **({QUIT: "Other games"} if site.has_lobby else {})}
    with site.offering({"mode": "desk", "lines": shown}, choices) as poll:

        def pressed(seconds: float = 0) -> str | None:
            if (chosen := poll(seconds)) is None:
                return None
            wish, reply = chosen
            reply([])
            site.wants_lobby = wish.text == QUIT
            return wish.text

        if has_screen() and not common.as_json:
            return read_key(allowed, pause, pressed)
        while (key := pressed(1)) is None:
            pass
        return key
