"""Squads from a squad builder's XWS file."""

import json
import os
from pathlib import Path

import pytest

from companion.app.squads import read_squad
from companion.engine.errors import BadSquad, Refused
from companion.games.space_race.ships.fleets import read_fleet
from companion.games.space_race.ships.xws import read_xws
from tests.support.space_race import SPACE_RACE, xws

SQUADS = Path(__file__).parent / "squads"
PILOTS = Path(
    os.environ.get("XWING_PILOTS")
    or Path(__file__).parents[4] / "shared" / "data" / "xwing-pilots-yasb.json"
)


def figures(typed):
    (card,) = read_fleet(typed)
    return card.initiative, card.attack, card.agility, card.hull, card.shields


def test_every_pilot_of_the_squad_builder_loads_from_a_file_with_its_figures(tmp_path):
    if not PILOTS.exists():
        excuse = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        excuse("There is no list of pilots: set XWING_PILOTS to its file.")
    pilots, file = json.loads(PILOTS.read_text("utf-8"))["pilots"], tmp_path / "squad.json"
    assert len(pilots) >= 734
    for pilot in pilots:
        file.write_text(xws({"id": pilot["id"], "ship": pilot["ship"]}, faction=pilot["faction"]))
        (piece,) = read_squad(SPACE_RACE, "Red", str(file)).pieces
        arcs = [pilot[key] for key in pilot if key.startswith("attack") and key != "attackbull"]
        attack = pilot.get("attack") or max(arcs, default=0)
        wanted = (
            pilot["initiative"] or 0,
            attack,
            pilot["agility"],
            pilot["hull"],
            pilot["shields"],
        )
        assert (piece.gap, figures(piece.typed)) == (None, wanted), pilot["id"]
        assert read_fleet(piece.typed)[0].force == pilot["force"], pilot["id"]


@pytest.mark.parametrize(
    ("file", "ships"),
    [
        (
            "new-pilot.json",
            {
                "Boba Fett (Firespray-class Patrol Craft) armedanddangerous": (5, 3, 2, 6, 4),
                "Fenn Rau (Fang Fighter)": (6, 3, 3, 4, 0),
            },
        ),
        ("new-ship.json", {"Zorii Bliss (BTA-NR2-W Y-wing)": (5, 2, 1, 4, 5)}),
        (
            "same-id-other-ship.json",
            {
                "Commander Malarus (Xi-class Light Shuttle)": (5, 2, 2, 5, 2),
                "Gideon Hask (Xi-class Light Shuttle)": (4, 2, 2, 5, 2),
            },
        ),
    ],
)
def test_recent_squads(file, ships):
    pieces = read_squad(SPACE_RACE, "Red", str(SQUADS / file)).pieces
    assert {piece.label: figures(piece.typed) for piece in pieces} == ships
    assert not any(piece.gap for piece in pieces)


@pytest.mark.parametrize(
    ("pilot", "expected"),
    [
        ("deathwatchwarrior", (2, 3, 2, 9, 2)),
        ("mausmonare-battleoverendor", (3, 3, 3, 3, 1)),
        ("wildspacefringer", (1, 4, 2, 6, 4)),
    ],
)
def test_where_the_sources_differ_the_newer_is_taken(pilot, expected):
    assert figures(read_xws(xws(pilot))[0].typed) == expected


@pytest.mark.parametrize(
    ("pilot", "typed"),
    [
        ({"id": "wedgeantilles", "ship": "xwing"}, "wedgeantilles"),
        ({"id": "poedameron", "ship": "xwing"}, "poedameron"),
        ({"id": "norrawexley-btla4ywing", "ship": "ywing"}, "norrawexley-btla4ywing"),
        ({"id": "norrawexley", "ship": "ywing"}, "norrawexley-btla4ywing"),
        ({"id": "norrawexley-btla4ywing", "ship": "arc170starfighter"}, "norrawexley"),
        ({"id": "zoriibliss", "ship": "btanr2wywing"}, "zoriibliss-wartime"),
        ({"id": "hansolo", "ship": "yt1300"}, "hansolo"),
        ({"id": "bobafett", "ship": "firespray31"}, "bobafett"),
        ({"id": "majorstridan", "ship": "upsilonclasscommandshuttle"}, "majorstridan"),
        ({"id": "Soontir Fel", "ship": "TIE/in Interceptor"}, "soontirfel"),
        ({"name": "howlrunner", "ship": "tielnfighter"}, "howlrunner"),
        ({"id": "academypilot", "name": "x"}, "academypilot"),
        ({"id": "tomaxbren-SWZ105", "points": 0}, "tomaxbren-swz105"),
        ({"id": "howlrunner-tielnfighter", "points": "46"}, "howlrunner points 46"),
        (
            {"id": "guri", "upgrades": {"mod": ["hullupgrade", "x"], "title": ["virago"], "y": 1}},
            "guri + hullupgrade + virago",
        ),
        ({"ID": "GURI", "UPGRADES": {"MOD": [{"ID": "VIRAGO"}]}}, "guri + virago"),
    ],
)
def test_a_known_pilot_however_the_file_writes_it(pilot, typed):
    (piece,) = read_xws(xws(pilot, version="0.3.0", ruleset="x"))
    assert (piece.typed, piece.gap) == (typed, None)


