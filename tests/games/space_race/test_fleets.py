"""Ships by name, by figures, and from XWS."""

import json

import pytest

from companion.engine.errors import BadSquad, Refused
from companion.games.space_race.ships.catalogue import catalogue, find, labels
from companion.games.space_race.ships.fleets import read_fleet
from companion.games.space_race.ships.xws import typed_fleet
from tests.support.space_race import SPACE_RACE


def figures(card):
    return (
        card.initiative,
        card.attack,
        card.agility,
        card.hull,
        card.shields,
        card.boost,
        card.barrel,
    )


def squad(*pilots, faction="rebelalliance", **more):
    return json.dumps({"faction": faction, "pilots": pilots, **more})


def test_the_table_is_whole_and_every_completion_and_id_finds_its_own_entry():
    known = catalogue()
    assert (len(known.ships), len(known.pilots), len(known.upgrades)) == (89, 672, 26)
    assert len(set(labels())) == 89 + 672
    for entry in (*known.ships.values(), *known.pilots.values()):
        assert find(entry.id) == entry
    for label in labels()[::9]:
        assert read_fleet(label)[0].label == label


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("X Wing", (1, 3, 2, 4, 2, "none", "white")),
        ("t-70", (1, 3, 2, 4, 3, "white", "none")),
        ("wedge t-65", (6, 3, 2, 4, 2, "none", "white")),
        ("Soontir + Shield Upgrade + hullupgrade", (6, 3, 3, 4, 1, "white", "white")),
        ("Y-wing + expert handling + engine upgrade", (1, 2, 1, 6, 2, "white", "white")),
        ("dfs311 + angled deflectors", (1, 2, 2, 3, 0, "none", "white")),
        ("Attack Shuttle hull=5 init 4", (4, 3, 2, 5, 1, "none", "white")),
        ("Jan Ors + moldy crow", (5, 3, 2, 3, 2, "red", "none")),
        ("oddball-siegeofcoruscant", (5, 3, 1, 6, 4, "none", "red")),
        ("Fireball", (1, 2, 2, 6, 0, "white", "white")),
        ("Brick 2/1/7/0 barrel roll red", (1, 2, 1, 7, 0, "none", "red")),
        ("ATTACK 3 agility 2 hull 4 shields 1", (1, 3, 2, 4, 1, "none", "none")),
    ],
)
def test_a_typed_ship(typed, expected):
    (card,) = read_fleet(typed)
    assert figures(card) == expected


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Han Solo", "could be Han Solo .Customized"),
        ("Darth Plagueis", "no ship or pilot is called .* attack 3 agility 2"),
        ("TIE 2", "no ship or pilot"),
        ("attack 3 hull 4", "figures are missing"),
        ("tie hull 0", "the hull of .* greater than or equal to 1"),
        ("tie + crack shot", "no upgrade that changes figures"),
        ("9x tie", "1 to 8 ships"),
        (" , ", "1 to 8 ships"),
    ],
)
def test_a_bad_fleet_names_the_player_and_the_cause(typed, reason):
    with pytest.raises(Refused, match=f"for Red: .*{reason}"):
        SPACE_RACE.settings.read({"fleets": {"Red": typed}})


def test_a_stored_fleet_is_its_figures():
    settings = SPACE_RACE.settings.read({"fleets": {"Red": ["luke", "2x tie"]}})
    stored = json.loads(json.dumps(settings.data()))
    assert (stored["fleets"]["Red"][0]["force"], len(stored["fleets"]["Red"])) == (2, 3)
    assert SPACE_RACE.settings.read(stored) == settings


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        (squad({"id": "wedgeantilles", "ship": "xwing"}, version="0.3.0"), "wedgeantilles"),
        (squad({"name": "howlrunner", "ship": "tielnfighter"}, faction="empire"), "howlrunner"),
        (
            squad({"id": "academypilot", "name": "x"}, {"id": "academypilot"}),
            "academypilot, academypilot",
        ),
        (squad({"id": "tomaxbren-SWZ105", "points": 0}, ruleset="x"), "tomaxbren-swz105"),
        (squad({"id": "howlrunner-tielnfighter", "points": "46"}), "howlrunner points 46"),
        (
            squad(
                {
                    "id": "guri",
                    "upgrades": {"mod": ["hullupgrade", "x"], "title": ["virago"], "y": 1},
                }
            ),
            "guri + hullupgrade + virago",
        ),
        (squad({"id": "guri", "upgrades": {"mod": ["virago"]}}).upper(), "guri + virago"),
    ],
)
def test_the_quirks_of_xws(text, typed):
    assert typed_fleet(text) == typed
    assert read_fleet(typed)


@pytest.mark.parametrize(
    ("text", "reason", "instead"),
    [
        ("Luke, Wedge", "not JSON", "attack 3"),
        ("[" * 100_000, "not JSON", "attack 3"),
        ("[]", "no list of pilots", "attack 3"),
        (squad(), "no list of pilots", "attack 3"),
        (squad({"id": "guri"}, {"id": 7}), "pilot 2 has no id", "attack 3"),
        (squad(*[{"id": "guri"}] * 9), "8 at most", "attack 3"),
        (
            squad({"name": "lukeskywalker", "ship": "xwing"}, faction="rebel"),
            "first edition",
            "luke",
        ),
        (
            squad({"id": "guri"}, {"id": "newguy", "ship": "ewing"}),
            '"newguy"',
            "guri, ewing initiative",
        ),
        (squad({"name": "serissu"}, faction="scum", version="1.0.0"), "first edition", "serissu"),
        (squad({"id": "howlrunner-t65xwing"}), "unknown pilot", "attack 3"),
    ],
    ids=range(10),
)
def test_a_bad_squad_says_why_and_offers_something_to_type(text, reason, instead):
    with pytest.raises(BadSquad, match=reason) as refusal:
        typed_fleet(text)
    assert refusal.value.instead.startswith(instead)
    assert read_fleet(refusal.value.instead)
