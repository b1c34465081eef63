"""The variant's own rules: X1 to X16, X33, and their readings."""

import pytest

from tests.support.space_race import FIVE, flight, names, of, started
from tests.support.tables import words


def test_x1_x2_x3_the_checklist_and_the_order_of_placing(log):
    table = flight(log, *FIVE[:3], Red="wedge t-65", Blue="x-wing", Gold="x-wing", gates=3, mines=2)
    said = words(table.report)
    for part in ("Lay out 3 gates", "Gate 3 is the finish", "not within range 1", "Place 2 mines"):
        assert part in said
    assert "in this order: Blue, Gold and Red." in said
    assert (table.view.prompt.options, "Advice only: 4-6" in said) == (("end",), True)


@pytest.mark.parametrize(("players", "ships"), [(2, 4), (3, 6), (4, 4), (6, 6)])
def test_x4_the_usual_fleets_are_x_wings(log, players, ships):
    table = flight(log, *"ABCDEF"[:players], ships_per_player=None)
    assert names(table)[0] == ("A" if players == ships else "A 1")
    assert (table.facts("hull"), table.facts("shields")) == ([4] * ships, [2] * ships)
    assert "Advice" not in words(table.report)


def test_x4_sizes_and_points_are_advice_only(log):
    said = words(
        flight(log, Red="modified yt-1300 points 90, tie points 5", Blue="2x tie points 65").report
    )
    assert "these are large and small" in said
    assert "unlike Red 1." in said


def test_ships_names_stay_apart_from_each_other_and_from_mines(log):
    table = flight(log, "Red", "Red 1", "mine 1", Red="2x tie", mines=1)
    assert names(table) == ["Red 1", "Red 2", "Red 1 ship", "mine 1 ship"]


@pytest.mark.parametrize(
    ("start_is_finish", "gates", "laps"),
    [
        (False, [1, 2, 3, 1, 2, 3], [1, 1, 2, 2, 2, 2]),
        (True, [1, 2, 3, 1, 2, 3, 1], [1, 1, 1, 2, 2, 2, 2]),
    ],
)
def test_x5_the_gates_of_two_laps(log, start_is_finish, gates, laps):
    table = flight(log, gates=3, laps=2, start_is_finish=start_is_finish)
    for passed, (gate, lap) in enumerate(zip(gates, laps, strict=True), 1):
        assert table.view.outcome is None
        table.type("end", f"gate Red {gate}")
        assert of(table, "Red", "gates", "lap") == (passed, lap)
    assert "every gate already" in table.refused("gate Red")
    table.type("end")
    assert table.view.outcome.winners == ("Red",)


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("gate Red 3", "Red's next is gate 2"),
        ("gate Red 1", "Red's next is gate 2"),
        ("gate Red 2 4", "Red's next is gate 3"),
        ("gate Red backwards", "in the gate's direction"),
        ("gate Red 2 partly", "whole pass"),
        ("gate 2", "like this"),
        ("gate Green", 'no "Green"'),
    ],
)
def test_x5_any_other_pass_does_nothing(log, line, rule):
    assert rule in started(log).refused(line)


def test_x5_one_move_may_complete_several_gates_and_one_line_names_several_ships(log):
    table = flight(log, ships_per_player=2)
    table.type("gate Red 2 1 2", "gate r1 b2 and Red 2")
    assert table.facts("gates") == [1, 3, 0, 1]


def test_x6_no_attack_or_device_before_the_first_gate(log):
    table = flight(log)
    assert table.refused("attack Red Blue 2") == "Red has not passed gate 1 and cannot attack yet."
    assert "gate 1" in table.refused("attack Red Blue 2!")
    assert "cannot drop or launch" in table.refused("device Red")
    assert "drops a device" in table.type("gate Red", "device Red")
    table.type("attack Red Blue 2")


