"""Tournaments through the real program."""

import csv
import json
from html.parser import HTMLParser

import pytest

from companion.app.tournaments.finding import Tournaments
from tests.support.app import new_cup
from tests.support.processes import records, run

SPRINT = ("--laps=1", "--lap-length=7")
INNER_WINS = ["5 5", "1 1"]
NEXT = ("tournament", "next", "--dice=typed")


def cup(*arguments, **options):
    return run("tournament", *arguments, **options)


def new(form, *names):
    return json.loads(cup("new", "Cup", *names, "--format", form, *SPRINT, "--json").out)


def asked(command):
    return json.loads(cup(command, "--json").out)


def test_a_knockout_is_killed_in_mid_heat_and_finished(start):
    drawn = new("single", *"ABC")
    assert (drawn["racers"], drawn["heats"][0]["lanes"]) == (list("ABC"), ["B", "C"])
    table = start(*NEXT)
    table.next("status")
    table.send("5 5")
    table.next("status")
    table.kill()
    assert asked("schedule")["heats"][0]["status"] == "begun"
    first, second = (run(*NEXT, "--json", lines=lines) for lines in (["1 1"], INNER_WINS))
    assert records(first, "status")[0]["moves"] == 1
    assert [records(done, "heat")[0]["number"] for done in (first, second)] == [1, 2]
    final = asked("standings")
    assert (final["over"], final["winners"]) == (True, ["A"])
    assert sum(row["races"] for row in final["standings"]) == 4
    assert "A: Is the champion!" in cup("next").out


def test_the_game_and_its_settings_are_options():
    cup("new", "Cup", "Ann", "Bob", "--game=bmx", "--set=length=3", "--set=slipstream=0")
    assert records(run(*NEXT, "--json", lines=["2 5"]), "status")[-1]["over"]


def test_two_tables_never_get_the_same_heat_or_racer(start):
    new("round-robin", *"ABCDE")
    tables = [start(*NEXT) for _ in range(3)]
    called = []
    for table in tables:
        try:
            called.append((table, table.next("heat")))
        except AssertionError:
            assert "another table" in table.all("error")[0]["message"]
    assert len({name for _, heat in called for name in heat["lanes"]}) == 4 == 2 * len(called)
    number, lanes = called[0][1]["number"], called[0][1]["lanes"]
    assert "racing at another table" in cup("record", str(number), lanes[0]).err
    for table, _ in called:
        for line in INNER_WINS:
            table.send(line)
        table.finish()
    assert asked("standings")["heats_left"] == 8


def test_a_correction_that_sets_a_result_aside_needs_the_option_yes():
    new("single", *"ABCD")
    run(*NEXT, lines=INNER_WINS)
    for heat, winner in ("2B", "3A"):
        cup("record", heat, winner)
    refused = cup("record", "1", "D")
    assert (refused.returncode, "add --yes" in refused.err) == (2, True)
    assert "Heat 3, A v B, becomes D v B. Its result is set aside." in refused.out
    assert "keeps its old result" in run("resume", "1", lines=["fix 2 6 5"]).out

    assert "On deck: heat 3, D v B." in cup("record", "1", "D", "--yes").out
    runs = list(csv.DictReader(cup("export", "--what=heats").out.splitlines()))
    assert [row["Counts"] for row in runs[::2]] == ["no", "yes", "yes", "no"]
    assert "Took back heat 1" in cup("undo").out


def test_rerun_and_rename(log):
    new_cup(log, "round-robin", ["Ann", "Bob"])
    cup("record", "1", "Bob")
    assert "will be raced again" in cup("rerun", "1").out
    (*_, renamed) = records(cup("rename", "ann", "Anna", "--json"))
    assert (renamed["racers"], renamed["over"]) == (["Anna", "Bob"], False)


def test_names_stay_text_and_the_roster_comes_back(tmp_path):
    names = ["=1+1", "<b>Bo</b>", "@x", "'=y", "#1 fan", "Smith, Jo", "Zoë", "zoë", "A\x1b[2J"]
    made = cup("new", "<i>Cup", *names, "--format=double")
    assert "Two racers are called zoë. One is zoë (2)" in made.out
    assert "\x1b" not in made.out + cup("standings").out
    for what in ("standings", "schedule", "roster"):
        cells = [
            c for row in csv.reader(cup("export", "--what", what).out.splitlines()) for c in row
        ]
        assert "'=1+1" in cells
        assert not any(cell.startswith(("=", "@")) for cell in cells)

    tags, texts, page = [], [], HTMLParser()
    page.handle_starttag, page.handle_data = lambda tag, _: tags.append(tag), texts.append
    cup("export", "-o", str(tmp_path / "cup.html"))
    page.feed((tmp_path / "cup.html").read_text("utf-8"))
    assert ({"b", "i"} & set(tags), tags.count("svg"), "<b>Bo</b>" in texts) == (set(), 4, True)
    assert json.loads(cup("export", "--format=json").out)["racers"][:2] == names[:2]

    cup("export", "--what=roster", "-o", str(tmp_path / "roster.csv"))
    again = json.loads(cup("new", "Again", "--roster", str(tmp_path / "roster.csv"), "--json").out)
    assert again["racers"] == [*names[:7], "zoë (2)", "A [2J"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("new Cup Solo", "two racers or more"),
        ("new Cup A B --game bmx --lanes 6", "give fewer --lanes"),
        ("record 1 B", 'no racer "B" here: type A or D'),
        ("standings Plate", 'no tournament "Plate"'),
    ],
)
def test_bad_input_gives_status_2_and_changes_nothing(log, line, reason):
    before = new_cup(log, "single", "ABCD").state
    done = cup(*line.split())
    assert (done.returncode, reason in done.err) == (2, True)
    assert [one.state.lineups for one in Tournaments(log).all()] == [before.lineups]
