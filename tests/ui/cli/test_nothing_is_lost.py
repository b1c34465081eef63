"""Kills, Ctrl-C and full disks, in the real program."""

import json
import resource
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

from companion.catalogue import find_game
from companion.referee.match import Match
from companion.store.log import Log
from tests.support.processes import COMPANION, records, run
from tests.support.races import PLAY

TYPED = (*PLAY, "--dice", "typed", "--laps", "20", "--lap-length", "10000")
KILLS, TABLES = 200, 2
THROWS_SENT = 1000
"""Their output is far more than a pipe holds, so the program cannot finish while nobody reads."""


def scripted_throw(number):
    """Different for neighbouring moves, so that a lost or doubled one shows."""
    return number % 5 + 1, number // 5 % 5 + 1


def logged_throws(db, game_id):
    with Log(db, writing=False) as log:
        match = Match.load(log, log.saved_game(game_id).record, find_game, playing=False)
    return [step.move.value for step in match.head.since(0)]


def resume_and_kill(game_id, delay, *, among_moves):
    """Kill it `delay` seconds after its start or its first move. Returns what it printed."""
    command = [*COMPANION, "resume", str(game_id), "--dice", "typed", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        printed = []

        def next_status():
            for line in game.stdout:
                printed.append(json.loads(line))
                if printed[-1]["type"] == "status":
                    return printed[-1]
            raise AssertionError(f"it ended without a status: {printed[-3:]}")

        if among_moves:
            saved = next_status()["moves"]
            throws = map(scripted_throw, range(saved, saved + THROWS_SENT))
            game.stdin.write("".join(f"{one} {other}\n" for one, other in throws).encode())
            game.stdin.flush()
            next_status()
        time.sleep(delay)  # This only varies where the kill lands.
        game.kill()
        printed += [json.loads(line) for line in game.stdout if line.endswith(b"\n")]
    assert game.returncode == -signal.SIGKILL
    return printed


def test_killed_200_times_no_announced_move_is_lost_or_doubled(db):
    for _ in range(TABLES):
        run(*TYPED)

    def kill_repeatedly(game_id):
        """Only the program itself opens the log between kills, so it does its own recovery."""
        rng, announced = Random(game_id), 0
        for kill in range(KILLS // TABLES):
            among_moves = kill % 10 != 5  # The others come while it starts and recovers.
            delay = rng.uniform(0, 0.005 if among_moves else 0.4)
            printed = resume_and_kill(game_id, delay, among_moves=among_moves)
            played = sum(record.get("event") == "moved" for record in printed)
            if among_moves:
                assert 0 < played < THROWS_SENT
            if statuses := [record for record in printed if record["type"] == "status"]:
                assert announced <= statuses[0]["moves"] <= announced + 1
                announced = statuses[0]["moves"] + played
        return announced

    with ThreadPoolExecutor(TABLES) as pool:
        announced_moves = list(pool.map(kill_repeatedly, range(1, TABLES + 1)))
    for game_id, announced in enumerate(announced_moves, 1):
        throws = logged_throws(db, game_id)
        assert announced <= len(throws) <= announced + 1
        assert throws == list(map(scripted_throw, range(len(throws))))


def test_ctrl_c_loses_nothing(db, start):
    game = start(*TYPED)
    game.send("1 2\n" * 2000)
    while game.next("status")["moves"] < 5:
        pass
    game.process.send_signal(signal.SIGINT)
    assert game.process.wait() == 130
    game.finish()
    assert len(logged_throws(db, 1)) == game.all("status")[-1]["moves"]


def test_a_game_is_open_in_one_process_only_and_a_kill_frees_it(start):
    game = start(*TYPED)
    game.next("status")
    second = run("resume", "--dice", "typed", lines=["3 4"])
    assert (second.returncode, second.out) == (1, "")
    assert "Game 1 is already open" in second.err
    assert run("show").returncode == run(*TYPED, lines=["3 4"]).returncode == 0
    game.kill()
    assert records(run("resume", "1", "--dice", "typed", "--json"))[-1]["moves"] == 0


def test_a_disk_that_fills_up_stops_a_script_at_the_last_saved_move(db):
    run(*TYPED)

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    done = run(
        "resume", "--dice", "typed", "--json", lines=["1 2"] * 99, preexec_fn=limit_file_size
    )
    *_, error, status = records(done)
    assert done.returncode == 1
    assert "Not saved" in error["message"]
    assert done.err.strip() == error["message"]
    announced = sum(event["event"] == "moved" for event in records(done, "event"))
    assert 0 < announced == status["moves"] == len(logged_throws(db, 1)) < 99


def test_a_file_that_is_no_log_gets_a_clear_message_from_every_command(db):
    db.parent.mkdir()
    db.write_text("My shopping list\n" * 100)
    for arguments in (TYPED, ("resume",), ("show",), ("games",), ()):
        done = run(*arguments)
        assert done.returncode == 1
        assert "not a companion log" in done.err
    assert db.read_text() == "My shopping list\n" * 100