def test_protect_start_keeps_attacks_and_mines_off_a_ship_before_gate_1(log):
    table = flight(log, protect_start="on", mines=1)
    table.type("gate Red")
    assert "cannot be a target" in table.refused("attack Red Blue 2")
    table.type("mine 1 Red Blue")
    assert table.facts("shields") == [1, 2]


def test_x7_a_scrape_is_one_plain_hit(log):
    table = flight(log, Blue="tie")
    table.type("scrape Red Blue")
    assert (of(table, "Red", "shields", "hull"), of(table, "Blue", "hull", "faceup")) == (
        (1, 4),
        (2, 0),
    )


@pytest.mark.parametrize(
    ("ship", "settings", "line", "stress"),
    [
        ("tie/ln", {}, "special Red boost", 0),
        ("btl-a4", {}, "special Red boost", 1),
        ("k-wing", {}, "special Red boost", 0),
        ("tie/ln", {}, "special Red boost failed", 0),
        ("btl-a4", {}, "special Red barrel roll failed", 1),
        ("tie/ln", {"special_refund": "matching"}, "special Red boost", 1),
        ("tie/ln", {"special_refund": "matching"}, "special Red roll", 0),
    ],
)
def test_x8_the_special_action(log, ship, settings, line, stress):
    table = flight(log, Red=ship, **settings)
    table.type(line)
    assert of(table, "Red", "stress", "strain") == (stress, 1)


def test_x8_once_a_round_never_the_same_action_twice_but_after_a_lost_action(log):
    table = flight(log)
    table.type("action Red barrel failed", "bump Blue", "special Blue boost")
    assert "tried a barrel roll" in table.refused("special Red barrel")
    table.type("special Red boost")
    assert "one special action" in table.refused("special Blue barrel")
    table.type("end", "special Red barrel")
    assert of(table, "Red", "strain") == 2


def test_x8_a_stressed_ship_takes_none_unless_the_table_allows_it(log):
    strict, lax = flight(log, Red="y-wing"), flight(log, Red="y-wing", special_when_stressed=True)
    for table in (strict, lax):
        table.type("special Red boost", "end")
    assert "type fly Red blue" in strict.refused("special Red boost")
    strict.type("fly Red blue", "special Red boost")
    lax.type("special Red boost")
    assert [of(table, "Red", "stress", "strain") for table in (strict, lax)] == [(1, 1), (2, 2)]


@pytest.mark.parametrize(
    ("ship", "stress"), [("k-wing", 0), ("x-wing slam red", 1), ("x-wing slam white boost red", 0)]
)
def test_x9_slam_is_a_boost_in_the_easier_colour(log, ship, stress):
    table = flight(log, Red=ship)
    assert all(
        "Nobody may SLAM" in table.refused(f"{word} Red slam") for word in ("action", "special")
    )
    table.type("action Red boost")
    assert of(table, "Red", "stress") == stress


@pytest.mark.parametrize(
    ("answer", "winners"), [("Blue", ("Blue",)), ("blue red", ("Red", "Blue"))]
)
def test_x10_the_table_says_who_is_farthest(log, answer, winners):
    table = started(log, *FIVE[:3], gates=2)
    table.type("gate Red Blue", "end")
    assert table.view.prompt.options == ("Red", "Blue")
    table.type(answer)
    assert (table.view.outcome.winners, table.view.outcome.places[-1]) == (winners, ("Gold",))


def test_x10_two_finishers_of_one_player_need_no_question(log):
    table = flight(log, gates=1, ships_per_player=2)
    table.type("gate r1 r2", "end")
    assert table.view.outcome.winners == ("Red",)


def test_x10_the_farther_ship_is_shot_down_and_the_other_wins(log):
    table = started(log, gates=1)
    table.type("damage Red 6", "end")
    assert table.view.outcome.winners == ("Blue",)


