"""The phases, activations and obstacles: X17 to X21, X32 and X34."""

import pytest

from tests.support.space_race import FIVE, flight, of
from tests.support.tables import words


def full(log, *names, **settings):
    return flight(log, *names, detail="full", **settings)


def asked(table):
    return [prompt.who for prompt in table.match.prompts]


def walk(table):
    """Press Enter to the end of the round, and list who was asked in which phase."""
    steps = []
    while (phase := table.view.board.facts["phase"]) != "end":
        steps.append(f"{phase} {table.view.prompt.who}")
        table.type("")
    return steps


def test_x17_x18_the_phases_and_their_orders(log):
    fleets = {"Red": "wedge t-65 devices 1", "Blue": "tie init 0", "Gold": "tie init 6 devices 1"}
    table = full(log, *FIVE[:3], mines=1, **fleets)
    assert "Planning Phase" in words(table.report)
    assert walk(table) == [
        "activation Blue",
        "activation Red",
        "activation Gold",
        "engagement Mine 1",
    ]
    table.type("gate Red Blue Gold", "", "", "", "end")
    assert walk(table) == [
        *("system Red", "system Gold"),
        *("activation Blue", "activation Red", "activation Gold"),
        *("engagement Red", "engagement Gold", "engagement Blue", "engagement Mine 1"),
    ]


def test_x18_a_players_own_tied_ships_go_in_any_order(log):
    table = full(log, ships_per_player=2)
    assert asked(table) == ["Red 1", "Red 2"]
    table.refused("Blue 1 focus")
    table.type("Red 2 focus")
    assert (asked(table), table.facts("focus")) == (["Red 1"], [0, 1, 0, 0])


def test_x19_the_later_edition_throws_for_the_order_in_every_round(log):
    table = full(log, *FIVE[:3], edition="2.5")
    table.type("hhh", "fbb", "hhh")
    assert "again" in table.view.prompt.text
    table.type("ffb", "fbf", "bbb")
    assert "The order is Blue, Gold and Red" in table.type("hbb")
    assert walk(table) == ["activation Blue", "activation Gold", "activation Red"]
    table.type("end", "cbb", "fff", "ffh")
    assert asked(table) == ["Red"]


@pytest.mark.parametrize(
    ("before", "line", "after"),
    [
        (0, "", (0, 0, 0)),
        (0, "f", (0, 0, 1)),
        (0, "red", (1, 0, 0)),
        (1, "focus blue", (0, 0, 1)),
        (2, "b", (1, 1, 0)),
        (1, "white", (1, 1, 0)),
        (1, "red", (1, 1, 0)),
        (0, "focus stress", (1, 0, 1)),
        (0, "focus special boost", (0, 1, 1)),
        (0, "bump special barrel", (0, 1, 0)),
    ],
)
def test_x20_x21_an_activation_is_one_line(log, before, line, after):
    table = full(log)
    table.type(f"set Red stress {before}", f"set Red strain {before}", line)
    assert (of(table, "Red", "stress", "strain", "focus"), asked(table)) == (after, ["Blue"])


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("gate b", 'start the line with "Red:"'),
        ("gate blue", "the command gate Blue"),
        ("gate Blue", "Blue has yet to fly"),
        ("bump Blue", "Blue has yet to fly"),
        ("Blue focus gate", "It is Red's turn, not Blue's"),
        ("focus fuel", 'no "fuel" here'),
        ("red focus", "stressed and takes no action"),
        ("red special-boost", "stressed and cannot take"),
        ("bump focus", "lost its action"),
        ("focus evade", "only one of focus and evade"),
        ("red blue", "only one of red and blue"),
        ("boost", "no boost of its own"),
        ("slam", "Nobody may SLAM"),
        ("barrel special barrel", "no action is tried twice"),
        ("focus purple", "has none"),
        ("failed", "name the action"),
        ("special Red boost", "has yet to fly"),
        ("attack Red Blue 1", "Engagement Phase"),
    ],
)
def test_an_illegal_activation_is_refused_with_its_rule(log, line, rule):
    assert rule in full(log).refused(line)


