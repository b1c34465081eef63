"""One key from the keyboard, with no Enter after it."""

import asyncio
import time
from collections.abc import Callable, Collection

from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.controls import FormattedTextControl

from companion.table.typed import KEY_PAUSE

ENTER, QUIT = "\r", "q"


def read_key(
    allowed: Collection[str],
    pause: float = KEY_PAUSE,
    elsewhere: Callable[[], str | None] | None = None,
) -> str:
    """A key that comes within `pause` of the last is held or mashed, and is ignored.

    `elsewhere` is asked now and then for a key that came another way.
    """
    keys, last_at = KeyBindings(), time.monotonic()

    @keys.add("<any>")
    @keys.add("enter")
    def press(event: KeyPressEvent) -> None:
        nonlocal last_at
        before, last_at = last_at, time.monotonic()
        key = event.data.lower().replace("\n", ENTER)
        if key in allowed and last_at - before >= pause and not event.app.is_done:
            event.app.exit(result=key)

    @keys.add("c-c")
    @keys.add("c-d")
    def leave(event: KeyPressEvent) -> None:
        event.app.exit(result=QUIT)

    layout = Layout(Window(FormattedTextControl("> "), height=1))
    app = Application[str](layout, key_bindings=keys, erase_when_done=True)

    async def look_elsewhere() -> None:
        while elsewhere and not app.is_done:
            if (key := elsewhere()) is not None:
                app.exit(result=key)
            await asyncio.sleep(0.05)

    def start() -> None:
        app.create_background_task(look_elsewhere())

    try:
        return app.run(start)
    except EOFError:
        return QUIT
