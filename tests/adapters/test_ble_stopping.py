"""A Bluetooth device stops and disconnects, whatever it is doing when it is told to."""

import asyncio
import threading

import pytest
from bleak import BleakClient, BleakScanner
from bleak.exc import BleakError

from adapters.ble.pixels import Pixels
from adapters.ble.tray import BleTray
from adapters.device import Presence
from tests.rigs.pixels_die import FakePixelsDie
from tests.support.processes import PATIENCE, wait_until

# A stop takes a few turns of the device's loop to arrive. With one of these numbers of turns, it
# arrives just as a call returns.
TURNS = range(6)


class Stopper:
    """Tells a device to stop while its thread is held at a chosen point."""

    def __init__(self):
        self._is_held, self._was_told = threading.Event(), threading.Event()
        self._device_thread = None

    def hold_after(self, call, turns):
        """Make `call` wait for the stop before it returns, and then for more turns of the loop."""

        async def held_call(*arguments, **options):
            result = await call(*arguments, **options)
            self._device_thread = threading.current_thread()
            self._is_held.set()
            self._was_told.wait(PATIENCE)
            for _ in range(turns):
                await asyncio.sleep(0)
            return result

        return held_call

    def stop(self, device):
        """Stop the device once it is held, and check that its thread ends."""
        assert self._is_held.wait(PATIENCE)
        device.stop_timeout = 0
        device.stop()
        self._was_told.set()
        self._device_thread.join(PATIENCE)
        assert not self._device_thread.is_alive()


@pytest.mark.parametrize("turns", TURNS)
@pytest.mark.parametrize(
    ("owner", "call"),
    [(BleakScanner, "__aenter__"), (BleakClient, "start_notify"), (BleakClient, "write_gatt_char")],
)
def test_a_tray_stops_just_as_a_call_returns(ble_tray, monkeypatch, owner, call, turns):
    _, radio = ble_tray()
    stopper, tray = Stopper(), BleTray(radio.name)
    monkeypatch.setattr(owner, call, stopper.hold_after(getattr(owner, call), turns))
    tray.start(lambda signal: None)
    stopper.stop(tray)
    wait_until(lambda: radio.is_advertising)
    assert radio.host_disconnects == radio.connections


@pytest.mark.parametrize("turns", TURNS)
def test_dice_stop_just_as_a_blink_is_sent(bluez, monkeypatch, turns):
    bluez.add(die := FakePixelsDie("Red", 1))
    stopper, dice, signals = Stopper(), Pixels(["Red"]), []
    dice.start(signals.append)
    wait_until(lambda: any(isinstance(one, Presence) and one.connected for one in signals))
    held_write = stopper.hold_after(BleakClient.write_gatt_char, turns)
    monkeypatch.setattr(BleakClient, "write_gatt_char", held_write)
    dice.flash("win")
    stopper.stop(dice)
    wait_until(lambda: die.host_disconnects == die.connections)


def test_a_tray_stops_when_ending_its_scan_fails(bluez, monkeypatch):
    stopper, tray = Stopper(), BleTray()
    end_scan = BleakScanner.__aexit__

    async def end_scan_and_fail(*arguments):
        await end_scan(*arguments)
        raise BleakError("Bluetooth was turned off")

    monkeypatch.setattr(BleakScanner, "__aenter__", stopper.hold_after(BleakScanner.__aenter__, 0))
    monkeypatch.setattr(BleakScanner, "__aexit__", end_scan_and_fail)
    tray.start(lambda signal: None)
    stopper.stop(tray)
