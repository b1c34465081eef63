"""A club's evenings and its season, through the real program."""

import csv
import json
import re

import pytest

from companion.app.tournaments.finding import Tournaments
from tests.support.app import finish_by_hand
from tests.support.processes import records, run
from tests.support.rosters import real_roster

SPRINT = ("--laps=1", "--lap-length=7")
PACK = "Name,Den,Car Number\nMia,Wolf,101\nTom,Bear,102\nAna,Wolf,103\nBo,Bear,2\n"


def cup(*arguments, **options):
    return run("tournament", *arguments, **options)


def last(*arguments):
    done = run(*arguments, "--json")
    assert done.returncode == 0, done.err
    return records(done)[-1]


def lanes(schedule):
    return {heat["number"]: heat["lanes"] for heat in schedule["heats"]}


@pytest.fixture
def pack(tmp_path):
    (tmp_path / "pack.csv").write_text(PACK)
    return f"--roster={tmp_path / 'pack.csv'}"


def test_one_late_child_changes_three_of_a_derbys_printed_heats():
    roster = f"--roster={real_roster('divided-roster.csv')}"
    printed = lanes(last("tournament", "new", "Derby", roster, "--lanes=4"))
    for heat in "123":
        cup("record", heat, "1", "2", "3", "4")
    notice, schedule = records(cup("add", "Zed", "--number=999", "--json"))
    now = lanes(schedule)
    changed = [number for number in now if now[number] != printed.get(number)]
    assert changed == [change["number"] for change in notice["changes"]]
    assert (len(changed), min(changed) > 5, changed[-1]) == (4, True, len(printed) + 1)
    assert re.match(r"Heat \d+, lane 1: #999 Zed in place of #", notice["details"][0])
    assert last("tournament", "record", "4", "1", "2", "3", "4")["heats"][3]["places"] == [
        [name] for name in printed[4]
    ]


def test_numbers_and_groups_show_and_a_number_stands_for_a_name(pack):
    assert "#101 Mia (Wolf)" in cup("new", "Derby", pack, "--lanes=4").out
    assert "Recorded heat 1: Ana, then Bo, then" in cup("record", "1", "103", "2").out
    assert "Recorded heat 1: Bo, then" in cup("record", "1", "no2").out
    cup("rerun", "1")
    heat = next(n for n, own in lanes(last("tournament", "schedule")).items() if own[1] != "Bo")
    assert "2 is read as a lane" in cup("record", str(heat), "2").err
    cup("record", str(heat), "101", "102", "103")
    rows = last("tournament", "standings")["standings"]
    assert [(row["number"], row["group"], row["group_place"]) for row in rows] == [
        ("101", "Wolf", 1),
        ("102", "Bear", 1),
        ("103", "Wolf", 2),
        ("2", "Bear", 2),
    ]
    assert "Withdrew Tom" in cup("drop", "#102").out
    assert "Lane 1: #" in cup("next", "--dice=typed").out
    sheet = list(csv.DictReader(cup("export").out.splitlines()))
    assert (sheet[0]["Number"], sheet[0]["Group"], sheet[0]["Group place"]) == ("101", "Wolf", "1")


def test_an_unknown_group_needs_a_yes(pack):
    cup("new", "Derby", pack, "--by-group", "--absent=103")
    assert "give --group" in cup("add", "Zed").err
    refused = cup("add", "Zed", "--group=Wolfs")
    assert (refused.returncode, "beside Wolf and Bear" in refused.out) == (2, True)
    assert "Added #103 Ana (Wolf)" in cup("add", "103").out
    schedule = last("tournament", "add", "Zed", "--group=Lion", "--number=7", "--yes")
    assert schedule["roster"][-1] == {"name": "Zed", "number": "7", "group": "Lion", "car": ""}
    assert all(len(set(heat["groups"])) == 1 for heat in schedule["heats"])


def test_a_racer_is_told_their_next_heat():
    printed = lanes(last("tournament", "new", "Cup", *"ABCDEF"))
    own = [number for number, names in printed.items() if printed[3][0] in names]
    racer = last("tournament", "schedule", f"--racer={printed[3][0]}")
    assert ([heat["number"] for heat in racer["heats"]], racer["next"]) == (own, own[0])


def test_third_place_is_raced_for_and_a_picked_final_does_not_change_the_champion_unwarned():
    cup("new", "Cup", "Ada", "Bo", "Cleo", "Dan", "--format=single", "--third-place")
    for heat, winner in enumerate(("Ada", "Bo", "Cleo", "Ada"), 1):
        cup("record", str(heat), winner)
    refused = cup("final", "Cleo", "Dan")
    assert (refused.returncode, "Ada is the champion" in refused.out) == (2, True)
    rows = last("tournament", "standings")["standings"]
    assert [(row["name"], row["place"]) for row in rows] == [
        ("Ada", 1),
        ("Bo", 2),
        ("Cleo", 3),
        ("Dan", 4),
    ]


def test_a_party_draws_lots_and_races_off_its_ties(log):
    names = [f"Kid {n}" for n in range(12)]
    draws = [lanes(last("tournament", "new", "Party", *names, "--minutes=60")) for _ in "12"]
    assert draws[0] != draws[1]
    state = finish_by_hand(Tournaments(log).find(), lambda racers: racers).state
    assert state.race_offs
    assert "opponents" not in cup("standings").out


def test_lots_are_drawn_on_request_and_repeat_with_a_seed():
    plain, one, again, other = (
        last("tournament", "new", "Cup", *"ABCDEFGH", *more)
        for more in ([], *(["--shuffle", f"--seed={seed}"] for seed in (1, 1, 2)))
    )
    assert lanes(plain) != lanes(one) == lanes(again) != lanes(other)
    assert one["racers"] == list("ABCDEFGH")