def test_x21_a_red_action_stresses_even_if_it_fails_and_a_purple_one_costs_force(log):
    table = full(log, Red="y-wing", Blue="luke")
    table.type("barrel failed", "evade purple")
    assert (table.facts("stress"), of(table, "Blue", "force", "evade")) == ([1, 0], (1, 1))
    assert "one action" in table.refused("action Blue focus")


def test_x20_collisions_in_the_later_edition(log):
    table = full(log, edition="2.5")
    table.type("ccc", "bbb")
    assert "only a red focus" in table.refused("bump evade")
    assert "no further action" in table.refused("bump special boost")
    table.type("bump focus")
    assert of(table, "Red", "stress", "focus") == (1, 1)
    assert "lost its action" in table.refused("friend focus")
    table.type("friend", "crit")
    assert of(table, "Blue", "shields") == 1


def test_x30_simultaneous_fire_and_a_victim_of_lower_initiative(log):
    weak = "1/0/1/0 init"
    table = full(
        log,
        *FIVE[:4],
        Red="3/0/1/0 init 4",
        Blue=f"{weak} 4",
        Gold="x-wing init 4",
        Jade=f"{weak} 1",
    )
    table.type(*["gate"] * 4, "blue 2", "hhh")
    assert asked(table) == ["Blue"]
    table.type("red 2", "h", "jade 2", "hhh")
    assert (table.facts("destroyed"), asked(table)) == ([True, True, False, True], ["Table"])


def test_x30_a_ship_destroyed_in_flight_neither_acts_on_nor_fires(log):
    table = full(log, Red="tie hull 1")
    table.type("gate scrape", "gate")
    assert walk(table) == []


def test_x32_the_end_phase(log):
    table = flight(log, Red="luke recurring 2 pilot 1 charges 1")
    round_tokens = ("focus", "evade", "calculate", "reinforce", "disarm", "jam", "tractor")
    table.type(*(f"set Red {kind} 2" for kind in (*round_tokens, "stress", "strain", "ion")))
    table.type(*(f"set Red {kind} 0" for kind in ("force", "recurring", "pilot", "charges")))
    table.type("lock Red Blue", "damage Red 3", "end")
    assert of(table, "Red", *round_tokens) == (0,) * 7
    assert of(table, "Red", "stress", "strain", "ion", "lock", "shields", "hull") == (
        2,
        2,
        2,
        "Blue",
        0,
        3,
    )
    assert of(table, "Red", "force", "recurring", "pilot", "charges") == (1, 1, 0, 0)
    table.type("end", "end")
    assert of(table, "Red", "force", "recurring") == (2, 2)


@pytest.mark.parametrize(
    ("edition", "obstacle", "by_result"),
    [  # For a hit, a crit, a focus and a blank: cards, faceup, stress, strain and ion.
        ("2.0", "asteroid", "10000 11000 00000 00000"),
        ("2.0", "debris", "00100 11100 00100 00100"),
        ("2.0", "gas", "00010 00000 00010 00000"),
        ("2.5", "asteroid", "20000 20000 10000 10000"),
        ("2.5", "debris", "10100 11100 00100 00100"),
        ("2.5", "gas", "00011 00013 00010 00010"),
    ],
)
def test_x34_what_an_obstacle_does(log, edition, obstacle, by_result):
    table = flight(log, Red="0/0/9/0", edition=edition)
    table.type(f"obstacle Red {obstacle}")
    for result, expected in zip("hcfb", by_result.split(), strict=True):
        table.type(result)
        hull, *rest = of(table, "Red", "hull", "faceup", "stress", "strain", "ion")
        assert "".join(map(str, (9 - hull, *rest))) == expected
        table.type("undo")


