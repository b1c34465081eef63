"""The real luma.oled, with the I2C bus stood in for."""

import os
import threading

import pytest
import smbus2

from adapters.device import Panel
from adapters.outputs import oled
from adapters.simulator.fake_oled import FakeOled
from tests.support.processes import PATIENCE, wait_until
from tests.support.races import PLAY

pytestmark = pytest.mark.filterwarnings("ignore:.*getdata:DeprecationWarning")


class FakeBus:
    """An I2C bus with a display on it. It hangs while `free` is cleared."""

    def __init__(self):
        self.oled, self.free = FakeOled(), threading.Event()
        self.free.set()

    def write_i2c_block_data(self, address, control, data):
        self.oled.write(bytes([control, *data]))

    def i2c_rdwr(self, message):
        self.free.wait()
        assert message.addr == 0x3C
        self.oled.write(bytes(message))

    def close(self):
        pass


@pytest.fixture
def bus(monkeypatch):
    one = FakeBus()
    monkeypatch.setattr(smbus2, "SMBus", lambda port: one)
    return one


@pytest.fixture
def display(monkeypatch):
    monkeypatch.setattr(oled, "PATIENCE", 600)
    one = oled.Oled()
    yield one
    one.stop(PATIENCE)


def test_the_move_is_half_the_screen_high_and_the_right_way_up(bus, display):
    display.start(pytest.fail)
    display.show(Panel(("7", "Mustang"), ("Camaro: 2 dice",)))
    wait_until(lambda: any(bus.oled.rows()[40]))
    rows = bus.oled.rows()
    assert [y for y, row in enumerate(rows[:33]) if row[16]] == list(range(32))
    assert (rows[2][2], rows[29][2], any(rows[3][32:])) == (True, False, True)


def test_a_display_that_hangs_is_reported_and_holds_nothing_up(bus, display, monkeypatch):
    monkeypatch.setattr(oled, "PATIENCE", 0.2)
    bus.free.clear()
    complaints = []
    display.start(complaints.append)
    for number in range(100):
        display.show(Panel((str(number),), ()))
    assert "hangs" in wait_until(lambda: complaints)[0].text
    bus.free.set()


def test_a_missing_display_is_reported_once_and_the_game_goes_on(start, tmp_path, monkeypatch):
    (tmp_path / "smbus2.py").write_text("def SMBus(port): raise OSError(2, '')\ni2c_msg = None\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    game = start(*PLAY, "--dice=typed", "--display")
    assert "raspi-config" in game.next("notice", "The display does not work")["message"]
    game.send("3 4")
    assert (game.finish(), len(game.all("notice")), game.all("status")[-1]["moves"]) == (0, 1, 1)
