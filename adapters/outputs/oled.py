"""An SSD1306 on this computer's own I2C bus, as on a Raspberry Pi, through luma.oled."""

import time
from threading import Timer
from typing import Any

from adapters.device import Panel
from adapters.outputs.background import BackgroundOutput
from firmware import screen

PATIENCE = 10.0
_RETRY_SECONDS = 3.0
_BUS, _ADDRESS = 1, 0x3C
_INSTALL = 'run pip install ".[display]" in the folder of the companion'
_USUAL_ADVICE = "turn I2C on with raspi-config, join the group i2c, and check its four wires"


class PillowCanvas(screen.Canvas):
    """Draws the tray's screen with Pillow, in luma's 8x8 font, which is as large as the tray's."""

    def __init__(self, pen: Any) -> None:
        self._pen = pen

    def fill_rect(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self._pen.rectangle((x, y, x + width - 1, y + height - 1), fill=255 if colour else 0)

    def text(self, text: str, x: int, y: int, colour: int) -> None:
        from luma.core import legacy  # luma is optional.

        legacy.text(self._pen, (x, y), text, fill=255 if colour else 0)


class Oled(BackgroundOutput):
    """A small display on this computer's I2C bus, which shows what a tray's display would."""

    def __init__(self) -> None:
        super().__init__()
        self._panel = Panel()
        self._news_at = 0.0
        self._device: Any = None

    def show(self, panel: Panel) -> None:
        if panel.news != self._panel.news:
            self._news_at = time.monotonic()
        self._panel = panel
        self._woken.set()

    def _run(self) -> None:
        drawn = None
        while not self._stopping:
            news, coming = map(list, self._panel)
            page = screen.page_at(news, int((time.monotonic() - self._news_at) * 1000))
            if drawn != (news, page, coming) and self._draw(news, page, coming):
                drawn = (news, page, coming)
            self._woken.wait(0.5 if self._device else _RETRY_SECONDS)
            self._woken.clear()

    def _draw(self, news: list[str], page: int, coming: list[str]) -> bool:
        watchdog = Timer(
            PATIENCE, self._report_failure, ["The display hangs. The game goes on without it."]
        )
        watchdog.daemon = True
        watchdog.start()
        try:
            from luma.core.render import canvas  # luma is optional.

            self._device = self._device or _open()
            with canvas(self._device) as pen:
                screen.draw(PillowCanvas(pen), news, page, coming)
        except Exception as error:  # luma and smbus2 have errors of their own.
            self._device = None
            advice = _INSTALL if isinstance(error, ImportError) else _USUAL_ADVICE
            self._report_failure(f"The display does not work ({error}): {advice}.")
        finally:
            watchdog.cancel()
        return self._device is not None


def _open() -> Any:
    # luma is optional.
    from luma.core.interface.serial import i2c
    from luma.oled.device import ssd1306

    return ssd1306(i2c(port=_BUS, address=_ADDRESS))
