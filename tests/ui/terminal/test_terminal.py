"""The real program on a pty, read through a terminal emulator."""

import re
import signal

import pytest

from tests.support.processes import records, run
from tests.support.races import PLAY, THROWS
from tests.support.space_race import xws

TYPED = (*PLAY, "--dice", "typed")


def moves_logged():
    return records(run("show", "--json"))[0]["moves"]


def test_a_newcomer_is_guided_to_a_finish_and_a_rematch_and_is_remembered(terminal):
    screen = terminal("--dice", "typed")
    screen.shows("Which game?", "[speed] >")
    screen.enter("", "Name of car 1?", "[Red] >")
    screen.enter("Mustang", "[Blue] >")
    screen.enter("mustang", "Two cars are called")
    screen.enter("Camero", "[no] >")
    screen.enter("undo", 'Took back "Camero"')
    screen.enter("redo", 'Put back "Camero"')
    screen.enter("undo\rCamaro\r", "How many laps?")
    screen.enter("0", "from 1 to 20")
    screen.enter("rules", "Two sixes blow the engine")
    screen.enter("1", "Count the white dashes")
    screen.enter("help", "You can also type")
    screen.enter("9", "1 lap of 9 steps", "Mustang, throw 2 dice")
    screen.enter("3 4", "Mustang: move 7.")
    screen.enter("5 5", "Camaro wins!", "Rematch with lanes swapped?")
    screen.enter("yes", "game 2", "Camaro on the inside")
    screen.enter("1 2", "Camaro: move 3.")
    screen.enter("quit", "resume 2")
    assert screen.exit_status() == 0

    screen = terminal("--dice", "typed")
    screen.shows("Carry on with game 2?", "[yes] >")
    screen.enter("no", "Rematch with lanes swapped? Mustang and Camaro (1 lap of 9 steps)")
    screen.enter("no\r", "[Camaro] >")
    screen.enter("undo\rundo\rundo\r", "Game 2 carries on", "Camaro: move 3.")


def test_a_quick_ideas_game_is_guided_and_ends_with_its_charts(terminal):
    screen = terminal("play", "ideas", "--set", "ideas=1", "--set", "milestones=500:2,600:3,700:4")
    screen.shows("Name of player 1?")
    screen.enter("Mia\rno", "A quick game?", "our own house rule", "[no] >")
    screen.enter("y", "1 idea, our quick rule", "Mia, throw 1 die")
    screen.enter("Mia 6", "Enter: Jolly Treehouse")
    screen.pause()
    screen.enter("", "submit or develop?")
    screen.enter("submit\r3 4\rMia 2", "200 of 500", "month 1, 1 left")
    screen.enter("Mia 1", "Time is up", "Enter shows the charts")
    screen.pause()
    screen.enter("", "Jolly Treehouse (Mia): missed 500", "500 by 2")


def test_a_bmx_track_is_set_up_by_questions_and_a_hand_shows_only_while_it_is_looked_at(terminal):
    screen = terminal("--dice", "typed")
    screen.shows("Which game?")
    screen.enter("bmx\rAnn\rno", "How many bots?", "[3] >")
    screen.enter("4", "use 3 at most")
    screen.enter("1", "Run just the bots?")
    screen.enter("no\rtable\rcomputer\rown\r2\r2\r3-4\rboard 2", "Which spaces have a puddle?")
    screen.enter("15", "Use spaces from 1 to 14")
    screen.enter("5\r1", "14 spaces", "~ puddle 5 > downhill 8-14 one lane 3-4", "Enter: look")
    assert "a =" not in screen.text
    screen.pause()
    screen.enter("", "Ann's tokens: a =")
    screen.enter("Ann b", "Ann plays", "Throw 1 die for Red bot")
    assert "a =" not in screen.text


def test_ships_are_completed_and_a_bad_squad_file_is_typed_instead(terminal, tmp_path):
    (file := tmp_path / "old.json").write_text(
        '{"faction": "scum", "version": "1.0.0", "pilots": [{"name": "guri"}]}'
    )
    screen = terminal("play", "space-race", "Red", "Blue", "--squad", str(file), "--squad", "zzz")
    screen.shows("first edition", "What does Red fly?", "[guri] >")
    screen.enter("", 'no ship or pilot is called "zzz"', "What does Blue fly?")
    screen.keys("tie, soont")
    screen.shows("Soontir Fel")
    screen.keys("\t")
    screen.shows("tie, Soontir Fel (TIE/in Interceptor)")
    screen.enter("", "Red: Guri", "Blue 2: Soontir Fel")


def test_the_guided_start_asks_which_ships_of_a_file_fly_and_a_new_pilots_initiative(
    terminal, tmp_path
):
    (file := tmp_path / "red.json").write_text(
        xws("guri", {"id": "newguy", "ship": "ewing"}, "jag")
    )
    screen = terminal("--dice", "typed")
    screen.shows("Which game?")
    screen.enter("space\rRed\rBlue\rno\r\r\r\r\r", "What does Red fly?")
    screen.enter(str(file), "Which of these ships does Red fly?", "2. Newguy (E-wing)", "[all] >")
    screen.enter("luke", 'has no "luke"')
    screen.enter("jag, 2", "What is Newguy's initiative?", "[2] >")
    screen.enter("5", "What does Blue fly?")
    screen.enter("tie", "Red 1: Jag", "Red 2: Newguy (E-wing), initiative 5")


