"""Flying some of the ships of a longer squad."""

import pytest

from companion.app.squad_choices import choose_pieces, limit_of, settle_unasked, squads_to_use
from companion.app.squads import read_squad, read_squads
from companion.engine.errors import Refused
from tests.support.space_race import SPACE_RACE, names, of, xws
from tests.support.tables import Seated

NAMES = ("Red", "Blue")
SQUAD = (
    "soontirfel, scimitar1-battleoverendor, 2x academypilot, "
    "blacksquadronace, blacksquadronace + hull upgrade, Y-wing"
)


def chosen(choice, **given):
    squad = read_squad(SPACE_RACE, "Red", SQUAD)
    return [one.name for one in choose_pieces(squad, choice, limit_of(SPACE_RACE, given)).pieces]


def settled(given, *squads, **choices):
    brought = read_squads(SPACE_RACE, NAMES, squads)
    return settle_unasked(
        SPACE_RACE, given, squads_to_use(SPACE_RACE, NAMES, given, brought, choices)
    )


@pytest.mark.parametrize(
    ("choice", "pilots"),
    [
        ("2", ["Scimitar 1"]),
        ("3, 1", ["Academy Pilot", "Soontir Fel"]),
        ("1-2", ["Soontir Fel", "Scimitar 1"]),
        ("Scimitar 1", ["Scimitar 1"]),
        ("soontir 2", ["Soontir Fel", "Scimitar 1"]),
        ("Soontir Fel and y-wing", ["Soontir Fel", "BTL-A4 Y-wing"]),
        ("academy, academy", ["Academy Pilot", "Academy Pilot"]),
        ("bomber", ["Scimitar 1"]),
    ],
)
def test_ships_are_chosen_by_position_pilot_or_kind(choice, pilots):
    assert chosen(choice) == pilots


@pytest.mark.parametrize(
    ("choice", "reason"),
    [
        ("8", 'has no "8"'),
        ("0", 'has no "0"'),
        ("Luke", 'has no "Luke"'),
        (",", "No ship is chosen"),
        ("1, Soontir", "chosen twice"),
        ("black", r"Which one\? .* 5\. Black Squadron Ace .* or 6\."),
        ("all", "7 ships for Red, but ships_per_player is 2"),
    ],
)
def test_a_bad_choice_names_the_cause(choice, reason):
    with pytest.raises(Refused, match=reason):
        chosen(choice, ships_per_player=2)


@pytest.mark.parametrize(
    ("given", "squads", "flown", "told"),
    [
        ({"ships_per_player": 1}, ["luke, tie"], "luke", "first is used: Luke Skywalker"),
        (
            {"ships_per_player": 2, "fleets": {"red": ["luke", "2x tie"]}},
            [],
            "luke, tie",
            "first 2",
        ),
        ({}, ["12x tie"], ", ".join(["tie"] * 8), "12 ships, but a player can have 8 at most"),
    ],
)
def test_with_nobody_to_ask_the_first_ships_fly_and_that_is_said(given, squads, flown, told):
    given, (notice,) = settled(given, *squads)
    assert given["fleets"] == {"Red": flown}
    assert told in notice.text


def test_only_the_ships_that_fly_have_to_be_known(tmp_path):
    (file := tmp_path / "red.json").write_text(xws({"id": "newguy", "ship": "zwing"}, "guri"))
    assert settled({}, str(file), Red="guri") == ({"fleets": {"Red": "guri"}}, [])
    with pytest.raises(Refused, match=r'red\.json .* "newguy" nor the ship "zwing"') as refusal:
        settled({}, str(file))
    assert refusal.value.instead.startswith("attack N agility N")


def test_a_choice_needs_a_squad():
    with pytest.raises(Refused, match='Blue has no squad to choose "2" from'):
        settled({}, "tie", Blue="2")


def test_a_shorter_squad_is_pointed_out(log):
    table = Seated(log, *NAMES, game=SPACE_RACE, ships_per_player=2, fleets={"Red": "luke"})
    said = [words.text for words in table.report.messages[0].texts]
    assert "Red flies only 1 ship, although each may fly 2." in said


def test_a_logged_game_keeps_its_whole_fleet_and_its_figures_also_in_a_rematch(log):
    stored = SPACE_RACE.settings.read({"fleets": {"Red": "deathwatchwarrior, tie"}}).data()
    stored["fleets"]["Red"][0]["initiative"] = 1
    table = Seated(log, *NAMES, game=SPACE_RACE, **stored | {"ships_per_player": 1, "gates": 1})
    table.type("gate Warrior")
    table.restart()
    assert (names(table), of(table, "Red 1", "gates")) == (["Red 1", "Red 2", "Blue"], 1)
    table.type("end", "rematch")
    assert (names(table), of(table, "Red 1", "initiative")) == (["Blue", "Red 1", "Red 2"], 1)
