"""What `--dice` stands for."""

from typing import NamedTuple

from adapters.device import Device
from companion.engine.errors import Unreadable
from companion.engine.text import quoted
from companion.store.log import Log
from companion.table.match import Match
from companion.table.rolling import table_throws_for_bots


class DiceSource(NamedTuple):
    kind: str
    port: str = ""

    def bots_roll(self, match: Match) -> bool:
        """Whether the software throws for bots while no device is connected."""
        return self.kind == "rng" or (self.kind == "auto" and not table_throws_for_bots(match))

    def device(self, log: Log) -> Device | None:
        if self.kind in ("typed", "rng"):
            return None
        from adapters.ports import DIALECTS, AnyTray, NamedPort
        from adapters.serial_tray import SerialTray

        if self.port:
            return SerialTray(NamedPort(self.kind, self.port))
        dialects = DIALECTS if self.kind == "auto" else (self.kind,)
        return SerialTray(AnyTray(log.remembered_device(), dialects))


def read_dice_source(text: str | None) -> DiceSource:
    kind, _, port = ("auto" if text is None else text).partition(":")
    source = DiceSource(kind.lower(), port)
    if source.kind == "lines" and not port:
        raise Unreadable(
            "--dice lines needs a port: type it like lines:/dev/ttyUSB0 or lines:COM3."
        )
    if source.kind in ("serial", "lines") or (source.kind in ("auto", "typed", "rng") and not port):
        return source
    raise Unreadable(
        f"There are no dice {quoted(text or '')}: "
        "use auto, typed, rng, serial[:PORT] or lines:PORT."
    )
