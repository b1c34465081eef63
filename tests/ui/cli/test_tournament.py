"""Tournaments through the real program."""

import csv
import json
from html.parser import HTMLParser

import pytest

from tests.support.processes import records, run

SPRINT = ("--laps=1", "--lap-length=7")
INNER_WINS, OUTER_WINS = ["5 5", "1 1"], ["1 1", "5 5"]
NEXT = ("tournament", "next", "--dice=typed")


def cup(*arguments, **options):
    return run("tournament", *arguments, **options)


def new(form, *names):
    return json.loads(cup("new", "Cup", *names, "--format", form, *SPRINT, "--json").out)


def asked(command):
    return json.loads(cup(command, "--json").out)


def test_a_double_knockout_of_16_is_killed_in_mid_heat_and_finished(start):
    names = [f"Racer {letter}" for letter in "ABCDEFGHIJKLMNOP"]
    drawn = new("double", *names)
    assert (drawn["racers"], drawn["heats"][0]["lanes"]) == (names, ["Racer A", "Racer P"])
    for number in range(1, 32):
        if number == 12:
            table = start(*NEXT)
            table.next("status")
            table.send("5 5")
            table.next("status")
            table.kill()
            done = run(*NEXT, "--json", lines=["1 1"])
            assert records(done, "status")[0]["moves"] == 1
        else:
            done = run(*NEXT, "--json", lines=OUTER_WINS if number == 30 else INNER_WINS)
        assert records(done, "heat")[0]["number"] == number
    final = asked("standings")
    assert (final["over"], len(final["winners"])) == (True, 1)
    assert sum(row["races"] for row in final["standings"]) == 62
    assert len(records(run("games", "--json"))) == 31
    assert f"{final['winners'][0]}: Is the champion!" in cup("next").out


@pytest.mark.parametrize("game", ["bmx", "space-race"])
def test_the_other_races_are_refereed_and_logged(game):
    short = {"bmx": ("length=3", "slipstream=0"), "space-race": ("gates=1", "ships_per_player=1")}
    settings = [f"--set={setting}" for setting in short[game]]
    cup("new", "Cup", "Ann", "Bob", "--game", game, "--format=single", *settings)
    run(*NEXT, lines={"bmx": ["2 5"], "space-race": ["gate Bob", "end"]}[game])
    assert asked("standings")["winners"] == ["Bob"]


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
    for command in (["record", str(number), lanes[0]], ["drop", lanes[0]]):
        assert "racing at another table" in cup(*command).err
    for table, _ in called:
        for line in INNER_WINS:
            table.send(line)
        table.finish()
    assert asked("standings")["heats_left"] == 8


def test_a_correction_shows_what_it_touches_before_anything_changes():
    new("single", *"ABCD")
    run(*NEXT, lines=INNER_WINS)
    for heat, winner in ("2B", "3A"):
        cup("record", heat, winner)
    before = asked("standings")
    refused = cup("record", "1", "D")
    assert (refused.returncode, asked("standings")) == (2, before)
    assert "Heat 3, A v B, becomes D v B. Its result is set aside." in refused.out
    assert "keeps its old result" in run("resume", "1", lines=["fix 2 6 5"]).out
    assert asked("standings") == before

    assert "On deck: heat 3, D v B." in cup("record", "1", "D", "--yes").out
    runs = list(csv.DictReader(cup("export", "--what=heats").out.splitlines()))
    assert [row["Counts"] for row in runs[::2]] == ["no", "yes", "yes", "no"]
    cup("undo")
    assert asked("standings") == before


