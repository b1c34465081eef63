"""The outputs beside the console: small displays, dice that flash, and the voice."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from adapters.device import Device, Panel, Remark
from adapters.voice import Voice
from companion.cli.options import Common
from companion.console.narration import Flasher, Narrator
from companion.console.panel import SmallScreen
from companion.table.reports import Output

_LAST_WORDS_SECONDS = 30.0


@contextmanager
def accessories(
    common: Common, device: Device | None, complain: Callable[[Remark], None], *, is_piped: bool
) -> Iterator[list[Output]]:
    outputs: list[Output] = [Flasher(device.flash)] if device else []
    displays: list[Callable[[Panel], None]] = [device.show] if device else []
    with ExitStack() as stack:
        if common.display:
            from adapters.oled import Oled

            oled = Oled()
            oled.start(complain)
            stack.callback(oled.stop)
            displays.append(oled.show)
        voice = Voice()
        if common.speak:
            voice.start(complain)
            stack.callback(voice.stop)
            outputs.append(Narrator(voice))
        yield outputs + [SmallScreen(displays)] * bool(displays)
        if is_piped:  # Its end comes long before the voice has caught up.
            voice.stop(_LAST_WORDS_SECONDS)