def test_x12_a_ship_destroyed_past_the_finish_misses_one_check_and_need_not_cross_again(log):
    table = started(log, gates=2)
    assert "Put Red back in front of gate 2" in table.type("gate Red", "damage Red 6", "end")
    assert table.view.outcome is None
    table.type("end")
    assert table.view.outcome.winners == ("Red",)


@pytest.mark.parametrize(("wrecks_count", "is_over"), [(False, False), (True, True)])
def test_x4_x10_of_three_ships_two_must_finish(log, wrecks_count, is_over):
    table = flight(log, gates=1, ships_per_player=3, wrecks_count=wrecks_count)
    table.type("gate r1", "end", "gate r2", "damage r2 6", "end")
    assert (table.view.outcome is not None) == is_over


def test_a_wreck_that_counts_cannot_be_the_farthest(log):
    table = flight(log, gates=1, ships_per_player=3, wrecks_count=True)
    table.type("gate r1 r2 b1 b2 b3", "damage r1 6", "end")
    assert table.view.prompt.options == ("Red-2", "Blue-1", "Blue-2", "Blue-3")
    table.type("red 2")
    assert table.view.outcome.winners == ("Red",)


@pytest.mark.parametrize(
    ("settings", "hull", "tokens"),
    [({}, 1, 0), ({"respawn_hull": "full"}, 4, 0), ({"respawn_tokens": "keep"}, 1, 1)],
)
def test_x11_a_ship_comes_back_with_its_shields_and_nothing_else(log, settings, hull, tokens):
    table = started(log, Red="luke charges 2", **settings)
    spent = [
        f"set Red {kind}" for kind in ("stress 1", "strain 1", "ion 1", "force 0", "charges 0")
    ]
    table.type(*spent, "lock Red Blue", "lock Blue Red", "damage Red 4 9 crits")
    assert of(table, "Red", "hull", "shields", "destroyed") == (0, 0, True)
    assert "in front of gate 1" in table.type("end")
    assert of(table, "Red", "gates", "shields", "hull", "faceup") == (1, 2, hull, 0)
    assert of(table, "Red", "stress", "strain", "ion") == (tokens,) * 3
    assert (of(table, "Red", "force", "charges"), table.facts("lock")) == ((0, 0), [None, None])


def test_x11_before_any_gate_it_is_the_set_up_area_and_several_come_back_in_set_up_order(log):
    table = flight(log, Red="wedge t-65")
    said = table.type("damage Red 6", "damage Blue 6", "end")
    assert said.index("Put Blue back in the set-up area") < said.index("(Red) back in the set-up")
    assert "gate 1" in table.refused("attack Red Blue 1")


def test_a_gate_counts_for_the_move_that_destroys_the_ship(log):
    table = flight(log, Red="tie hull 1")
    table.type("scrape Red", "gate Red")
    assert "is destroyed" in table.refused("special Red boost")
    assert "in front of gate 1" in table.type("end")


@pytest.mark.parametrize(
    ("settings", "recharged"),
    [
        ({"laps": 2}, [False, True, False]),
        ({"laps": 2, "start_is_finish": True}, [False, False, True]),
        ({"laps": 2, "lap_recharge": "off"}, [False] * 3),
        ({}, [False] * 2),
    ],
)
def test_x13_upgrades_recharge_after_each_lap_and_nothing_else_does(log, settings, recharged):
    table = flight(log, gates=2, Red="luke charges 2 devices 1 pilot 1", **settings)
    table.type("damage Red 1", "set Red force 0", "set Red pilot 0")
    for expected in recharged:
        table.type("set Red charges 0", "set Red devices 0", "gate Red")
        assert of(table, "Red", "charges", "devices") == ((2, 1) if expected else (0, 0))
    assert of(table, "Red", "shields", "force", "pilot") == (1, 0, 0)


def test_a_device_is_counted_if_the_ship_has_a_count(log):
    table = started(log, Red="y-wing devices 1")
    assert "has 0 left" in table.type("device Red")
    assert "no device left" in table.refused("device Red")


