"""The real program and the real pyserial, with the test at the other end of the cable."""

from firmware import wire
from tests.support.processes import records, run
from tests.support.races import PLAY, steps


def test_verdicts_and_statuses(cable, start):
    game = start("play", "speed", "\x03Zoë", "B", "--dice", f"serial:{cable.port}")
    prompt, *wanted = cable.greet()
    assert (prompt, wanted) == (game.next("status")["prompt"]["id"], ["2", "3", "6"])
    cable.write(b"\xff\xfe boot text\r\nTraceback\r\n" + b"x" * 10_000)
    for sequence, faces, verdict in [
        (1, "3,7", "refused"),
        (2, "3,4", "saved"),
        (3, "3,4", "stale"),
    ]:
        for _ in range(2):
            cable.send("ROLL", "b1", sequence, prompt, faces)
            assert cable.expect("ACK") == ["b1", str(sequence), verdict]
    assert game.finish() == 0
    assert [status["moves"] for status in game.all("status")] == [0, 0, 1, 1]
    assert len(game.all("error")) == 2
    assert cable.listen().replace(b"\n", b"").decode("ascii").isprintable()


def test_a_crash_before_the_acknowledgement_arrives_doubles_nothing(cable, start):
    game = start(*PLAY, "--dice", f"serial:{cable.port}")
    roll = ("ROLL", "b1", 1, cable.greet()[0], "3,4")
    cable.send(*roll)
    cable.expect("ACK")
    game.kill()
    cable.forget()
    game = start("resume", "--dice", f"serial:{cable.port}")
    cable.greet()
    cable.send(*roll)
    assert cable.expect("ACK") == ["b1", "1", "saved"]
    game.finish()
    assert [status["moves"] for status in game.all("status")] == [1]


def test_half_a_line_is_dropped_with_the_cable(cable, start):
    game = start(*PLAY, "--dice", f"serial:{cable.port}")
    cable.write(wire.encode("ROLL", "b1", 1, cable.greet()[0], "3,4")[:-5])
    cable.pull()
    game.next("notice", "is gone")
    game.send("1 2")
    assert steps(game.next("status")) == [3, 0]


def test_plain_lines_from_a_home_made_tray(cable, start):
    game = start(*PLAY, "--dice", f"lines:{cable.port}")
    game.next("notice", "Reading throws")
    cable.write(b"ets Jul 29 2019\r\n\xff\n" + b"1" * 9000 + b"\n3")
    cable.wait_until_read()
    cable.write(b" 4\r\n4,4\r9\n24\n")
    assert [steps(game.next("status")) for _ in range(4)] == [[7, 0], [7, 8], [7, 8], [7, 14]]
    game.finish()

    game = start("resume")
    game.next("notice", "Reading throws")
    assert cable.listen() == b""


def test_a_home_made_trays_keys_answer_choices_and_its_dice_do_not(cable, start):
    game = start("play", "ideas", "Red", "--dice", f"lines:{cable.port}")
    game.next("notice", "Reading throws")
    cable.write(b"6\nkey enter\n2\nkey 8\nkey undo\nkey 7\n")
    statuses = [game.next("status") for _ in range(6)]
    assert [status["moves"] for status in statuses] == [1, 2, 2, 3, 2, 3]
    assert [status["rows"][0]["developed"] for status in statuses[3:]] == [True, False, False]


def test_a_missing_or_busy_port_is_explained_and_the_keyboard_works(cable, start, tmp_path):
    start(*PLAY, "--dice", f"lines:{cable.port}").next("notice", "Reading throws")
    (tmp_path / "notes").write_text("mine")
    for port, reason in [
        (cable.port, "Another program is using"),
        ("loop://?x=1", "does not open as a serial port"),
        (tmp_path / "absent", "There is no port"),
        (tmp_path / "notes", "does not open as a serial port"),
    ]:
        done = run(*PLAY, "--dice", f"serial:{port}", "--json", lines=["3 4"])
        (notice,) = records(done, "notice")
        assert reason in notice["message"]
        assert records(done)[-1]["moves"] == 1
    assert (tmp_path / "notes").read_text() == "mine"


def test_the_old_prompt_never_follows_a_verdict(cable, start):
    start(*PLAY, "--laps=20", "--lap-length=999", "--dice", f"serial:{cable.port}")
    prompt = cable.greet()[0]
    for sequence in range(1, 61):
        cable.write(wire.encode("ROLL", "b1", sequence, prompt, "1,2") * 8)
        while cable.expect("ACK")[1] != str(sequence):
            pass
        cable.send("HELLO", 1, "b1", "bench", "keys")
        answered, prompt = prompt, cable.expect("ASK")[0]
        assert prompt != answered
