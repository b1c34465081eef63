"""Which ports are opened, with the system's list of USB devices stood in for."""

import errno
import queue
from pathlib import Path
from types import SimpleNamespace

import pytest
import serial
from serial.tools import list_ports

from adapters import framed_protocol
from adapters.device import Recognised
from adapters.serial import tray as serial_tray
from adapters.serial.ports import AnyTray, NamedPort, NoDevice, explain_open_failure
from adapters.serial.tray import SerialTray
from tests.support.cable import Cable
from tests.support.processes import PATIENCE, wait_until

PICO, PRINTER = (0x2E8A, 0x0005), (0x1A86, 0x7523)


def usb(device, ids, serial_number="S1", location="1-1"):
    vid, pid = ids
    return SimpleNamespace(
        device=device, vid=vid, pid=pid, serial_number=serial_number, location=location
    )


@pytest.fixture
def plugged(monkeypatch):
    ports = []
    monkeypatch.setattr(list_ports, "comports", lambda: list(ports))
    monkeypatch.setattr(serial_tray, "SEARCH_INTERVAL", 0.05)
    monkeypatch.setattr(serial_tray, "PATIENCE", 600)
    monkeypatch.setattr(framed_protocol, "PATIENCE", 600)
    return ports


@pytest.fixture
def follow():
    trays, signals = [], queue.Queue()

    def start(finder):
        trays.append(SerialTray(finder))
        trays[-1].start(signals.put)
        return lambda: signals.get(timeout=PATIENCE)

    yield start
    for tray in trays:
        tray.stop()


def test_auto_finds_the_pico_follows_it_to_a_new_name_and_leaves_the_printer_alone(plugged, follow):
    with Cable() as printer, Cable() as first, Cable() as second:
        plugged.append(usb(printer.port, PRINTER))
        next_signal = follow(AnyTray(None))
        assert next_signal().text == "No dice tray is plugged in."
        for cable in (first, second):
            plugged.append(usb(cable.port, PICO))
            cable.greet()
            assert next_signal() == Recognised("serial usb:2e8a:0005:S1")
            assert cable.port in next_signal().text
            plugged.pop()
            cable.pull()
            assert not next_signal().connected
        assert printer.listen() == b""


def test_a_board_that_is_no_tray_is_let_go(plugged, follow, monkeypatch):
    monkeypatch.setattr(serial_tray, "PATIENCE", 0)
    with Cable() as cable:
        plugged.append(usb(cable.port, PICO))
        assert follow(AnyTray(None))().text == "No dice tray is plugged in."
        serial.Serial(cable.port, exclusive=True).close()


def test_with_several_boards_the_remembered_one_is_taken_or_the_table_is_asked(plugged):
    plugged += [usb("/dev/a", PICO, "S1"), usb("/dev/b", PICO, "S2")]
    assert AnyTray("serial usb:2e8a:0005:S2").choose().port.path == "/dev/b"
    with pytest.raises(NoDevice, match="--dice serial:/dev/a or --dice serial:/dev/b"):
        AnyTray(None).choose()


def test_a_remembered_name_that_another_device_has_taken_is_not_opened(plugged):
    plugged.append(usb("/dev/a", (0x2341, 0x0043)))
    named = NamedPort("serial", "/dev/a")
    address = named.choose().address
    assert AnyTray(address).choose().port.path == "/dev/a"
    plugged[0] = usb("/dev/a", PRINTER)
    for finder in (named, AnyTray(address)):
        with pytest.raises(NoDevice):
            finder.choose()


def test_a_named_tray_is_followed_by_its_serial_number(plugged):
    plugged.append(usb("/dev/a", PICO))
    named = NamedPort("serial", "/dev/a")
    named.choose()
    plugged[:] = [usb("/dev/a", PICO, "S2"), usb("/dev/b", PICO)]
    assert named.choose().port.path == "/dev/b"


def renew(pty):
    """Give a pty a new creation time, as reusing its name would."""
    created = pty.stat().st_ctime_ns

    def has_new_time():
        pty.chmod(0o600)
        return pty.stat().st_ctime_ns != created

    wait_until(has_new_time)


@pytest.mark.parametrize("through_a_link", [False, True])
def test_a_pty_that_has_been_made_again_is_not_opened_again(plugged, tmp_path, through_a_link):
    with Cable() as cable:
        (tmp_path / "tray").symlink_to(cable.port)
        path = str(tmp_path / "tray") if through_a_link else cable.port
        named = NamedPort("serial", path)
        finders = (named, AnyTray(named.choose().address))
        assert [finder.choose().port.path for finder in finders] == [path, path]
        renew(Path(cable.port))
        for finder in finders:
            with pytest.raises(NoDevice):
                finder.choose()


def test_missing_permission_names_the_ports_own_group(tmp_path):
    advice = explain_open_failure(str(tmp_path), serial.SerialException(errno.EACCES, "denied"))
    assert f"join the group {Path(tmp_path).group()}" in advice
