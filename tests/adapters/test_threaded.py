"""What a device posts, and in which order, when it is called without the program."""

from queue import SimpleQueue

import pytest
from bleak.exc import BleakBluetoothNotAvailableError, BleakBluetoothNotAvailableReason
from serial.tools import list_ports

from adapters import framed_protocol
from adapters.ble import radio
from adapters.ble import tray as ble_tray
from adapters.device import Presence, Recognised, Remark, Throw
from adapters.serial import tray as serial_tray
from adapters.serial.ports import NamedPort
from tests.support.processes import PATIENCE, wait_until


@pytest.fixture
def follow(monkeypatch):
    """Starts a device that searches without a pause. Gives the queue of its signals."""
    for module in (radio, serial_tray):
        monkeypatch.setattr(module, "SEARCH_INTERVAL", 0.01)
    monkeypatch.setattr(framed_protocol, "PATIENCE", 600)
    devices, signals = [], SimpleQueue()

    def start(device):
        devices.append(device)
        device.start(signals.put)
        return signals

    yield start
    for device in devices:
        device.stop()


def next_kinds(signals, count):
    return [type(signals.get(timeout=PATIENCE)) for _ in range(count)]


def test_a_tray_is_recognised_before_it_is_announced_and_a_fault_is_posted_once(follow, cable):
    signals = follow(serial_tray.SerialTray(NamedPort("serial", cable.port)))
    cable.greet()
    for _ in range(3):
        cable.send("HELLO", 1, "b1", "bench", "keys")
        cable.send("FAULT", "display")
    cable.send("ROLL", "b1", 1, "p-1", "3,4")
    assert next_kinds(signals, 4) == [Recognised, Presence, Remark, Throw]


def test_a_pulled_cable_is_posted_once_however_often_the_tray_is_looked_for(
    follow, cable, monkeypatch
):
    searches = []
    monkeypatch.setattr(list_ports, "comports", lambda: searches.append("search") or [])
    signals = follow(serial_tray.SerialTray(NamedPort("serial", cable.port)))
    cable.greet()
    assert next_kinds(signals, 2) == [Recognised, Presence]
    cable.pull()
    assert "is gone" in signals.get(timeout=PATIENCE).text
    searches.clear()
    wait_until(lambda: len(searches) > 3)
    assert signals.empty()


def test_bluetooth_that_is_off_is_posted_once_however_often_it_is_tried(follow, monkeypatch):
    scans = []

    async def scan(is_enough):
        scans.append("scan")
        raise BleakBluetoothNotAvailableError("off", BleakBluetoothNotAvailableReason.POWERED_OFF)

    monkeypatch.setattr(ble_tray, "scan", scan)
    signals = follow(ble_tray.BleTray())
    wait_until(lambda: len(scans) > 3)
    assert "Bluetooth is off" in signals.get_nowait().text
    assert signals.empty()
