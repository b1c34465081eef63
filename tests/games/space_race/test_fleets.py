"""Ships by name and by figures."""

import json

import pytest

from companion.engine.errors import Refused
from companion.games.space_race.ships.catalogue import catalogue, find, labels, pilots_by_ship
from companion.games.space_race.ships.fleets import read_fleet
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


def test_the_table_is_whole_and_every_completion_and_id_finds_its_own_entry():
    known = catalogue()
    assert (len(known.ships), len(known.pilots), len(known.upgrades)) == (90, 734, 26)
    assert len(set(labels())) == 90 + 734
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
        ("51x tie", "1 to 50 ships"),
        ("tie flown by", "give a name"),
        (" , ", "1 to 50 ships"),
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
    ("typed", "labels"),
    [
        ("E-wing flown by Mia Berg + hull upgrade init 4", ["Mia Berg (E-wing)"]),
        ("2/1/7/0 flown by Mia", ["Mia (by its typed figures alone)"]),
        ("Luke\nX-wing", ["Luke Skywalker (T-65 X-wing)", "T-65 X-wing"]),
        ("Zorii", ["Zorii Bliss (BTA-NR2 Y-Wing)"]),
        ("Carnor Jax", ["Carnor Jax (TIE/in Interceptor)"]),
    ],
)
def test_what_a_typed_fleet_is_called(typed, labels):
    assert [card.label for card in read_fleet(typed)] == labels


@pytest.mark.parametrize(
    ("fleets", "reason"),
    [
        ({"Red": "luke", "red": "tie"}, "two squads for Red"),
        ({"Red": "luke", "laps": 2}, r"no ships for laps: .* above \[fleets\]"),
    ],
)
def test_a_slip_under_the_heading_fleets_is_named(fleets, reason):
    with pytest.raises(Refused, match=reason):
        SPACE_RACE.settings.read({"fleets": fleets})


def test_each_pilot_is_offered_under_its_ship_by_name_and_figures():
    ships = pilots_by_ship()
    for ship, choices in ships.items():
        for label, typed in choices.items():
            entry = find(typed)
            assert catalogue().ships[entry.ship].name == ship
            own = f"{entry.name}, initiative {entry.values['initiative']}"
            assert label.startswith(own) or (label, typed) == ("No named pilot", ship)
    wedges = [label for label in ships["T-65 X-wing"] if label.startswith("Wedge")]
    assert "Wedge Antilles, initiative 6, shields 3, boost white" in wedges