def test_x14_x16_a_mine_attacks_with_two_dice_and_range_bonuses(log):
    table = flight(log, mines=2)
    assert "never another mine" in table.refused("attack mine 1 mine 2 1")
    assert "only its primary" in table.refused("attack m1 Red 1 ordnance 4")
    assert "3 dice against 2" in table.type("attack mine 1 Red 1")
    table.type("hhf", "eb")
    assert of(table, "Red", "shields") == 1
    assert "its one attack" in table.refused("attack m1 Blue 3")
    assert "2 dice against 4" in table.type("attack m2 Blue 3 obstructed")


@pytest.mark.parametrize(
    ("near", "shields"), [("Red Blue", [1, 1]), ("blue", [2, 1]), ("none", [2, 2])]
)
def test_x15_a_mine_that_is_touched_hits_each_ship_in_range_and_is_gone(log, near, shields):
    table = flight(log, mines=2)
    table.type(f"mine 2 {near}")
    assert (table.facts("shields"), table.view.board.facts["mines"]) == (shields, {"Mine 1": 2})
    assert "exploded already" in table.refused("mine 2 Red")
    table.type("end")
    assert table.view.board.facts["mines"] == {"Mine 1": 2}


def test_x14_x15_x31_a_mine_is_locked_shot_at_and_explodes_when_destroyed(log):
    table = started(log, mines=1)
    assert "3 dice against 2" in table.type("attack Red mine 1 3")
    assert "1 facedown card" in table.type("hcb", "eb")
    table.type("lock Blue m1", "lock Red m1", "attack Blue m1 2", "hbb", "none", "b")
    assert (table.view.prompt.options, table.facts("lock")) == (("Red", "Blue"), [None, None])
    table.type("red")
    assert (table.facts("shields"), table.view.board.facts["mines"]) == ([1, 2], {})


def test_x33_a_ship_that_flees_respawns_with_the_damage_that_it_had(log):
    table = started(log)
    table.type("damage Red 3", "flee Red")
    assert "in front of gate 1" in table.type("end")
    assert of(table, "Red", "shields", "hull", "destroyed") == (2, 3, False)


def test_x33_with_elimination_a_player_with_too_few_ships_is_out_and_the_last_in_wins(log):
    table = flight(log, *FIVE[:3], fleeing="eliminated", ships_per_player=3)
    table.type("flee r1")
    assert "Red has too few ships left" in table.type("flee r2")
    assert "out of the race" in table.refused("gate r3")
    table.type("end", "gate b1", "flee g1", "flee g3")
    assert (table.view.outcome.winners, table.view.outcome.ending) == (("Blue",), "last_player_in")


def test_a_number_is_a_gate_whatever_the_names_and_a_hash_makes_it_a_ship(log):
    table = flight(log, "Zoë", "Nora", mines=1)
    table.type("gate Nora 1", "gate #1 #1")
    assert table.facts("gates") == [2, 1]
    assert "could be Nora or none" in table.refused("mine 1 no")


@pytest.mark.parametrize("lines", [["flee Red"], ["damage Red 6", "gate Red 2 3"]])
def test_a_ship_that_is_off_the_table_passes_no_more_gates(log, lines):
    table = started(log)
    table.type(*lines)
    assert "off the table" in table.refused("gate Red")


def test_a_manoeuvre_that_is_reported_late_still_came_before_the_actions(log):
    table = flight(log, Red="y-wing")
    table.type("special Red boost", "fly Red blue", "action Blue focus")
    assert of(table, "Red", "stress", "strain") == (1, 1)
    assert "would have barred" in table.refused("fly Blue red")


def test_enter_does_not_end_a_round_and_mines_are_not_forgotten(log):
    table = flight(log, mines=1)
    assert "a report such as gate Red" in table.refused("")
    assert "mines' shots" in table.view.prompt.text