def test_a_slot_that_comes_twice_keeps_both_upgrades():
    text = '{"pilots": [{"id": "guri", "upgrades": {"mod": ["hullupgrade"], "mod": ["virago"]}}]}'
    assert read_xws(text)[0].typed == "guri + hullupgrade + virago"


@pytest.mark.parametrize(
    ("pilot", "name", "assumed", "problem"),
    [
        ({"id": "newguy", "ship": "ewing"}, "Newguy", (2, 3, 3, 3, 3), '"newguy" is not known'),
        ({"id": "newguy", "name": "New Guy", "ship": "xwing"}, "New Guy", (1, 3, 2, 4, 2), "known"),
        ({"id": "hull 9, tie-x", "ship": "ewing"}, "Hull9tie", (2, 3, 3, 3, 3), "not known"),
        (
            {"id": "dashrendar-new", "ship": "yt2400lightfreighter", "upgrades": ["hullupgrade"]},
            "Dash Rendar",
            (5, 3, 2, 7, 4),
            '"dashrendar-new" is not known',
        ),
        (
            {"id": "lukeskywalker", "ship": "tielnfighter"},
            "Luke Skywalker",
            (5, 2, 3, 3, 0),
            "in the TIE/ln Fighter, but that card is for the T-65 X-wing",
        ),
        (
            {"id": "zoriibliss-wartime", "ship": "btanr2ywing"},
            "Zorii Bliss",
            (5, 2, 1, 4, 3),
            "that card is for the BTA-NR2-W",
        ),
        ({"id": "howlrunner-t65xwing"}, "Howlrunner", (5, 3, 2, 4, 2), "not known"),
    ],
)
def test_a_newer_pilot_takes_the_ships_figures_and_leaves_the_initiative_open(
    pilot, name, assumed, problem
):
    (piece,) = read_xws(xws(pilot))
    assert (read_fleet(piece.typed)[0].pilot_name, figures(piece.typed)) == (name, assumed)
    assert problem in piece.gap.problem
    assert f"Initiative {assumed[0]} is assumed" in piece.gap.assumption
    assert figures(piece.gap.fill("0")) == (0, *assumed[1:])
    with pytest.raises(Refused, match="no initiative"):
        piece.gap.fill("12")


@pytest.mark.parametrize(
    ("pilot", "problem"),
    [
        ({"id": "newguy", "ship": "zwing"}, 'Neither the pilot "newguy" nor the ship "zwing"'),
        ({"id": "newguy"}, "names no ship"),
        ({"id": "hansolo", "ship": "zwing"}, 'in the ship "zwing", which is not known'),
    ],
)
def test_nothing_is_assumed_for_a_ship_that_is_not_known(pilot, problem):
    gap = read_xws(xws(pilot | {"upgrades": ["hullupgrade"]}))[0].gap
    assert (problem in gap.problem, gap.assumption) == (True, "")
    assert figures(gap.fill("2/1/7/0 initiative 4")) == (4, 2, 1, 7, 0)
    assert figures(gap.fill("X-wing initiative 4")) == (4, 3, 2, 5, 2)
    for answer, reason in (("", "one ship"), ("X-wing", "add the initiative"), ("zz", "no ship")):
        with pytest.raises(Refused, match=reason):
            gap.fill(answer)


def test_a_pilot_with_one_card_keeps_it_on_an_unknown_ship_and_says_so():
    (piece,) = read_xws(xws({"id": "soontirfel", "ship": "zwing"}))
    assert figures(piece.typed) == figures(piece.gap.fill(piece.gap.default)) == (6, 3, 3, 3, 0)
    assert "Soontir Fel (TIE/in Interceptor) is assumed" in piece.gap.assumption


@pytest.mark.parametrize(
    ("text", "reason", "instead"),
    [
        (" \n", "is empty", "attack 3"),
        ("Luke, Wedge", "not JSON", "attack 3"),
        ("[" * 100_000, "not JSON", "attack 3"),
        (f"```json\n{xws('guri')}\n```", "line 1 starts with ```", "attack 3"),
        ('{\n// mine\n"pilots": []}', "line 2 has a comment", "attack 3"),
        ('{"pilots": [{"id": "guri"},\n]}', "a comma too many", "attack 3"),
        ("{\u201cpilots\u201d: []}", "in place of a plain", "attack 3"),
        ('{"pilots": [{"id": "guri", "id": "luke"}]}', 'two values for one "id"', "attack 3"),
        ("[]", "no list of pilots", "attack 3"),
        (xws(), "no list of pilots", "attack 3"),
        (xws("guri", {"id": 7}), "pilot 2 has no id", "attack 3"),
        (xws(*["guri"] * 51), "50 at most", "attack 3"),
        (xws({"name": "lukeskywalker", "ship": "xwing"}, faction="rebel"), "first edition", "luke"),
        (xws({"name": "serissu"}, faction="scum", version="1.0.0"), "first edition", "serissu"),
    ],
    ids=range(14),
)
def test_a_bad_squad_says_why_and_offers_something_to_type(text, reason, instead):
    with pytest.raises(BadSquad, match=reason) as refusal:
        read_xws(text)
    assert refusal.value.instead.startswith(instead)
    assert read_fleet(refusal.value.instead)
