"""Finds the trays and dice in range. Nothing is written to a device that is not recognised."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from bleak import BleakAdapter, BleakScanner
from bleak.backends.device import BLEDevice
from bleak.backends.scanner import AdvertisementData
from bleak.exc import BleakBluetoothNotAvailableError

from adapters.ble import pixels_protocol
from adapters.ble.pixels_protocol import PixelsDieInfo
from firmware import ble_service

SCAN_SECONDS = 3.0
STEP_SECONDS = 15.0
"""The timeout for any one Bluetooth call, since they can hang."""
_ADVICE = {
    "POWERED_OFF": "Bluetooth is off: turn it on in the computer's settings.",
    "NO_BLUETOOTH": "This computer has no Bluetooth: plug in an adapter, or use a cable.",
    "NO_BLE_CENTRAL_ROLE": "This Bluetooth adapter is too old for BLE: use another, or a cable.",
}
_DENIED = "This program may not use Bluetooth: allow your terminal in the privacy settings."


class FoundDevice(NamedTuple):
    """A tray or a Pixels die that a scan found."""

    kind: str
    """`ble` for a tray and `pixels` for a die, as in `--dice`."""
    id: str
    """An id that the device gives itself. Its address will not do, since macOS makes one up."""
    name: str
    device: BLEDevice
    die: PixelsDieInfo | None = None

    def is_called(self, wanted: str) -> bool:
        names = (self.id, self.id.removeprefix("tray-"), self.name, self.device.address)
        return wanted.casefold() in (name.casefold() for name in names)


def recognise(
    device: BLEDevice,
    name: str | None,
    manufacturer_data: Mapping[int, bytes],
    service_data: Mapping[str, bytes],
    services: Collection[str],
) -> FoundDevice | None:
    """Return the tray or die that sent an advertisement, or None for any other device."""
    marked = bytes(manufacturer_data.get(ble_service.COMPANY, b""))
    if marked.startswith(ble_service.MARKER) and marked != ble_service.MARKER:
        tray = marked.removeprefix(ble_service.MARKER).decode(errors="replace")
        return FoundDevice("ble", tray, tray, device)
    if die := pixels_protocol.die_from_advertisement(manufacturer_data, service_data, services):
        return FoundDevice("pixels", die.id, name or die.id, device, die)
    return None


async def scan(
    is_enough: Callable[[list[FoundDevice]], bool] = lambda seen: False,
) -> list[FoundDevice]:
    """Scan for `SCAN_SECONDS`, or until `is_enough` accepts what has been found."""
    seen = {found_device.id: found_device for found_device in await _still_connected()}
    enough = asyncio.Event()

    def on_advertisement(device: BLEDevice, data: AdvertisementData) -> None:
        parts = (data.manufacturer_data, data.service_data, data.service_uuids)
        if found_device := recognise(device, data.local_name, *parts):
            seen[found_device.id] = found_device
            if is_enough(list(seen.values())):
                enough.set()

    if not (seen and is_enough(list(seen.values()))):
        async with asyncio.timeout(SCAN_SECONDS + STEP_SECONDS), BleakScanner(on_advertisement):
            with suppress(TimeoutError):
                async with asyncio.timeout(SCAN_SECONDS):
                    await enough.wait()
    return sorted(seen.values(), key=lambda found_device: (found_device.name, found_device.id))


def explain(error: Exception) -> str:
    """Word a Bluetooth error for the user, with what to do about it."""
    if isinstance(error, BleakBluetoothNotAvailableError):
        reason = error.reason.name
        return _ADVICE.get(reason, _DENIED if "DENIED" in reason else _ADVICE["POWERED_OFF"])
    if isinstance(error, TimeoutError):
        return "Bluetooth does not answer: turn it off and on again."
    if isinstance(error, FileNotFoundError | ConnectionError) or "ServiceUnknown" in str(error):
        return "The Bluetooth service is not running: install BlueZ, and start its service."
    if isinstance(error, PermissionError) or "AccessDenied" in str(error):
        return "You may not use Bluetooth: join the group bluetooth, then log in again."
    return f"Bluetooth failed ({error or type(error).__name__}): turn it off and on again."


async def _still_connected() -> list[FoundDevice]:
    """The devices that a killed program left connected. On Linux, a scan would miss them."""
    found = []
    # Whatever is wrong with Bluetooth, the scan reports it better.
    with suppress(Exception):
        async with asyncio.timeout(SCAN_SECONDS):
            adapter = await BleakAdapter.get()
            for device in await adapter.get_connected_devices(
                list(pixels_protocol.CHARACTERISTICS)
            ):
                known = device.details["props"]
                parts = (known.get(key, {}) for key in ("ManufacturerData", "ServiceData", "UUIDs"))
                found.append(recognise(device, device.name, *parts))
    return list(filter(None, found))
