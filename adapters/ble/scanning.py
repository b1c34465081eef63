"""Which trays and dice are in range. Nothing is written to a device that is not recognised."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from bleak import BleakAdapter, BleakScanner
from bleak.backends.device import BLEDevice
from bleak.backends.scanner import AdvertisementData
from bleak.exc import BleakBluetoothNotAvailableError

from adapters.ble import pixels_protocol
from adapters.ble.pixels_protocol import Die
from firmware import beacon

SCAN_SECONDS = 3.0
STEP_SECONDS = 15.0
"""For any one call. Bluetooth stacks do hang."""
_CURES = {
    "POWERED_OFF": "Bluetooth is off: turn it on in the computer's settings.",
    "NO_BLUETOOTH": "This computer has no Bluetooth: plug in an adapter, or use a cable.",
    "NO_BLE_CENTRAL_ROLE": "This Bluetooth adapter is too old for BLE: use another, or a cable.",
}
_DENIED = "This program may not use Bluetooth: allow your terminal in the privacy settings."


class Sighting(NamedTuple):
    kind: str
    """`ble` for a tray and `pixels` for a die, as in `--dice`."""
    id: str
    """Never the address, which macOS makes up."""
    name: str
    device: BLEDevice
    die: Die | None = None

    def is_called(self, wanted: str) -> bool:
        names = (self.id, self.id.removeprefix("tray-"), self.name, self.device.address)
        return wanted.casefold() in (name.casefold() for name in names)


def recognise(
    device: BLEDevice,
    name: str | None,
    makers: Mapping[int, bytes],
    service_data: Mapping[str, bytes],
    services: Collection[str],
) -> Sighting | None:
    marked = bytes(makers.get(beacon.COMPANY, b""))
    if marked.startswith(beacon.MARKER) and marked != beacon.MARKER:
        tray = marked.removeprefix(beacon.MARKER).decode(errors="replace")
        return Sighting("ble", tray, tray, device)
    if die := pixels_protocol.advertised(makers, service_data, services):
        return Sighting("pixels", die.id, name or die.id, device, die)
    return None


async def scan(is_enough: Callable[[list[Sighting]], bool] = lambda seen: False) -> list[Sighting]:
    seen = {sighting.id: sighting for sighting in await _left_connected()}
    enough = asyncio.Event()

    def note(device: BLEDevice, data: AdvertisementData) -> None:
        parts = (data.manufacturer_data, data.service_data, data.service_uuids)
        if sighting := recognise(device, data.local_name, *parts):
            seen[sighting.id] = sighting
            if is_enough(list(seen.values())):
                enough.set()

    if not (seen and is_enough(list(seen.values()))):
        async with asyncio.timeout(SCAN_SECONDS + STEP_SECONDS), BleakScanner(note):
            with suppress(TimeoutError):
                await asyncio.wait_for(enough.wait(), SCAN_SECONDS)
    return sorted(seen.values(), key=lambda sighting: (sighting.name, sighting.id))


def explain(error: Exception) -> str:
    if isinstance(error, BleakBluetoothNotAvailableError):
        reason = error.reason.name
        return _CURES.get(reason, _DENIED if "DENIED" in reason else _CURES["POWERED_OFF"])
    if isinstance(error, TimeoutError):
        return "Bluetooth does not answer: turn it off and on again."
    if isinstance(error, FileNotFoundError | ConnectionError) or "ServiceUnknown" in str(error):
        return "The Bluetooth service is not running: install BlueZ, and start its service."
    if isinstance(error, PermissionError) or "AccessDenied" in str(error):
        return "You may not use Bluetooth: join the group bluetooth, then log in again."
    return f"Bluetooth failed ({error or type(error).__name__}): turn it off and on again."


async def _left_connected() -> list[Sighting]:
    """On Linux a link outlives a program that was killed, and its device does not advertise."""
    found = []
    # Whatever is wrong with Bluetooth, the scan reports it better.
    with suppress(Exception):
        async with asyncio.timeout(SCAN_SECONDS):
            adapter = await BleakAdapter.get()
            for device in await adapter.get_connected_devices(list(pixels_protocol.PIPES)):
                known = device.details["props"]
                parts = (known.get(key, {}) for key in ("ManufacturerData", "ServiceData", "UUIDs"))
                found.append(recognise(device, device.name, *parts))
    return list(filter(None, found))
