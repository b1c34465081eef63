import os
import signal
import sys
from contextlib import ExitStack

import pytest

from adapters.camera.libraries import load_libraries
from adapters.simulator.board import SimulatedBoard, find_micropython
from companion.store.log import Log
from tests.rigs import table_photos
from tests.rigs.photos import ABSENT, labelled_photos
from tests.rigs.simulated_radio import SimulatedTrayRadio
from tests.support.cable import Cable
from tests.support.processes import Running, TerminalSession, wait_until


def pytest_configure():
    # A shell ignores these for a background job, and the programs under test would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture(autouse=True)
def db(tmp_path, monkeypatch):
    """The log of every program that a test starts, so that none touches the user's."""
    path = tmp_path / "data" / "log.db"
    monkeypatch.setenv("COMPANION_DB", str(path))
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    # No test may reach the computer's own Bluetooth.
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path}/no-bus")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    for name in ("COLUMNS", "LINES", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return path


@pytest.fixture(autouse=True)
def errors(db, tmp_path):
    """The file for errors that nobody expected. A test fails if it leaves one there."""
    file = tmp_path / "state" / "companion" / "log" / "errors.log"
    yield file
    assert not file.exists(), file.read_text()


@pytest.fixture
def log(db):
    with Log(db) as opened:
        yield opened


@pytest.fixture(scope="session")
def micropython():
    return find_micropython() or pytest.fail("MicroPython is missing: make test installs it.")


@pytest.fixture(scope="session")
def photos():
    return labelled_photos() or _do_without(ABSENT)


@pytest.fixture(scope="session")
def photos_of_tables():
    return table_photos.table_photos() or _do_without(table_photos.ABSENT)


def _do_without(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@pytest.fixture(scope="session")
def host_reader():
    load_libraries()
    from adapters.camera.reader import HostReader

    return HostReader()


@pytest.fixture
def board(micropython):
    with SimulatedBoard(micropython) as simulated:
        yield simulated


@pytest.fixture
def cable():
    with Cable() as plugged:
        yield plugged


@pytest.fixture
def bluez(db, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("bleak uses BlueZ only on Linux")
    from tests.rigs.bluez import Bluez

    with Bluez() as running:
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", running.address)
        yield running


@pytest.fixture
def ble_tray(bluez, micropython):
    """Powers up a board with a radio, and gives it and its side of the air."""
    with ExitStack() as boards:

        def power_up(name="pico", **options):
            bluez.add(air := SimulatedTrayRadio())
            board = boards.enter_context(
                SimulatedBoard(micropython, name, radio_port=air.port, **options)
            )
            wait_until(lambda: air.is_advertising)
            return board, air

        yield power_up


def _starter(kind):
    started = []

    def start(*arguments, **options):
        started.append(kind(*arguments, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()


@pytest.fixture
def start():
    """Starts `companion --json` on pipes."""
    yield from _starter(Running)


@pytest.fixture
def terminal():
    """Starts `companion` on a pty."""
    yield from _starter(TerminalSession)
