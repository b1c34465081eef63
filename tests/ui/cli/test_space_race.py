"""The Space Race through the real program."""

import json
import re

from tests.support.processes import records, run
from tests.support.space_race import xws

PLAY = ("play", "space-race", "Red", "Blue")
SQUAD = json.dumps({"pilots": [{"id": "wedgeantilles"}, {"id": "tychocelchu"}]})


def test_a_usual_round_of_five_takes_four_entries_and_resume_carries_on_inside_an_attack():
    names = ("Red", "Blue", "Gold", "Jade", "Onyx")
    lines = ["gate r b g j", "special o boost", "damage b 3", "end", "attack g r 2", "hhc"]
    statuses = records(run("play", "space-race", *names, "--json", lines=lines), "status")
    assert (statuses[0]["prompt"]["kind"], statuses[0]["prompt"]["options"]) == ("choice", ["end"])
    assert [status["board"]["round"] for status in statuses] == [1, 1, 1, 1, 2, 2, 2]
    first, last = records(run("resume", "--json", lines=["eb"]), "status")
    assert first == statuses[-1]
    assert (first["prompt"]["sides"], len(first["prompt"]["faces"])) == (8, 8)
    keys = ("name", "player", "gates", "lap", "hull", "shields", "stress", "strain")
    assert [[row[key] for key in keys] for row in last["rows"]] == [
        ["Red", "Red", 1, 1, 4, 0, 0, 0],
        ["Blue", "Blue", 1, 1, 3, 0, 0, 0],
        ["Gold", "Gold", 1, 1, 4, 2, 0, 0],
        ["Jade", "Jade", 1, 1, 4, 2, 0, 0],
        ["Onyx", "Onyx", 0, 1, 4, 2, 0, 1],
    ]


def test_each_squad_goes_to_the_name_in_its_place(tmp_path):
    (file := tmp_path / "mine.xws").write_text(SQUAD)
    (status,) = records(run(*PLAY, "--squad", str(file), "--squad", "tie", "--json"), "status")
    hulls = {row["name"]: row["hull"] for row in status["rows"]}
    assert hulls == {"Red 1": 4, "Red 2": 2, "Blue": 3}


def test_a_bad_squad_file_is_named_and_nothing_is_logged(db, tmp_path):
    (tmp_path / "mine.json").write_text("name,ship")
    done = run(*PLAY, "--squad", "mine.json", cwd=tmp_path)
    assert (done.returncode, db.exists()) == (2, False)
    assert re.match('The squad file mine.json is not XWS.* Or type it: --squad "attack 3', done.err)


def test_a_newer_pilot_starts_with_a_notice_and_its_advice_works(tmp_path):
    (file := tmp_path / "mine.json").write_text(xws({"id": "newguy", "ship": "ewing"}))
    done = run(*PLAY, "--squad", str(file), "--json", lines=["set Newguy initiative 5"])
    assert done.returncode == 0
    notice = records(done, "notice")[0]["message"]
    assert re.search("Initiative 2 is assumed.* type set Newguy initiative", notice)
    assert [status["rows"][0]["initiative"] for status in records(done, "status")] == [2, 5]


def test_fly_chooses_from_a_file_and_from_a_rules_file(tmp_path):
    (squad := tmp_path / "mine.json").write_text(xws(*["academypilot"] * 9, "soontirfel"))
    (rules := tmp_path / "club.toml").write_text('[fleets]\nBlue = "luke, biggs, Y-wing"')
    options = ("--squad", str(squad), "--rules", str(rules), "--fly", "soontir,1", "--fly", "2")
    (status,) = records(run(*PLAY, *options, "--json"), "status")
    pilots = {row["name"]: row["pilot_name"] for row in status["rows"]}
    assert pilots == {"Red 1": "Soontir Fel", "Red 2": "Academy Pilot", "Blue": "Biggs Darklighter"}


def test_a_pipe_is_told_which_ships_fly_and_how_to_choose():
    done = run(*PLAY, "--squad", "luke, biggs", "--set", "ships_per_player=1", lines=["board"])
    assert re.match(r"Red's squad has 2 ships.* Luke\s+Skywalker.*--fly", done.out, re.DOTALL)
    assert (done.returncode, "Red 2" in done.out) == (0, False)


def test_a_bad_choice_of_ships_logs_nothing(db):
    done = run(*PLAY, "--squad", "luke, biggs", "--fly", "wedge")
    assert (done.returncode, db.exists()) == (2, False)
    assert 'no "wedge": type names or numbers from 1. Luke Skywalker' in done.err


def test_a_bad_start():
    done = run(*PLAY, "--mines", "6")
    assert (done.returncode, "from 0 to 5" in done.err) == (2, True)


def test_the_demonstration_reaches_a_winner():
    assert records(run("demo", "space-race", "--seed=1", "--json"), "status")[-1]["winners"]
