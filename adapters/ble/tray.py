"""A tray over BLE. Once it has one, it takes no other."""

import asyncio
import time
from contextlib import suppress

from bleak import BleakClient

from adapters.ble.radio import PARTING_SECONDS, RadioDevice, linked
from adapters.ble.scanning import STEP_SECONDS, Sighting, scan
from adapters.device import Recognised
from adapters.frames import PATIENCE, Frames
from adapters.serial.ports import NoTray
from firmware import beacon

_TICK = 0.25
_LONGEST_BACKLOG = 65536


class BleTray(RadioDevice):
    def __init__(self, wanted: str = "") -> None:
        """Without a name, it takes the tray in range if there is just one."""
        super().__init__()
        self._wanted = wanted
        self._received = bytearray()

    async def _look(self) -> None:
        tray = await self._find()
        self._wanted = tray.id
        try:
            async with linked(tray, self._stirred.set) as client:
                await self._converse(client, tray)
        except Exception:  # However the link failed, the cure is a new one.
            pass
        was_there = self._presence.connected
        raise NoTray(f"The dice tray {tray.name} {'is gone' if was_there else 'does not connect'}.")

    async def _find(self) -> Sighting:
        def ours(seen: list[Sighting]) -> list[Sighting]:
            return [one for one in seen if one.kind == "ble" and one.is_called(self._wanted)]

        trays = [one for one in await scan(lambda seen: bool(ours(seen))) if one.kind == "ble"]
        others = " or ".join(f"--dice ble:{tray.id}" for tray in trays)
        fitting = ours(trays) if self._wanted else trays
        if not fitting:
            tray = f"The dice tray {self._wanted} is not" if self._wanted else "No dice tray is"
            instead = f" For another, start with {others}." * bool(others)
            raise NoTray(f"{tray} in range: switch it on.{instead}")
        if len(fitting) > 1:
            raise NoTray(f"Which tray is yours? Its display tells. Start with {others}.")
        if not self._claim(fitting[0]):
            raise NoTray(f"Another companion is using {fitting[0].name}.")
        return fitting[0]

    async def _converse(self, client: BleakClient, tray: Sighting) -> None:
        frames, recognised = Frames("Bluetooth"), False
        self._received.clear()
        await asyncio.wait_for(client.start_notify(beacon.FROM_TRAY, self._note), STEP_SECONDS)
        try:
            while client.is_connected and not frames.is_silent(time.monotonic()):
                data, self._received = bytes(self._received), bytearray()
                self._hear(frames, data, time.monotonic())
                if frames.is_tray and not recognised:
                    recognised = True
                    self._post(Recognised(f"ble {tray.id}"))
                    self.has_looked.set()
                await asyncio.wait_for(self._answer(client, frames), PATIENCE)
                await self._rest(_TICK)
        except asyncio.CancelledError:
            with suppress(Exception):
                await asyncio.wait_for(
                    self._answer(client, frames, is_leaving=True), PARTING_SECONDS
                )
            raise

    def _note(self, pipe: object, data: bytearray) -> None:
        """Not a coroutine, which bleak would run as a task, in any order."""
        if len(self._received) < _LONGEST_BACKLOG:
            self._received += data
        self._stirred.set()

    async def _answer(
        self, client: BleakClient, frames: Frames, *, is_leaving: bool = False
    ) -> None:
        while output := self._reply(frames, is_leaving=is_leaving):
            for start in range(0, len(output), beacon.PIECE):
                piece = output[start : start + beacon.PIECE]
                # The last words must have arrived before the link is cut.
                await client.write_gatt_char(beacon.TO_TRAY, piece, response=is_leaving)