def test_an_undo_after_the_finish_a_rerun_and_a_rename_reach_every_view():
    new("round-robin", "Ann", "Bob")
    run(*NEXT, lines=[*INNER_WINS, "undo"])
    assert asked("schedule")["heats"][0]["status"] == "begun"
    run("resume", lines=["6 5"])
    assert asked("standings")["winners"] == ["Bob"]
    cup("rerun", "1")
    assert not asked("standings")["over"]
    run(*NEXT, lines=INNER_WINS)
    cup("rename", "ann", "Anna")
    stats = [
        (r["player"], r["games"], r["wins"], r["steps"]) for r in records(run("stats", "--json"))
    ]
    assert stats == [("Anna", 1, 1, 10), ("Bob", 1, 0, 2)]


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
    assert ({"b", "i"} & set(tags), tags.count("svg"), "<b>Bo</b>" in texts) == (set(), 2, True)
    assert json.loads(cup("export", "--format=json").out)["racers"][:2] == names[:2]

    cup("export", "--what=roster", "-o", str(tmp_path / "roster.csv"))
    again = json.loads(cup("new", "Again", "--roster", str(tmp_path / "roster.csv"), "--json").out)
    assert again["racers"] == [*names[:7], "zoë (2)", "A [2J"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("new Cup Solo", "two racers or more"),
        ("new Cup A B --game ideas", "is no race"),
        ("new Cup A B --game bmx --lanes 6", "takes 4 in a heat"),
        ("new Cup A B --format double --lanes 4", "has heats of two"),
        ("new Cup --format round-robin " + " ".join(map(str, range(449))), "100,576 heats"),
        ("new Cup --roster absent.csv", "cannot be read"),
        ("record 1 B", 'no racer "B" here: type A or D'),
        ("record 1 A = D", "name the winner"),
        ("record 3 A", "waits for earlier heats"),
        ("rerun 1", "has not been run"),
        ("rerun 9", "no heat 9"),
        ("rename A b", "Two racers are called"),
        ("standings Plate", 'no tournament "Plate"'),
    ],
    ids=lambda text: text[:24],
)
def test_bad_input_changes_nothing(line, reason):
    before = new("single", *"ABCD")
    done = cup(*line.split())
    assert (done.returncode, reason in done.err, asked("schedule")) == (2, True, before)


def test_a_party_from_bare_companion_through_a_power_cut(terminal):
    party = terminal("--dice=typed", rows=40)
    party.shows("Which game?")
    party.enter("party", "Which race?")
    party.enter("", "Who is racing?")
    party.enter("Mia, Tom, Ana", "3 racers: Mia, Tom and Ana.", "How many minutes")
    party.enter("8", "How many dashes")
    party.enter("4", "against everybody else", "Shall we start?")
    party.enter("", "Heat 1:", "Enter: race")

    def press(screen, key, *then_shows):
        screen.pause()
        screen.keys(key)
        screen.shows(*then_shows)

    press(party, "l", "Heat 1 will be raced later.", "Heat 2:")
    press(party, "\r", "throw 2 dice")
    party.enter("1 2", "move 3")
    party.process.kill()

    party = terminal("--dice=typed", rows=40)
    party.shows("Carry on with the tournament?")
    party.enter("", "It was interrupted.", "1 before the line, 3 ahead of")
    press(party, "\r", "throw 2 dice")
    party.enter("6 5", "is in the standings", "On deck:")
    press(party, "\r", "Heat 3:")
    press(party, "1", "Recorded heat 3")
    press(party, "u", "Took back heat 3")
    while not asked("standings")["over"]:
        press(party, "1")
        party.pause()
    party.shows("Is the champion!", "1st:", "2nd:", "3rd:")
    press(party, "q")
    assert party.exit_status() == 0


def test_the_organisers_screen_shows_by_itself_that_its_heat_was_redrawn(terminal):
    new("lanes", *"ABCDEF")
    desk = terminal("tournament", rows=40)
    desk.shows("Heat 1:")
    cup("drop", asked("schedule")["heats"][0]["lanes"][0])
    lanes = asked("schedule")["heats"][0]["lanes"]
    desk.shows("has just been changed", f"Lane 1: {lanes[0]} Lane 2: {lanes[1]}")
