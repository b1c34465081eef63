"""What `--dice` stands for."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from adapters.device import Device
from companion.engine.commands import OptionArg
from companion.engine.errors import Unreadable
from companion.engine.text import quoted
from companion.store.log import Log
from companion.table.match import Match
from companion.table.rolling import table_throws_for_bots
from companion.ui.cli.options import DICE_SOURCES
from companion.ui.terminal.guide import Question, ask_alone
from companion.ui.terminal.transcript import say

if TYPE_CHECKING:
    from adapters.ble.scanning import Sighting

_BY_RADIO = ("ble", "pixels")


class DiceSource(NamedTuple):
    kind: str
    which: str = ""

    def bots_roll(self, match: Match) -> bool:
        """Whether the software throws for bots while no device is connected."""
        return self.kind == "rng" or (self.kind == "auto" and not table_throws_for_bots(match))

    def device(self, log: Log, *, can_ask: bool) -> Device | None:
        if self.kind in ("typed", "rng"):
            return None
        if self.kind == "webcam":
            from adapters.camera.webcam import Webcam

            return Webcam(self.which)
        if self.kind in _BY_RADIO:
            remembered = (log.remembered_device(self.kind) or "").partition(" ")[2]
            which = self.which or remembered or (_pick(self.kind) if can_ask else "")
            return _by_radio(self.kind, which)
        from adapters.serial.ports import DIALECTS, AnyTray, NamedPort
        from adapters.serial.tray import SerialTray

        if self.which:
            return SerialTray(NamedPort(self.kind, self.which))
        dialects = DIALECTS if self.kind == "auto" else (self.kind,)
        cabled = SerialTray(AnyTray(log.remembered_device(*DIALECTS), dialects))
        kind, _, which = (log.remembered_device() or "").partition(" ")
        if self.kind == "auto" and kind in _BY_RADIO and not cabled.is_in_sight():
            return _by_radio(kind, which)
        return cabled


def read_dice_source(text: str | None) -> DiceSource:
    kind, _, which = ("auto" if text is None else text).partition(":")
    source = DiceSource(kind.lower(), which)
    if source.kind == "lines" and not which:
        raise Unreadable(
            "--dice lines needs a port: type it like lines:/dev/ttyUSB0 or lines:COM3."
        )
    is_device = source.kind in ("serial", "lines", "webcam", *_BY_RADIO)
    if is_device or (source.kind in ("auto", "typed", "rng") and not which):
        return source
    raise Unreadable(f"There are no dice {quoted(text or '')}: use {DICE_SOURCES}.")


def in_range() -> tuple[list["Sighting"], str]:
    """What is on the air, or why that cannot be known."""
    from adapters.ble.scanning import explain, scan

    try:
        return asyncio.run(scan()), ""
    except Exception as error:  # Each platform's stack has errors of its own.
        return [], explain(error)


def _by_radio(kind: str, which: str) -> Device:
    if kind == "ble":
        from adapters.ble.tray import BleTray

        return BleTray(which.strip())
    from adapters.ble.pixels import Pixels

    return Pixels(list(dict.fromkeys(filter(None, map(str.strip, which.split(","))))))


def _pick(kind: str) -> str:
    say("Looking for what is in range...")
    seen = [one for one in in_range()[0] if one.kind == kind and (not one.die or one.die.sides)]
    if len(seen) < 2:
        return "".join(one.id for one in seen)
    names = [one.name for one in seen]
    labels = tuple(n if names.count(n) == 1 else one.id for n, one in zip(names, seen, strict=True))
    listing = ", ".join(f"{number} {label}" for number, label in enumerate(labels, 1))
    read = partial(_picked, dict(zip(labels, (one.id for one in seen), strict=True)), kind)
    if kind == "ble":
        advice = f"{listing}. Each shows its name on its display. Type a number."
        return ask_alone(Question("Which tray is yours?", "", advice, read))
    return ask_alone(Question("Which dice are yours?", "all", f"{listing}. Type numbers.", read))


def _picked(ids: dict[str, str], kind: str, text: str) -> str:
    if kind == "pixels" and text.lower() == "all":
        return ",".join(ids.values())
    words = text.replace(",", " ").split() if kind == "pixels" else []
    choice = OptionArg("device", tuple(ids), numbered=True)
    return ",".join(ids[choice.read(word)] for word in words or [text])
