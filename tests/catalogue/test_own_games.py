"""A game of somebody's own gets all that ours get, and its faults stay its own."""

import json
import os

import pytest

from adapters.device import Throw
from companion.api import Refused
from companion.api.testing import check_game
from companion.app.new_game import write_new_game
from companion.app.rule_books import import_book
from companion.catalogue import OUR_GAMES, find_game, games_folder, load_all
from tests.rigs.pictures.film import Film
from tests.support.own_games import PIG, WINNING_TURN, pig_with, put_in_folder
from tests.support.processes import records, run
from tests.support.tables import Seated, reloaded


@pytest.fixture
def pig(log):
    put_in_folder(pig_with())
    return Seated(log, "Mia", "Tom", game=find_game("pig"), target=30)


def play_pig(*lines, game="pig"):
    return run("play", game, "Mia", "Tom", "--set=target=10", lines=lines)


def test_undo_brings_back_a_state_that_the_game_changed_in_place(pig):
    pig.type("4", "5", "hold")
    assert pig.facts("score") == [9, 0]
    pig.type("undo")
    assert (pig.facts("score"), pig.view.board.notes) == ([0, 0], ("In the pot: 9",))
    assert reloaded(pig.match).head.state == pig.match.head.state


def test_a_fix_keeps_the_later_throws_that_follow_on_and_sets_the_rest_aside(pig):
    pig.type("4", "5", "hold", "3", "hold", "2", "hold")
    pig.type("fix 1 6")
    assert pig.facts("score") == [13, 3]
    assert "Set aside" in pig.type("fix 3 1")
    assert (pig.facts("score"), pig.view.moves, pig.view.prompt.who) == ([0, 0], 3, "Tom")


def test_a_tray_throws_and_chooses_and_shows_it(pig):
    pig.connect("keys", "display")
    for face in (3, 4):
        pig.signal(Throw(pig.sender(), (face,), is_sensed=True))
    assert "The pot is 7." in str(pig.device.panels[-1])
    pig.press("8")
    assert pig.facts("score") == [7, 0]


def test_a_file_plays_at_once_and_is_resumed_by_the_command_that_is_printed():
    done = play_pig("6", "help", "rules", game=str(PIG))
    assert "Throw a die as often as you dare" in done.out
    assert f"resume 1 --game-file {PIG}" in done.out
    assert "whose code is not here" in run("resume").err
    assert "Mia wins!" in run("resume", "--game-file", str(PIG), lines=["5", "hold"]).out


def test_it_has_statistics_and_is_listed_with_ours():
    put_in_folder(pig_with())
    play_pig(*WINNING_TURN)
    mia, _ = records(run("stats", "--json"))
    assert (mia["game"], mia["wins"], mia["score"]) == ("pig", 1, 11)
    assert [one["game"] for one in records(run("games", "installed", "--json"))] == [
        *OUR_GAMES,
        "pig",
    ]


@pytest.mark.parametrize(
    ("seed", "heats", "winner"), [(2, 4, "C"), (1, 6, "B")], ids=["no tie", "a tie is raced off"]
)
def test_a_new_game_works_as_it_is_and_can_hold_a_party(seed, heats, winner):
    assert "play snail-race" in run("new-game", "Snail Race").out
    check_game(find_game("snail race"), 7)
    options = ("--game=snail-race", "--minutes=20", f"--seed={seed}")
    made = run("tournament", "new", "Cup", "A", "B", "C", *options)
    assert "Each has 2 races, against everybody else" in made.out
    for _ in range(heats):
        run("tournament", "next", f"--seed={seed}", lines=["roll"] * 60)
    assert f"({heats} heats run, finished)" in run("tournament", "standings").out
    assert records(run("tournament", "standings", "--json"))[0]["winners"] == [winner]
    (games_folder() / "snail_race.py").unlink()
    for command in (["standings"], ["schedule"], ["export", "--format=html"]):
        assert run("tournament", *command).returncode == 0


@pytest.mark.parametrize("title", ['It\'s "odd" \\', "Würfel 3", '"""+1+"""'])
def test_any_title_stays_text_in_the_new_file(title):
    assert find_game(write_new_game(title).stem).title == title


@pytest.mark.parametrize("name", ["speed", "Pig", "../..", ""])
def test_a_new_game_takes_no_name_and_no_file_of_another(name):
    file = put_in_folder("# mine")
    with pytest.raises(Refused):
        write_new_game(name)
    assert (list(games_folder().iterdir()), file.read_text()) == ([file], "# mine")