@pytest.mark.parametrize(
    ("edition", "report", "acts", "fires"),
    [
        ("2.0", "asteroid", False, True),
        ("2.0", "asteroid landed", False, False),
        ("2.0", "gas landed", False, True),
        ("2.0", "debris landed", False, True),
        ("2.5", "asteroid", True, True),
        ("2.5", "gas", True, True),
        ("2.5", "gas landed", False, False),
        ("2.5", "debris landed", False, False),
    ],
)
def test_x34_who_still_acts_and_fires(log, edition, report, acts, fires):
    table = flight(log, edition=edition)
    table.type("gate Red", f"obstacle Red {report}", "blank")
    (table.type if acts else table.refused)("action Red focus")
    (table.type if fires else table.refused)("attack Red Blue 2")


@pytest.mark.parametrize(("edition", "shields", "lock"), [("2.0", 2, "Red"), ("2.5", 1, None)])
def test_x34_a_gas_cloud_hides_a_defender_or_breaks_locks(log, edition, shields, lock):
    table = flight(log, edition=edition)
    table.type(
        "gate Red", "attack Red Blue 2 gas", "hbb", "bbb", "lock Blue Red", "obstacle Red gas"
    )
    assert of(table, "Blue", "shields", "lock") == (shields, lock)


@pytest.mark.parametrize(
    "lines", [("blue debris", "blank"), ("obstacle Red debris", "blank", "blue")]
)
def test_a_blue_manoeuvre_does_not_remove_the_stress_of_debris_on_its_way(log, lines):
    table = full(log)
    table.type(*lines)
    assert of(table, "Red", "stress") == 1


def test_an_attack_with_a_focus_spent_is_four_lines(log):
    table = full(log)
    table.type("gate focus", "gate")
    table.type("blue 2", "hfb", "", "eb")
    assert (of(table, "Blue", "shields"), of(table, "Red", "focus"), asked(table)) == (
        1,
        0,
        ["Blue"],
    )


@pytest.mark.parametrize(
    ("line", "red", "blue"),
    [
        ("Red: gate b", (1, 0, None), 0),
        ("Red gate 1 bump friend", (1, 1, None), 0),
        ("bg", (1, 0, None), 0),
        ("/gate b!", (0, 1, None), 1),
        ("blue lock Blue", (0, 0, "Blue"), 0),
        ("red: lock blue blue", (0, 0, "Blue"), 0),
    ],
)
def test_ships_that_are_named_after_colours(log, line, red, blue):
    table = full(log)
    table.type("set Red stress 1", line)
    assert (of(table, "Red", "gates", "stress", "lock"), of(table, "Blue", "gates")) == (red, blue)


def test_with_two_ships_each_a_number_is_never_taken_for_another(log):
    table = full(log, ships_per_player=2)
    assert "could be Red 1 or Red 2" in table.refused("Red gate")
    table.type("r2 gate lock b2", "Red gate", "gate", "gate", "damage b2 6")
    assert "Blue 2 is destroyed" in table.refused("Blue 2")
    assert "Give the range" in table.refused("b1 weapon 3")
    assert "Red 2 attacks Blue 1 at range 3: 4 dice against 2" in table.type("r2 b1 3 ordnance 4")


def test_x30_damage_by_hand_is_the_engaging_ships(log):
    table = full(log)
    table.type("gate", "gate", "damage Blue 6")
    assert asked(table) == ["Blue"]


def test_x30_a_faceup_cards_damage_belongs_to_the_attack_before_it(log):
    table = full(log, Red="x-wing init 5", Blue="0/0/2/0")
    table.type("gate", "gate", "blue 2", "cbb", "damage Blue 1")
    assert asked(table) == ["Table"]


@pytest.mark.parametrize(("die", "strain"), [("blank", 1), ("hit", 0)])
def test_an_obstacles_die_comes_before_the_actions(log, die, strain):
    table = full(log, Red="tie hull 1")
    table.type("special boost asteroid")
    assert of(table, "Red", "strain") == 0
    table.type(die)
    assert of(table, "Red", "strain") == strain


def test_an_action_that_a_report_has_made_illegal_is_dropped_with_the_reason(log):
    table = full(log)
    assert "is stressed" in table.type("asteroid special boost", "set Red stress 1", "blank")
    assert (of(table, "Red", "strain"), asked(table)) == (0, ["Blue"])
