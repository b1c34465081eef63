"""The firmware's own files in MicroPython, behind a pty, against the real program."""

import signal

import psutil
import pytest

from adapters.simulator.board import HOLD_MS, SimulatedBoard
from firmware.gestures import CALM_MS
from tests.support.processes import records, run, wait_until
from tests.support.races import BOTH_VERSIONS, PLAY, REAL_RACE, STEPS_AFTER_TURN, steps
from tests.support.tray_user import key_in, press_keys, wait_until_ready


def connected(game, board):
    game.next("notice", "is connected")
    wait_until_ready(board)
    wait_until(lambda: board.led_history().endswith("1"))
    return game


@pytest.fixture
def game(board, start):
    return connected(start(*PLAY, "--dice", f"serial:{board.port}"), board)


@pytest.mark.parametrize(("lap_length", "throws"), BOTH_VERSIONS)
def test_the_real_race_on_the_keypad(board, start, lap_length, throws):
    game = start(*PLAY, "--lap-length", str(lap_length), "--dice", f"serial:{board.port}")
    status = game.next("status")
    connected(game, board)
    for car, faces in REAL_RACE[:throws]:
        assert status["prompt"]["who"] == car
        key_in(board, faces.replace(" ", "") + "#")
        status = game.next("status")
    assert (status["winners"], status["moves"]) == (["Mustang"], throws)
    assert steps(status) == STEPS_AFTER_TURN[throws // 2 - 1]

    key_in(board, "0", HOLD_MS)
    assert game.next("status")["prompt"]["who"] == "Camaro"
    assert (game.finish(), game.all("error")) == (0, [])


def test_an_ideas_game_from_the_keypad_alone(board, start):
    rules = ("--set", "milestones=100:2,200:3,300:4", "--seed", "2")
    game = connected(start("play", "ideas", "Red", *rules, "--dice", f"serial:{board.port}"), board)
    key_in(board, "*", HOLD_MS)
    offered = game.next("status")["prompt"]["default"]
    for keys in ("#", "#", "2#", "8#", "11#", "5#", "2#", "#", "11#", "1#", "1#", "123#"):
        key_in(board, keys)
        status = game.next("status")
    assert (status["winners"], status["rows"][0]["name"]) == (["Red"], offered)
    assert status["rows"][0]["developed"]
    assert [error["message"] for error in game.all("error")] == [
        "That needs an answer: key in 7 for submit or 8 for develop, then #.",
        "There is no choice 2: key in 7 for submit or 8 for develop, then #.",
        "These dice mean different things: send one, then the other.",
    ]


def test_nitro_other_undo_and_redo(board, game):
    key_in(board, "34#")
    assert steps(game.next("status")) == [7, 0]
    key_in(board, "B")
    assert steps(game.next("status")) == [0, 7]
    key_in(board, "A")
    assert game.next("status")["prompt"]["count"] == 3
    key_in(board, "D")
    key_in(board, "D", 3 * HOLD_MS)
    assert game.next("status")["moves"] == 1
    key_in(board, "C", HOLD_MS)
    assert game.next("status")["moves"] == 2
    game.finish()
    assert len(game.all("status")) == 6


def test_a_mash_counts_for_nothing_and_a_bad_throw_is_explained(board, game):
    for keys in ("3", "34", "4#D", "D"):
        board.touch(keys, 400)
    board.touch("", CALM_MS + 150)
    key_in(board, "37#")
    assert "no 7" in game.next("error")["message"]
    assert game.next("status")["moves"] == 0
    wait_until(lambda: board.led_history().count("01") > 6)
    key_in(board, "12#")
    assert steps(game.next("status")) == [3, 0]


def test_a_reboot_starts_its_numbering_again_and_loses_nothing(board, game):
    key_in(board, "34#")
    game.next("status")
    board.reset()
    key_in(board, "34#")
    assert steps(game.next("status")) == [7, 7]


def test_a_pulled_cable_is_reported_and_the_tray_is_picked_up_again(board, start, tmp_path):
    port = tmp_path / "tray"
    port.symlink_to(board.port)
    game = connected(start(*PLAY, "--dice", f"serial:{port}"), board)
    port.unlink()
    board.unplug()
    game.next("notice", "is gone. Type each throw")
    game.send("3 4")
    assert steps(game.next("status")) == [7, 0]
    board.plug_in()
    port.symlink_to(board.port)
    key_in(board, "44#")
    assert steps(game.next("status")) == [7, 8]
    assert len(game.all("notice")) == 3


def test_a_throw_keyed_while_the_host_is_dead_counts_once_when_it_is_back(board, game, start):
    game.process.send_signal(signal.SIGSTOP)
    press_keys(board, "34#")
    board.wait_for_keys()
    game.kill()
    game = start("resume")  # With no --dice: the port is remembered.
    assert [game.next("status")["moves"] for _ in range(2)] == [0, 1]
    key_in(board, "44#")
    assert steps(game.next("status")) == [7, 8]


def test_keys_pressed_after_quitting_do_not_count_in_the_resumed_game(board, game, start):
    game.finish()
    wait_until(lambda: not board.ready_prompt())
    press_keys(board, "66#")
    board.wait_for_keys()
    game = start("resume")
    game.next("notice", "is connected")
    key_in(board, "12#")
    assert steps(game.next("status")) == [3, 0]


def test_without_micropython_the_same_firmware_runs_behind_a_socket(start):
    with SimulatedBoard(None) as board:
        game = connected(start(*PLAY, "--dice", f"serial:{board.port}"), board)
        key_in(board, "34#")
        assert steps(game.next("status")) == [7, 0]


def test_the_simulated_firmware_stops_with_its_window(micropython, terminal):
    tray = terminal("tray", "simulate")
    tray.shows("LED:")
    (firmware,) = psutil.Process(tray.process.pid).children()
    tray.process.send_signal(signal.SIGHUP)
    tray.exit_status()
    assert not firmware.is_running()


def test_tray_simulate_as_a_user_runs_it(micropython, terminal):
    tray = terminal("tray", "simulate", rows=30)
    tray.shows("running in MicroPython", "LED:")
    table = terminal(*PLAY, "--dice", next(w for w in tray.text.split() if w.startswith("serial:")))
    table.shows("is connected")
    tray.shows("LED: (ON)")
    tray.keys("34")
    table.shows("Tray: 3 4")
    tray.keys("\r")
    table.shows("Mustang: move 7.")
    tray.keys("q")
    table.shows("is gone")
    assert (tray.exit_status(), records(run("show", "--json"))[0]["moves"]) == (0, 1)
