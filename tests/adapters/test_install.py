"""The real mpremote, against MicroPython's prompt in a folder that plays the flash."""

import os
import subprocess
import tty

import pytest

from adapters.simulator.board import FIRMWARE, STANDINS
from tests.support.processes import run

FIRST_RELEASE = """
__init__ beacon buttons contacts controls conversation display eye gestures keypad light loop radio
screen tray usb wire boards/__init__ boards/pico boards/pins boards/xiao vision/__init__
vision/backdrop vision/dice vision/layouts vision/ledger vision/native vision/network vision/patch
vision/pips vision/pyramid vision/reader vision/spots vision/thumbnails vision/watcher
"""
FIRST_PINS = '''\
"""How each board is wired, in GPIO numbers."""

PICO_ROWS = (6, 7, 8, 9)
PICO_COLUMNS = (10, 11, 12, 13)
PICO_LAYOUT = ("123A", "456B", "789C", "*0#D")
PICO_SDA, PICO_SCL = 4, 5

XIAO_BUTTONS = (1, 2, 4)  # From the left. GPIO 3 is a strapping pin.
XIAO_SDA, XIAO_SCL = 5, 6
XIAO_LED = 21
'''


@pytest.fixture
def port(micropython, tmp_path):
    (flash := tmp_path / "flash").mkdir()
    board, host = os.openpty()
    tty.setraw(host)
    with subprocess.Popen([micropython], stdin=board, stdout=board, cwd=flash) as prompt:
        yield os.ttyname(host)
        prompt.kill()
    os.close(board)
    os.close(host)


def modules_in(folder):
    return {file.relative_to(folder).as_posix() for file in folder.rglob("*.py")}


def first_frame(micropython, flash):
    """Start the installed firmware, and return what it says first."""
    (flash / "contacts").touch()
    environment = {"MICROPYPATH": f"{STANDINS}:.:.frozen"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([micropython, "main.py"], cwd=flash, env=environment, **pipes) as tray:
        hello = tray.stdout.readline()
        tray.kill()
    return hello


def test_the_copy_runs_and_somebodys_own_program_is_kept(port, tmp_path, micropython):
    flash = tmp_path / "flash"
    (flash / "main.py").write_text("import firmware.boards  # mine")
    assert "kept there" in run("tray", "install", "--board=pico", "--port", port).out
    done = run("tray", "install", "--board=xiao", "--port", port)
    assert (done.returncode, "kept" in done.out) == (0, False)
    assert (flash / "main.before-tray.py").read_text() == "import firmware.boards  # mine"
    for file in FIRMWARE.rglob("*.py"):
        assert (flash / file.relative_to(FIRMWARE.parent)).read_bytes() == file.read_bytes()
    hello = first_frame(micropython, flash)
    assert hello.startswith(b"@HELLO 1 ")
    assert b" buttons" in hello


def test_a_board_with_the_first_releases_firmware_is_upgraded(port, tmp_path, micropython):
    flash = tmp_path / "flash"
    for module in FIRST_RELEASE.split():
        (file := flash / "firmware" / f"{module}.py").parent.mkdir(parents=True, exist_ok=True)
        file.write_text("raise RuntimeError('old firmware')")
    (flash / "firmware/boards/pins.py").write_text(FIRST_PINS)
    (flash / "main.py").write_text("from firmware.boards.pico import run\n\nrun()\n")
    (flash / "firmware/mine.py").touch()
    done = run("tray", "install", "--board=pico", "--port", port)
    assert (done.returncode, "kept" in done.out) == (0, False)
    assert modules_in(flash / "firmware") == modules_in(FIRMWARE) | {"mine.py"}
    assert b" keys" in first_frame(micropython, flash)


def test_a_missing_port_is_named(tmp_path):
    done = run("tray", "install", "--board=pico", "--port", str(tmp_path / "absent"))
    assert (done.returncode, "There is no port" in done.err) == (2, True)


def test_dice_check_explains_a_busy_port_and_an_old_protocol(cable, start):
    check = start("dice", "check", f"--dice=serial:{cable.port}")
    cable.expect("HI")
    cable.send("HELLO", 0, "b1", "old", "keys")
    assert "companion tray install" in check.next("notice", "speaks protocol 0")["message"]
    start("dice", "check", f"--dice=serial:{cable.port}").next("notice", "Another program is using")
