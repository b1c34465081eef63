"""The real mpremote, against MicroPython's prompt in a folder that plays the flash."""

import os
import subprocess
import tty

import pytest

from adapters.simulator.board import FIRMWARE, STANDINS
from tests.support.processes import run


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


def test_the_copy_runs_and_somebodys_own_program_is_kept(port, tmp_path, micropython):
    flash = tmp_path / "flash"
    (flash / "main.py").write_text("import firmware.boards  # mine")
    assert "kept there" in run("tray", "install", "--board=pico", "--port", port).out
    done = run("tray", "install", "--board=xiao", "--port", port)
    assert (done.returncode, "kept" in done.out) == (0, False)
    assert (flash / "main.before-tray.py").read_text() == "import firmware.boards  # mine"
    for file in FIRMWARE.rglob("*.py"):
        assert (flash / file.relative_to(FIRMWARE.parent)).read_bytes() == file.read_bytes()

    (flash / "contacts").touch()
    environment = {"MICROPYPATH": f"{STANDINS}:.:.frozen"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([micropython, "main.py"], cwd=flash, env=environment, **pipes) as tray:
        hello = tray.stdout.readline()
        tray.kill()
    assert hello.startswith(b"@HELLO 1 ")
    assert b" buttons" in hello


def test_a_missing_port_is_named(tmp_path):
    done = run("tray", "install", "--board=pico", "--port", str(tmp_path / "absent"))
    assert (done.returncode, "There is no port" in done.err) == (2, True)


def test_dice_check_explains_a_busy_port_and_an_old_protocol(cable, start):
    check = start("dice", "check", f"--dice=serial:{cable.port}")
    cable.expect("HI")
    cable.send("HELLO", 0, "b1", "old", "keys")
    assert "companion tray install" in check.next("notice", "speaks protocol 0")["message"]
    start("dice", "check", f"--dice=serial:{cable.port}").next("notice", "Another program is using")
