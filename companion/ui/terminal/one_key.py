"""One key from the keyboard, with no Enter after it."""

import time
from collections.abc import Collection

from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.controls import FormattedTextControl

from companion.ui.terminal.questions import Quit
from companion.ui.text.typed import KEY_PAUSE

ENTER = "\r"
_QUIT = "q"


async def read_key(allowed: Collection[str], pause: float = KEY_PAUSE) -> str:
    """Raises `Quit` for q. A key within `pause` of the last is held or mashed, and is ignored."""
    keys, last_at = KeyBindings(), time.monotonic()

    @keys.add("<any>")
    @keys.add("enter")
    def press(event: KeyPressEvent) -> None:
        nonlocal last_at
        before, last_at = last_at, time.monotonic()
        key = event.data.lower().replace("\n", ENTER)
        if key in (*allowed, _QUIT) and last_at - before >= pause and not event.app.is_done:
            event.app.exit(result=key)

    @keys.add("c-c")
    @keys.add("c-d")
    @keys.add(Keys.SIGINT)
    def leave(event: KeyPressEvent) -> None:
        event.app.exit(result=_QUIT)

    layout = Layout(Window(FormattedTextControl("> "), height=1))
    app = Application[str](layout, key_bindings=keys, erase_when_done=True)
    try:
        key = await app.run_async(set_exception_handler=False)
    except EOFError:
        raise Quit from None
    if key == _QUIT:
        raise Quit
    return key
