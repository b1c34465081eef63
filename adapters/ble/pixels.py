"""Pixels smart dice as a source of throws."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress

from bleak import BleakClient

from adapters.ble import pixels_protocol
from adapters.ble.pixels_protocol import DieEvent, MessageDecoder
from adapters.ble.radio import RadioDevice, connected_to
from adapters.ble.scanning import STEP_SECONDS, FoundDevice, scan
from adapters.ble.throw_collector import ThrowCollector
from adapters.device import Presence, Recognised, Remark
from adapters.serial.ports import NoDevice

_POLL_SECONDS = 0.05
_HANDSHAKE_SECONDS = 5.0


class Pixels(RadioDevice):
    """One or more Pixels dice, used as one device. Once it has its dice, it takes no others."""

    def __init__(self, wanted: Sequence[str] = ()) -> None:
        """`wanted` holds names or ids. Without any, take all dice that the first search finds."""
        super().__init__()
        self._wanted = list(wanted)
        self._collector = ThrowCollector("pixels")
        self._links: dict[str, asyncio.Task[None]] = {}
        self._connected: dict[str, tuple[FoundDevice, BleakClient, str]] = {}
        self._known: set[str] = set()
        self._background_tasks: list[asyncio.Task[None]] = []

    async def _search(self) -> None:
        if not self._background_tasks:
            self._background_tasks = [
                asyncio.create_task(job()) for job in (self._post_throws, self._blink_for_cues)
            ]
        if self._wanted and not self._missing([]):
            return
        seen = await scan(lambda seen: bool(self._wanted) and not self._missing(seen))
        dice = [one for one in seen if one.kind == "pixels"]
        if not self._wanted:
            self._wanted = [one.id for one in dice if _is_usable(one) and self._take_lock(one)]
        for name in self._missing([]):
            # One at a time: BlueZ refuses a second connection while it makes the first.
            await self._connect(name, [one for one in dice if one.is_called(name)])
        if not self._connected:
            others = ",".join(one.name for one in dice if _is_usable(one))
            instead = f"For others, start with --dice pixels:{others}." if others else ""
            whose = "Your Pixels dice are not" if self._wanted else "No Pixels die is"
            raise NoDevice(
                f"{whose} in reach: shake each awake, and close the Pixels app.", instead
            )
        self._report_presence()

    def _missing(self, seen: list[FoundDevice]) -> list[str]:
        """The wanted dice that are neither connected nor in `seen`."""
        available = seen + [found_device for found_device, *_ in self._connected.values()]
        return [name for name in self._wanted if not any(one.is_called(name) for one in available)]

    async def _connect(self, name: str, matching: list[FoundDevice]) -> None:
        problem = ""
        if not matching:
            return
        die = matching[0]
        if len(matching) > 1:
            problem = f"Several dice are called {name}: use {' or '.join(d.id for d in matching)}."
        elif not _is_usable(die):
            problem = f"{die.name} has neither six sides nor eight, so it is left out."
        elif not self._take_lock(die):
            problem = f"Another companion is using the die {die.name}."
        if problem:
            self._remark_once(Remark(problem))
            return
        self._wanted[self._wanted.index(name)] = die.id
        if die.id in self._connected:
            return
        if earlier := self._links.get(die.id):
            await asyncio.wait([earlier])  # Two clients would each get every roll.
        tried = asyncio.Event()
        self._links[die.id] = asyncio.create_task(self._stay_connected(die, tried))
        await tried.wait()

    async def _stay_connected(self, die: FoundDevice, tried: asyncio.Event) -> None:
        """Connect to one die and pass its rolls on until the link is lost.

        `tried` is set as soon as connecting has succeeded or failed.
        """
        assert die.die is not None
        decoder, identified, lost = MessageDecoder(die.die), asyncio.Event(), asyncio.Event()

        def on_notification(characteristic: object, message: bytearray) -> None:
            for die_event in decoder.decode(bytes(message)):
                if die_event.what == "name":
                    identified.set()
                else:
                    self._handle_event(die, decoder.die.sides, die_event)

        with suppress(Exception):  # However the link failed, the next search connects again.
            async with connected_to(die, lost.set) as client:
                from_die, to_die = next(
                    characteristics
                    for service, characteristics in pixels_protocol.CHARACTERISTICS.items()
                    if client.services.get_service(service)
                )
                async with asyncio.timeout(_HANDSHAKE_SECONDS):
                    await client.start_notify(from_die, on_notification)
                    await client.write_gatt_char(to_die, pixels_protocol.WHO_ARE_YOU, response=True)
                    await identified.wait()
                self._connected[die.id] = die, client, to_die
                tried.set()
                await lost.wait()
                del self._connected[die.id]
                self._collector.stopped(die.id, time.monotonic())
                self._report_presence()
        tried.set()

    def _handle_event(self, die: FoundDevice, sides: int, die_event: DieEvent) -> None:
        collector, now = self._collector, time.monotonic()
        if die_event.what == "rolling":
            collector.rolling(die.id, self._request, now)
        elif die_event.what == "rolled":
            collector.landed(die.id, die_event.face, sides, now)
        elif die_event.what == "cocked":
            collector.cocked(die.id, now)
        elif die_event.what == "caught":
            collector.stopped(die.id, now)
        else:
            self._remark_once(
                Remark(f"{die.name}'s battery is low: charge it soon.", "Battery low")
            )

    def _report_presence(self) -> None:
        if not self._connected:
            self._report(Presence(False, "The Pixels dice are gone."))
            return
        if not self._known >= self._connected.keys():
            # First, so that the dice are remembered by the time they are announced.
            self._known |= self._connected.keys()
            self._post(Recognised(f"pixels {','.join(self._wanted)}"))
        names = ", ".join(
            sorted(found_device.name for found_device, *_ in self._connected.values())
        )
        text = f"Pixels dice connected: {names}."
        if missing := self._missing([]):
            text += f" Looking for {len(missing)} more."
        more = "To use more, name them all: --dice pixels:NAME,NAME."
        tip = more if len(self._wanted) == 1 else ""
        self._report(Presence(True, text, ("dice",), typing_tip=tip))

    def _report_failure(self, absence: Presence) -> None:
        if not self._connected:
            super()._report_failure(absence)

    async def _post_throws(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            for signal in self._collector.poll(self._request, time.monotonic()):
                self._post(signal)

    async def _blink_for_cues(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if not self._cues:
                continue
            message = pixels_protocol.blink(self._cues.popleft())
            thrown = self._connected.keys() & set(self._collector.last_thrown)
            for _, client, to_die in [self._connected[die] for die in thrown or self._connected]:
                with suppress(Exception):  # `_stay_connected` reports a lost link.
                    async with asyncio.timeout(STEP_SECONDS):
                        await client.write_gatt_char(to_die, message, response=False)
            await asyncio.sleep(pixels_protocol.BLINK_SECONDS)

    async def _disconnect_all(self) -> None:
        tasks = [*self._background_tasks, *self._links.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _is_usable(found_device: FoundDevice) -> bool:
    return bool(found_device.die and found_device.die.sides)