@pytest.mark.parametrize(
    ("name", "code", "error"),
    [
        ("bad.py", "x = 1\ndef f(:", "bad cannot be loaded. bad.py, line 2: SyntaxError"),
        ("bad.py", "import nothing_such", "line 1: ModuleNotFoundError"),
        ("bad.py", "raise SystemExit(3)", "line 1: SystemExit: 3"),
        ("bad.py", "GAME = 3", "has no GAME"),
        (
            "bad.py",
            pig_with("start=start, ", ""),
            "missing 1 required keyword-only argument: 'start'",
        ),
        (
            "bad.py",
            pig_with('= setting(100, "Points to win", least=10, most=500)'),
            "setting target",
        ),
        (
            "bad.py",
            pig_with("class PigSettings", "@dataclass\nclass PigSettings"),
            "line 11: Leave out @dataclass",
        ),
        ("Speed.py", pig_with(), "its name is taken"),
    ],
    ids=range(8),
)
def test_a_game_that_fails_to_load_is_named_and_the_others_work(name, code, error):
    put_in_folder(code, name), put_in_folder(pig_with())
    games, (failure,) = load_all()
    assert error in str(failure)
    assert [game.key for game in games] == [*OUR_GAMES, "pig"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("pig.scores[move.who] += pig.pot", "pig.scores[move.who] += 1 // 0"),
        ("    rows = [", "    1 // (sum(pig.scores.values()) == 0)\n    rows = ["),
        ("    who = list", "    1 // (pig.turn == 0)\n    who = list"),
    ],
)
def test_a_game_that_raises_loses_no_move_and_can_be_played_on(log, old, new):
    put_in_folder(pig_with(old, new))
    table = Seated(log, "Mia", "Tom", game=find_game("pig"))
    table.type("4")
    reason = table.refused("hold")
    assert "Not saved, so not counted. The code of Pig has a fault. pig.py, line" in reason
    assert "ZeroDivisionError" in reason
    table.type("5")
    put_in_folder(pig_with())
    table.table.close()
    done = run("resume", lines=["hold"])
    assert "has changed since. Those moves still fit" in done.out
    assert "Mia banks 9" in done.out


@pytest.mark.parametrize(
    ("code", "said"),
    [
        (None, "whose code is not here"),
        (pig_with("+= move.dice[0]", "+= 2 * move.dice[0]"), "has changed since"),
        ("def (", "cannot be loaded"),
    ],
    ids=["missing", "changed", "broken"],
)
def test_a_logged_game_without_its_code_says_so_and_shows_its_result(code, said):
    file = put_in_folder(pig_with())
    play_pig(*WINNING_TURN), play_pig("3")
    file.write_text(code) if code else file.unlink()
    for options in ([], ["--moves"]):
        shown = run("show", "1", *options)
        assert (shown.returncode, said in shown.out, "Mia wins!" in shown.out) == (0, True, True)
    resumed = run("resume", "2")
    assert (resumed.returncode, said in resumed.err) == (1, True)
    assert said != "has changed since" or "no longer fits move 1" in resumed.err
    assert records(run("stats", "pig", "--json"))[0]["wins"] == 1
    assert [run(*command).returncode for command in (["check"], ["games"], ["share", "1"], [])] == [
        0
    ] * 4
    file.write_text(pig_with())
    assert "carries on after 1 move." in run("resume", "2").out


def test_no_log_import_or_rule_book_can_name_code(tmp_path, log):
    (trap := tmp_path / "trap.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    put_in_folder(pig_with())
    for key in (str(trap), "../../../trap", "trap.py", "os:system"):
        log.add_game(f"00000000-0000-4000-8000-{len(key):012}", key, 1, {}, "1", ["A", "B"])
        assert "whose code is not here" in run("resume", cwd=tmp_path).err
        with pytest.raises(Refused, match="There is no game"):
            import_book(f"[rule_book]\nname = 'x'\ngame = {json.dumps(key)}", "file")
    (tmp_path / "all.jsonl").write_text(run("export").out)
    assert run("import", "all.jsonl", "--db=other.db", cwd=tmp_path).returncode == 0
    assert not (tmp_path / "ran").exists()


def test_a_correction_says_where_a_piece_on_a_track_belongs(log):
    table = Seated(log, "Mia", "Tom", game=find_game(write_new_game("Snails").stem))
    table.type("3", "2")
    assert "Put Mia on space 5." in table.type("fix 1 5")
    assert table.facts("space") == [5, 2]


@pytest.mark.parametrize("command", ["demo", "simulate"])
@pytest.mark.parametrize(
    ("policy", "said"),
    [("'hold'", "policy has to return"), ("prompts(pig)[0].answer('fold')", "fold")],
)
def test_a_faulty_policy_stops_a_demo_and_a_simulation_and_is_named(command, policy, said):
    put_in_folder(pig_with("board=board", f"board=board, policy=lambda pig: {policy}"))
    done = run(command, "pig")
    assert (done.returncode, said in done.err) == (1, True)


@pytest.mark.slow
def test_a_camera_reads_its_dice_and_the_voice_says_who_wins(tmp_path):
    film = Film(4, (320, 240), 45).rest().throw(6).rest().save(tmp_path / "throw.avi")
    (tmp_path / "espeak-ng").write_text(f"#!/bin/sh\ncat >> {tmp_path}/spoken\n")
    (tmp_path / "espeak-ng").chmod(0o755)
    game = ("play", str(write_new_game("Snails")), "Mia", "Tom", "--set=length=5", "--speak")
    done = run(*game, f"--dice=webcam:{film}", env={"PATH": f"{tmp_path}:{os.environ['PATH']}"})
    assert "Mia: move 6." in done.out
    assert "Mia wins!" in (tmp_path / "spoken").read_text()


def test_a_race_that_needs_three_players_is_refused_for_a_tournament():
    parts = "board=board, racing=api.Racing(3), seats=api.Seats(least=3)"
    put_in_folder(
        pig_with("board=board", parts).replace("\nfrom ", "\nfrom companion import api\nfrom ", 1)
    )
    assert "a heat may have just two" in run("tournament", "new", "Cup", *"ABC", "--game=pig").err