def test_a_squad_that_is_longer_than_ships_per_player_is_asked_about(terminal):
    squad = ("--squad", "luke, biggs", "--set", "ships_per_player=1")
    screen = terminal("play", "space-race", "Red", "Blue", *squad)
    screen.shows("Which of these ships does Red fly?", "ships_per_player is 1", "[1] >")
    screen.enter("all", "choose fewer")
    screen.enter("2", "Red: Biggs Darklighter")


def test_held_keys_play_one_move_and_correct_it_once(terminal):
    screen = terminal(*TYPED, keys_are_held=True)
    screen.shows("Mustang, throw")
    screen.keys("\r" * 60)
    screen.shows("Too quick", "Mustang: move")
    screen.enter("quit", "is saved")
    assert screen.exit_status() == 0

    screen = terminal("resume", "--dice", "typed", keys_are_held=True)
    screen.shows("Camaro, throw")
    screen.keys("\t" * 60)
    screen.shows("Too quick", "Camaro: move", "Mustang, throw")
    screen.keys("\x12\x1b[A\x1b[A\x1f\x18")
    screen.enter("quit", "is saved")
    (status,) = records(run("show", "--json"))
    assert (status["moves"], status["prompt"]["who"]) == (1, "Mustang")


def test_a_fix_is_confirmed_on_the_screen(terminal):
    screen = terminal(*TYPED)
    screen.shows("Mustang, throw")
    screen.enter("\r".join(THROWS[:6]), "Camaro: move 2.")
    screen.enter("fix 4 6 6", "Would be set aside", "Mustang's 3 5", "Make this fix?")
    screen.enter("yes", "Corrected", "Mustang, throw 1 die")


def test_long_pages_turn_with_enter_and_roll_nothing(terminal):
    screen = terminal(*TYPED, columns=40, rows=16, keys_are_held=True)
    screen.shows("Mustang, throw")
    screen.enter("rules", "How to play", "Enter: more")
    screen.enter("", "Enter: back")
    screen.enter("\r\r", "nitro ready", "Too quick")
    assert moves_logged() == 0


def test_a_pasted_race_is_played_and_a_huge_paste_refused(terminal):
    screen = terminal(*TYPED)
    screen.shows("Mustang, throw")
    screen.keys("\x1b[200~" + "3" * 5000 + "\x1b[201~")
    screen.shows("over 4 KB")
    screen.keys(
        "\x1b[200~" + "\r\n".join(throw.ljust(400) for throw in THROWS[:14]) + "\r\n\x1b[201~"
    )
    screen.shows("Mustang wins!")


@pytest.mark.parametrize("stop", ["\x03", "\x04", signal.SIGTERM])
def test_leaving_restores_the_terminal_and_loses_nothing(terminal, stop):
    screen = terminal(*TYPED)
    screen.shows("Mustang, throw")
    screen.enter("3 4", "Mustang: move 7.")
    screen.keys(stop) if isinstance(stop, str) else screen.process.send_signal(stop)
    assert (screen.exit_status(), screen.is_restored) == (0, True)
    assert b"resume 1" in screen.raw.partition(b"\x1b[?1049l")[2]
    assert moves_logged() == 1


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_no_color(terminal, env, coloured):
    screen = terminal(*TYPED, env=env)
    screen.shows("Mustang, throw")
    screen.enter("6 6", "ENGINE BLOWN")
    assert bool(re.search(rb"\x1b\[(\d+;)*[39][0-8][;m]", screen.raw)) == coloured


def test_a_terminal_without_utf8_gets_ascii_only(terminal, monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING")
    screen = terminal("play", "speed", "Zoë", "赤", "--dice", "typed", env={"LC_ALL": "C"})
    screen.shows("Zoe, throw")
    screen.enter("3 4", "Zoe: move 7.", "+-------+", "?, throw")
    assert screen.raw.isascii()


def test_a_dumb_terminal_gets_plain_lines_and_the_same_guard(terminal):
    screen = terminal(*TYPED, env={"TERM": "dumb"}, keys_are_held=True)
    screen.shows("Mustang, throw")
    screen.enter("\r\r", "Mustang: move", "Too quick")
    assert b"\x1b" not in screen.raw
    assert moves_logged() == 1


def test_the_demo_plays_to_the_end_on_a_screen(terminal, db):
    screen = terminal("demo", "--pause", "0.01", "--seed", "1")
    assert screen.exit_status() == 0
    assert " wins in turn " in screen.text
    assert not db.exists()


def test_a_slip_is_questioned_and_enter_carries_a_series_on_to_its_end(terminal):
    run("games", "add", "speed", "David", "Mia")
    sprint = ("--laps=1", "--lap-length=7", "--dice=typed")
    screen = terminal("play", "speed", "Davd", "Dad", "--best-of=3", *sprint, rows=40)
    screen.shows("Do you mean David?")
    screen.enter("yes", "David, throw 2 dice")
    screen.enter("5 5", "Dad, throw 2 dice")
    screen.enter("1 1", "Best of 3: David 1, Dad 0.", "Press Enter")
    screen.pause()
    screen.enter("", "Dad, throw 2 dice")
    screen.enter("1 1", "David, throw 2 dice")
    screen.enter("5 5", "David wins the best of 3!", "The series is over")
