"""One or several Pixels dice. Once it has its dice, it takes no others."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress

from bleak import BleakClient

from adapters.ble import pixels_protocol
from adapters.ble.pixels_protocol import Heard, Listener
from adapters.ble.radio import RadioDevice, linked
from adapters.ble.scanning import STEP_SECONDS, Sighting, scan
from adapters.device import Presence, Recognised, Remark
from adapters.handful import Handful
from adapters.serial.ports import NoTray

_TICK = 0.05
_HANDSHAKE_SECONDS = 5.0


class Pixels(RadioDevice):
    def __init__(self, wanted: Sequence[str] = ()) -> None:
        """Without names, it takes the dice that are in range when it first finds any."""
        super().__init__()
        self._wanted = list(wanted)
        self._handful = Handful("pixels")
        self._links: dict[str, asyncio.Task[None]] = {}
        self._connected: dict[str, tuple[Sighting, BleakClient, str]] = {}
        self._known: set[str] = set()
        self._chores: list[asyncio.Task[None]] = []

    async def _look(self) -> None:
        if not self._chores:
            self._chores = [asyncio.create_task(job()) for job in (self._gather, self._blink)]
        if self._wanted and not self._missing([]):
            return
        seen = await scan(lambda seen: bool(self._wanted) and not self._missing(seen))
        dice = [one for one in seen if one.kind == "pixels"]
        if not self._wanted:
            self._wanted = [one.id for one in dice if _is_usable(one) and self._claim(one)]
        for name in self._missing([]):
            # One at a time: BlueZ refuses a second connection while it makes the first.
            await self._join(name, [one for one in dice if one.is_called(name)])
        if not self._connected:
            others = ",".join(one.name for one in dice if _is_usable(one))
            instead = f" For others, start with --dice pixels:{others}." * bool(others)
            whose = "Your Pixels dice are not" if self._wanted else "No Pixels die is"
            raise NoTray(f"{whose} in reach: shake each awake, and close the Pixels app.{instead}")
        self._announce()

    def _missing(self, seen: list[Sighting]) -> list[str]:
        at_hand = seen + [sighting for sighting, *_ in self._connected.values()]
        return [name for name in self._wanted if not any(one.is_called(name) for one in at_hand)]

    async def _join(self, name: str, fitting: list[Sighting]) -> None:
        problem = ""
        if not fitting:
            return
        die = fitting[0]
        if len(fitting) > 1:
            problem = f"Several dice are called {name}: use {' or '.join(d.id for d in fitting)}."
        elif not _is_usable(die):
            problem = f"{die.name} has neither six sides nor eight, so it is left out."
        elif not self._claim(die):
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
        self._links[die.id] = asyncio.create_task(self._follow(die, tried))
        await tried.wait()

    async def _follow(self, die: Sighting, tried: asyncio.Event) -> None:
        assert die.die is not None
        listener, named, lost = Listener(die.die), asyncio.Event(), asyncio.Event()

        def note(pipe: object, message: bytearray) -> None:
            for heard in listener.hear(bytes(message)):
                if heard.what == "name":
                    named.set()
                else:
                    self._heed(die, listener.die.sides, heard)

        with suppress(Exception):  # However the link failed, the cure is a new one.
            async with linked(die, lost.set) as client:
                from_die, to_die = next(
                    pipes
                    for service, pipes in pixels_protocol.PIPES.items()
                    if client.services.get_service(service)
                )
                async with asyncio.timeout(_HANDSHAKE_SECONDS):
                    await client.start_notify(from_die, note)
                    await client.write_gatt_char(to_die, pixels_protocol.WHO_ARE_YOU, response=True)
                    await named.wait()
                self._connected[die.id] = die, client, to_die
                tried.set()
                await lost.wait()
                del self._connected[die.id]
                self._handful.stopped(die.id, time.monotonic())
                self._announce()
        tried.set()

    def _heed(self, die: Sighting, sides: int, heard: Heard) -> None:
        handful, now = self._handful, time.monotonic()
        if heard.what == "rolling":
            handful.rolling(die.id, self._request, now)
        elif heard.what == "rolled":
            handful.landed(die.id, heard.face, sides, now)
        elif heard.what == "cocked":
            handful.cocked(die.id, now)
        elif heard.what == "caught":
            handful.stopped(die.id, now)
        else:
            self._remark_once(
                Remark(f"{die.name}'s battery is low: charge it soon.", "Battery low")
            )

    def _announce(self) -> None:
        if not self._connected:
            self._tell(Presence(False, "The Pixels dice are gone."))
            return
        names = ", ".join(sorted(sighting.name for sighting, *_ in self._connected.values()))
        missing = len(self._missing([]))
        text = f"Pixels dice connected: {names}." + f" Looking for {missing} more." * bool(missing)
        text += " To use more, name them all: --dice pixels:NAME,NAME." * (len(self._wanted) == 1)
        self._tell(Presence(True, text, ("dice",)))
        if not self._known >= self._connected.keys():
            self._known |= self._connected.keys()
            self._post(Recognised(f"pixels {','.join(self._wanted)}"))

    def _failed(self, reason: str) -> None:
        if not self._connected:
            super()._failed(reason)

    async def _gather(self) -> None:
        while True:
            await asyncio.sleep(_TICK)
            for signal in self._handful.poll(self._request, time.monotonic()):
                self._post(signal)

    async def _blink(self) -> None:
        while True:
            await asyncio.sleep(_TICK)
            if not self._cues:
                continue
            message = pixels_protocol.blink(self._cues.popleft())
            thrown = self._connected.keys() & set(self._handful.last_thrown)
            for _, client, to_die in [self._connected[die] for die in thrown or self._connected]:
                with suppress(Exception):  # A lost link is reported as that.
                    writing = client.write_gatt_char(to_die, message, response=False)
                    await asyncio.wait_for(writing, STEP_SECONDS)
            await asyncio.sleep(pixels_protocol.BLINK_SECONDS)

    async def _leave(self) -> None:
        tasks = [*self._chores, *self._links.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _is_usable(sighting: Sighting) -> bool:
    return bool(sighting.die and sighting.die.sides)
