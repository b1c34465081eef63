from functools import cache
from itertools import combinations_with_replacement, permutations

import pytest

from companion.catalogue import find_game
from tests.support.races import BOTH_VERSIONS, REAL_RACE, STEPS_AFTER_TURN
from tests.support.tables import Seated


def places(table):
    return [name for (name,) in table.view.outcome.places]


@pytest.mark.parametrize(("lap_length", "throws"), BOTH_VERSIONS)
def test_the_real_race(log, lap_length, throws):
    table = Seated(log, lap_length=lap_length)
    for number, (car, faces) in enumerate(REAL_RACE[:throws], 1):
        assert table.view.prompt.who == car
        table.type(faces)
        if number % 2 == 0:
            assert table.facts("steps") == STEPS_AFTER_TURN[number // 2 - 1]
    assert places(table) == ["Mustang", "Camaro"]
    assert table.facts("damaged") == [False, True]
    assert table.facts("nitro") == [True, False]
    assert table.facts("lap") == [2, 2]


@pytest.mark.slow
def test_the_inner_cars_exact_chance_over_one_lap_without_nitro():
    game = find_game("speed")

    @cache
    def chance(heat):
        if outcome := game.outcome(heat):
            return outcome.winners == ("inner",)
        (prompt,) = game.prompts(heat)
        total = 0
        for faces in combinations_with_replacement(range(1, 7), prompt.count):
            after, _ = game.apply(heat, prompt.answer(faces))
            total += len(set(permutations(faces))) * chance(_without_history(after))
        return total / 6**prompt.count

    heat, _ = game.start(game.settings.read({"laps": 1}), ("inner", "outer"))
    assert round(chance(heat), 6) == 0.503497


def _without_history(heat):
    cars = [c if heat.has_crossed(c) else c._replace(last_move=0) for c in heat.cars]
    return heat._replace(cars=tuple(cars), turn=1, last_thrower=None)


def test_the_order_holds_for_a_whole_turn_and_level_cars_go_by_lane(log):
    table = Seated(log, "A", "B", "C")
    throwers = []
    for faces in ("1 1", "3 3", "2 4", "1 1", "6 5", "6 5", "1 1"):
        throwers.append(table.view.prompt.who)
        table.type(faces)
    assert throwers == list("ABCBCAC")


def test_a_fixed_order_goes_by_lane(log):
    table = Seated(log, order="fixed")
    table.type("1 1", "5 5")
    assert table.view.prompt.text == "Mustang, throw 2 dice"


def test_a_car_that_throws_twice_running_is_called_again(log):
    table = Seated(log)
    table.type("3 4", "4 4")
    assert table.view.prompt.text == "Camaro again! Throw 2 dice"


@pytest.mark.parametrize(
    ("faces", "moved", "blown"),
    [("6 6", 6, True), ("6 1 6", 7, True), ("6 6 6", 9, True), ("6 5 5", 16, False)],
)
def test_two_sixes_halve_the_move_and_blow_the_engine(log, faces, moved, blown):
    table = Seated(log)
    said = table.type(faces)
    assert (table.facts("steps")[0], table.facts("damaged")[0]) == (moved, blown)
    assert said.startswith(f"Mustang: move {moved}. Engine blown!") == blown


def test_a_blown_engine_throws_one_die_and_can_blow_again_with_nitro(log):
    table = Seated(log, order="fixed")
    table.type("6 6", "1 1")
    assert (table.view.prompt.count, table.view.prompt.max) == (1, 2)
    assert "move 6. Engine blown again!" in table.type("6 6")
    table.type("1 1")
    assert (table.view.prompt.count, table.view.prompt.max) == (1, 1)


def test_declared_nitro_needs_the_extra_die_and_comes_once(log):
    table = Seated(log, order="fixed")
    table.type("nitro")
    assert "already on" in table.refused("nitro")
    assert "3 dice, not 2" in table.refused("3 4")
    table.type("1 2 3")
    assert "has used its one nitro" in table.refused("nitro Mustang")
    table.type("1 1")
    assert table.view.commands == ("place",)
    assert "no nitro left" in table.refused("1 2 3")
    assert "has used its one nitro" in table.refused("nitro")


def test_nitro_cannot_be_declared_after_the_throw(log):
    table = Seated(log)
    table.type("3 4")
    assert "has thrown in this turn" in table.refused("nitro Mustang")


@pytest.mark.parametrize(("finish", "over"), [("reach", True), ("pass", False)])
def test_reaching_the_last_step(log, finish, over):
    table = Seated(log, laps=1, lap_length=10, finish=finish)
    table.type("5 5")
    assert table.view.outcome is None
    table.type("1 1")
    assert bool(table.view.outcome) == over


def test_the_longest_move_wins_not_the_farthest_car(log):
    table = Seated(log, laps=1, lap_length=12)
    table.type("6 5", "1 2", "4 4", "4 5")
    assert table.facts("steps") == [19, 12]
    assert places(table) == ["Camaro", "Mustang"]
    assert table.view.outcome.ending == "longest_move"


def test_the_finishing_move_counts_after_halving(log):
    table = Seated(log, laps=1, lap_length=6)
    table.type("6 6", "3 4")
    assert places(table) == ["Camaro", "Mustang"]


def test_equal_finishing_moves_go_to_the_car_that_moved_first(log):
    table = Seated(log, laps=1, lap_length=12)
    table.type("2 3", "3 3", "4 4", "5 3")
    assert places(table) == ["Camaro", "Mustang"]
    assert table.view.outcome.ending == "moved_first"


def test_a_roll_off_goes_on_among_the_highest(log):
    table = Seated(log, "A", "B", "C", "D", laps=1, lap_length=6, tie="roll-off")
    assert "A, B and D roll off" in table.type("4 4", "5 3", "3 4", "2 6")
    assert "no nitro in a roll-off" in table.refused("nitro")
    assert "B and D roll off" in table.type("4", "5", "5")
    assert "D wins!" in table.type("1", "2")
    assert places(table) == list("DBAC")
    assert table.facts("steps") == [8, 8, 7, 8]


def test_places_behind_the_finishers_go_by_steps_then_by_who_moved_first(log):
    table = Seated(log, *"ABCDEFGH", laps=1, lap_length=10)
    table.type("1 1", "2 2", "5 5", "1 3", "6 5", "4 5", "1 1", "6 6")
    assert places(table) == list("ECFHBDAG")


def test_laps_are_counted_and_announced(log):
    table = Seated(log, laps=3, lap_length=10, order="fixed")
    assert "starts lap 2 of 3" in table.type("5 5")
    assert "Last lap for Mustang!" in table.type("4 5", "5 5")
    assert table.facts("lap") == [3, 1]