def test_a_heat_is_called_by_its_number_and_not_by_its_games():
    run("play", "speed", "A", "B", "--dice=typed")
    cup("new", "Cup", *"ABCD", "--format=single", *SPRINT)
    played = cup("next", "--dice=typed").out
    assert ("Speed Champions, heat 1:" in played, "game 2" in played) == (True, False)


def test_best_of_three_between_two_needs_no_third_race():
    cup("new", "Duel", "David", "Dad", "--best-of=3", *SPRINT)
    assert "David 1, Dad 0" in cup("next", "--dice=typed", lines=["5 5", "1 1"]).out
    finish = cup("next", "--dice=typed", lines=["1 1", "5 5"]).out
    assert "David wins the best of 3!" in finish
    assert last("tournament", "standings")["winners"] == ["David"]


def test_each_squad_follows_its_racer_through_a_rename(tmp_path):
    (tmp_path / "rules.toml").write_text('[fleets]\nCy = "Biggs Darklighter"\n')
    squads = ("--squad=Soontir Fel", "--squad=Jek Porkins", f"--rules={tmp_path / 'rules.toml'}")
    cup("new", "Race", "Ann", "Bob", "Cy", "--game=space-race", "--format=round-robin", *squads)
    cup("add", "Dee", "--squad=Kyle Katarn")
    cup("rename", "Ann", "Anna")
    pilots = {"Anna": "Soontir Fel", "Bob": "Jek Porkins", "Cy": "Biggs Darklighter"}
    pilots["Dee"] = "Kyle Katarn"
    for heat in range(1, 7):
        rows = records(cup("next", "--dice=typed", "--json"), "status")[0]["rows"]
        assert [row["pilot_name"] for row in rows] == [pilots[row["player"]] for row in rows]
        cup("record", str(heat), "1")
    assert last("tournament", "standings")["over"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("new Cup A B C --by-group", "A, B and C have no group"),
        ("new Cup A B C --format double --third-place", "needs a single knockout"),
        ("new Cup A B --best-of 2", "choose an odd number"),
        ("new Cup A B --format swiss --best-of 3", "needs a knockout"),
        ("new Cup A B --minutes 30 --lanes 4", "chosen for you"),
        ("new Cup A B --number 1", "give one for each name"),
        ("new Cup A B --squad X-wing", "has no squads"),
        ("new Cup A B C --absent Z", 'no racer "Z"'),
        ("new Cup A B --season Winter", "add --yes"),
    ],
)
def test_a_bad_new_tournament_says_why_and_saves_nothing(line, reason):
    done = cup(*line.split())
    assert (done.returncode, reason in done.err) == (2, True)
    assert run("tournament", "list", "--json").out == run("season", "list", "--json").out == ""


NIGHTS = ["Ada Bo Cy Dee", "Bo Ada Dee Cy", "Cy Bo Ada", "Ada Cy Bo Dee Eli", "Dee Bo Cy Ada"]
# Worked out apart, with 10, 6, 3 and 1 points and the best three nights.
TABLE = [
    ("Ada", 1, 26, 2, [10, 6, (3,), 10, (1,)]),
    ("Bo", 2, 22, 1, [6, 10, 6, (3,), (6,)]),
    ("Cy", 3, 19, 1, [3, (1,), 10, 6, (3,)]),
    ("Dee", 4, 14, 1, [1, 3, (0,), (1,), 10]),
    ("Eli", 5, 0, 0, [0, 0, (0,), 0, (0,)]),
]


def test_a_season_of_five_nights_matches_a_table_worked_out_apart(log, tmp_path):
    run("season", "new", "Winter", "--points=10,6,3,1", "--best=3")
    for number, night in enumerate(NIGHTS, 1):
        season = [] if number == 2 else ["--season=winter"]
        cup("new", f"Night {number}", *sorted(night.split()), "--format=round-robin", *season)
        tournament = Tournaments(log).find()
        rank = {racer: night.find(one.name) for racer, one in enumerate(tournament.state.racers)}
        finish_by_hand(tournament, lambda racers, rank=rank: sorted(racers, key=rank.get))
    assert len(last("season", "standings")["nights"]) == 4
    run("season", "add", "Winter", "Night 2")
    cup("new", "Night 6", "Ada", "Bo", "--season=Winter")
    season = last("season", "standings", "Winter")
    assert [
        (
            *(row[field] for field in ("name", "place", "points", "nights_won")),
            [(own["points"],) if own["dropped"] else own["points"] for own in row["nights"]],
        )
        for row in season["standings"]
    ] == TABLE
    assert [night["title"] for night in season["unfinished"]] == ["Night 6"]
    shown = run("season", "standings").out.splitlines()
    assert shown[2].split() == ["1", "Ada", "26", "2", "10", "6", "(3)", "10", "(1)"]
    sheet = list(csv.reader(run("season", "export").out.splitlines()))
    assert sheet[4] == ["4", "Dee", "14", "1", "1", "3", "", "1", "10", "1", ""]
    assert json.loads(run("season", "export", "--format=json").out) == season

    run("season", "remove", "Night 4")
    assert last("season", "standings")["standings"][0]["name"] == "Bo"
    run("season", "undo")
    assert last("season", "standings") == season
    both = cup("standings", "-t1", "-t2")
    assert (both.returncode, "companion season" in both.err) == (2, True)


def test_a_seasons_nights_get_different_draws():
    run("season", "new", "Winter")
    one, other = (
        last("tournament", "new", "Night", *"ABCDEFGHIJ", "--season=Winter") for _ in "12"
    )
    assert lanes(one) != lanes(other)
    assert 'type "Winter"' in run("season", "standings", "Summer").err
