"""The outputs beside the console: small displays, dice that flash, the voice and the pages."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from adapters.device import Panel
from adapters.outputs.voice import Voice
from companion.table.loop import Table
from companion.table.reports import Output
from companion.ui.cli.options import Common
from companion.ui.cli.terminals import has_keyboard, is_served
from companion.ui.tray.display import SmallScreen
from companion.ui.voice import Flasher, Narrator

_LAST_WORDS_SECONDS = 30.0


@contextmanager
def accessories(common: Common, table: Table) -> Iterator[list[Output]]:
    device, complain = table.device, table.post_from_thread
    outputs: list[Output] = [Flasher(device.flash)] if device else []
    displays: list[Callable[[Panel], None]] = [device.show] if device else []
    with ExitStack() as stack:
        if common.display:
            from adapters.outputs.oled import Oled

            oled = Oled()
            oled.start(complain)
            stack.callback(oled.stop)
            displays.append(oled.show)
        if common.site:
            outputs.append(stack.enter_context(common.site.showing(table)))
        voice = Voice()
        if common.speak:
            voice.start(complain)
            stack.callback(voice.stop)
            outputs.append(Narrator(voice))
        yield outputs + [SmallScreen(displays)] * bool(displays)
        if not (has_keyboard() or is_served(common)):  # A pipe's end comes before the voice's.
            voice.stop(_LAST_WORDS_SECONDS)
