import resource
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

from companion.games import find_game
from companion.store.log import Log
from companion.table.match import Match
from tests.support.processes import records, run
from tests.support.races import PLAY

TYPED = (*PLAY, "--dice", "typed", "--laps", "20", "--lap-length", "10000")
KILLS, TABLES = 200, 2


def scripted_throw(number):
    """Different for neighbouring moves, so that a lost or doubled one shows."""
    return number % 5 + 1, number // 5 % 5 + 1


def logged_throws(db, game_id):
    with Log(db, writing=False) as log:
        match = Match.load(log, log.saved_game(game_id).record, find_game, playing=False)
    return [step.move.value for step in match.head.since(0)]


def test_killed_200_times_no_announced_move_is_lost_or_doubled(db, start):
    for _ in range(TABLES):
        run(*TYPED)

    def kill_repeatedly(game_id):
        """Only the program itself opens the log between kills, so it does its own recovery."""
        rng, announced, in_mid_stream = Random(game_id), 0, 0
        for _ in range(KILLS // TABLES):
            game = start("resume", str(game_id), "--dice", "typed")
            if rng.random() < 0.1:
                time.sleep(rng.uniform(0, 0.4))  # While it starts and recovers.
            else:
                saved = game.next("status")["moves"]
                game.send("\n".join("{} {}".format(*scripted_throw(saved + n)) for n in range(400)))
                game.next(
                    "status"
                )  # So that the kill comes among the moves, however slow they are.
                time.sleep(rng.uniform(0, 0.005))
            game.kill()
            assert game.process.returncode == -signal.SIGKILL
            for first in game.all("status")[:1]:
                assert announced <= first["moves"] <= announced + 1
                played = sum(event["event"] == "moved" for event in game.all("event"))
                announced = first["moves"] + played
                in_mid_stream += 0 < played < 400
        return announced, in_mid_stream

    with ThreadPoolExecutor(TABLES) as pool:
        tallies = list(pool.map(kill_repeatedly, range(1, TABLES + 1)))
    for game_id, (announced, _) in enumerate(tallies, 1):
        throws = logged_throws(db, game_id)
        assert announced <= len(throws) <= announced + 1
        assert throws == list(map(scripted_throw, range(len(throws))))
    assert sum(in_mid_stream for _, in_mid_stream in tallies) > KILLS // 4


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
