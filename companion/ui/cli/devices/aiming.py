"""What `dice check` shows of a camera."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.live import Live
from rich.text import Text

from adapters.camera.aiming import advice
from adapters.device import Sight
from companion.ui.terminal.drawing.viewfinder import viewfinder


@contextmanager
def aiming(tell: Callable[[str], None], *, on_screen: bool) -> Iterator[Callable[[Sight], None]]:
    """On a screen, the picture stays below what is printed. Otherwise only new advice is told."""
    console, last = Console(), ""
    live = Live(console=console, auto_refresh=False)

    def show(sight: Sight) -> None:
        nonlocal last
        words = advice(sight)
        if on_screen:
            in_colour = console.color_system in ("256", "truecolor") and not console.no_color
            lines = max(console.height - 8, 4)
            picture = viewfinder(sight, console.width - 1, lines, in_colour=in_colour)
            live.start()
            live.update(Text.assemble(picture, words), refresh=True)
        elif words != last:
            tell(words)
        last = words

    try:
        yield show
    finally:
        live.stop()
