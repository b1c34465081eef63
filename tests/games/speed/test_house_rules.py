"""Our house rules: dice, nitros, a head start and pit stops."""

import pytest

from companion.api import BadSetting
from companion.app.games import setup_of
from companion.catalogue import find_game
from companion.games.speed.analysis.chances import best_command
from tests.support.tables import Seated, words

SPEED = find_game("speed")


@pytest.mark.parametrize("dice", [1, 2, 3, 4])
def test_a_sound_engine_throws_its_dice_and_a_blown_one_a_single_die(log, dice):
    table = Seated(log, dice=dice, nitros=2, order="fixed")
    assert (table.view.prompt.count, table.view.prompt.max) == (dice, dice + 1)
    table.type(" ".join(["6", "6", *"1" * (dice - 1)]), " ".join("2" * dice))
    assert table.facts("steps") == [(12 + dice) // 2, 2 * dice]
    assert table.facts("damaged") == [True, False]
    assert (table.view.prompt.who, table.view.prompt.count) == ("Mustang", 1)


def test_each_car_can_have_its_own(log):
    table = Seated(log, dice="3,2", nitros="0,2", head_start="0,30")
    opening = words(table.report)
    assert "give Camaro a head start: move it 1 lap and 2 steps" in opening
    assert "Mustang has 3 dice and no nitro. Camaro has 2 dice and 2 nitros." in opening
    assert (table.view.prompt.who, table.facts("lap")) == ("Camaro", [1, 2])
    table.type("1 2")
    assert "no nitro left" in table.refused("1 2 3 4")
    assert "has no nitro" in table.refused("nitro")
    assert "Our house rule: a sound engine throws 3 dice for Mustang" in table.type("rules")


def test_there_is_one_nitro_a_turn_until_none_is_left(log):
    table = Seated(log, nitros=2, order="fixed")
    table.type("nitro")
    assert "already on" in table.refused("nitro")
    assert "not 4" in table.refused("1 1 1 1")
    table.type("1 1 1", "1 2", "1 1 1", "1 2")
    assert table.facts("nitros") == [0, 2]
    assert "has used all its nitros" in table.refused("nitro")


def test_a_pit_stop_takes_the_place_of_a_throw_and_repairs_the_engine(log):
    table = Seated(log, pit="yes", dice="3,2", order="fixed")
    assert "needs no pit stop" in table.refused("pit")
    table.type("6 6 2")
    assert "has thrown in this turn" in table.refused("pit Mustang")
    table.type("1 2")
    assert (table.view.prompt.text, table.view.commands) == (
        "Mustang, throw 1 die, or pit",
        ("nitro", "pit", "place"),
    )
    assert "Engine repaired" in table.type("pit")
    assert (table.facts("steps"), table.facts("damaged")) == ([7, 3], [False, False])
    table.type("1 2")
    assert (table.view.prompt.who, table.view.prompt.count) == ("Mustang", 3)
    table.type("undo", "undo", "nitro")
    assert "already on" in table.refused("pit")


def test_without_the_house_rule_there_is_no_pit_stop(log):
    table = Seated(log, order="fixed")
    table.type("6 6", "1 2")
    assert "no pit stops" in table.refused("pit")


def test_a_pit_stop_in_the_last_turn_ends_the_race(log):
    table = Seated(log, pit="yes", laps=1, lap_length=14)
    table.type("5 5", "6 6", "3 3", "pit")
    assert table.view.outcome.winners == ("Mustang",)


def test_three_buttons_can_make_a_pit_stop(log):
    table = Seated(log, pit="yes", order="fixed")
    table.type("6 6", "1 2")
    table.connect("buttons")
    for key in ("left", "right"):
        table.press(key)
    assert (table.facts("damaged"), table.view.prompt.who) == ([False, False], "Camaro")


def test_a_car_called_like_a_command_can_still_be_thrown_for_by_name(log):
    table = Seated(log, "Set", "Pit")
    table.type("Pit 3 4", "Set 1 2")
    assert table.facts("steps") == [3, 7]


def test_the_numbers_stay_with_their_cars_in_a_rematch(log):
    table = Seated(log, "Mia", "Tom", game=SPEED, dice="3,1,2", head_start="0,2,1", bots=1, laps=1)
    while table.view.prompt:
        table.type("roll")
    again = setup_of(log.saved_game(table.match.id)).for_rematch()
    table.type("rematch")
    for board in (table.view.board, SPEED.board(SPEED.start(again.settings, again.names)[0])):
        cars = [(row.name, row.facts["dice"], row.facts["steps"]) for row in board.rows]
        assert cars == [("Tom", 1, 2), ("Mia", 3, 0), ("Bot", 2, 1)]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"dice": 5}, "dice cannot be"),
        ({"nitros": 6}, "nitros cannot be"),
        ({"head_start": -1}, "head_start cannot be"),
        ({"head_start": "0,56"}, "head_start cannot be 56 in a race of 56 steps: use 55 at most"),
        ({"nitros": "1,2,3"}, "nitros has 3 numbers for 2"),
        ({"pit": "perhaps"}, "pit cannot be"),
    ],
)
def test_impossible_numbers_are_refused_before_the_game(log, settings, reason):
    with pytest.raises(BadSetting, match=reason):
        Seated(log, **settings)
    assert not log.game_ids()


@pytest.mark.parametrize("bots", [1, 3])
def test_bots_use_every_nitro_and_make_pit_stops(log, bots):
    totals = {"nitro_used": 0, "pit_stops": 0}
    for seed in range(4):
        table = Seated(log, "Mia", game=SPEED, seed=seed, bots=bots, dice=3, nitros=3, pit=True)
        while table.view.prompt:
            table.type("roll")
        for step in table.match.head.since(0):
            before = step.previous.state
            if before.car(before.waiting[0]).is_bot:
                assert best_command(before) == (None if step.prompt else step.move)
        for name in table.match.everybody[1:]:
            totals = {
                key: max(n, table.view.outcome.figures[name][key]) for key, n in totals.items()
            }
    assert totals["nitro_used"] == 3
    assert totals["pit_stops"] > 0


def test_a_race_under_house_rules_is_another_course_for_the_records(log):
    assert Seated(log, head_start="9,0").view.board.course == "2 laps of 28 steps, house rules"
    assert Seated(log, dice="2,2").view.board.course == "2 laps of 28 steps"
