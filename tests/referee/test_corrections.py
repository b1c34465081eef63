import sqlite3
from contextlib import closing

from tests.support.races import THROWS
from tests.support.tables import Seated, reloaded


def test_undo_says_what_it_took_back_and_where_the_car_goes(log):
    table = Seated(log)
    said = table.type(*THROWS[:8], "undo")
    assert "Took back Camaro's 6 6 6" in said
    assert "Put Camaro 12 before the line, 14 behind Mustang." in said
    assert (table.facts("damaged"), table.facts("nitro")) == ([False, False], [True, True])


def test_undo_reaches_the_first_throw_from_the_finish_and_redo_comes_back(log):
    table = Seated(log)
    table.type(*THROWS[:14], *["undo"] * 14)
    assert (table.view.moves, log.latest().result) == (0, None)
    assert "nothing to undo" in table.refused("undo")
    table.type(*["redo"] * 14)
    assert log.latest().result.outcome.winners == ("Mustang",)
    assert "nothing to redo" in table.refused("redo")


def test_a_new_throw_ends_redo(log):
    table = Seated(log)
    table.type("3 4", "undo", "1 2")
    assert "nothing to redo" in table.refused("redo")


def test_a_prompts_id_is_never_used_twice_and_survives_a_restart(log):
    table = Seated(log)
    ids = [table.view.prompt_id]
    for line in ("3 4", "undo", "redo", "other", "undo"):
        table.type(line)
        ids.append(table.view.prompt_id)
    assert len(set(ids)) == 6
    assert reloaded(table.match).prompt_id == ids[-1]


def test_neither_undo_nor_an_idle_command_buys_another_roll(log):
    table = Seated(log, laps=20)
    rolls = []
    for _ in range(10):
        first = table.type("roll")
        assert table.type("undo", "place Mustang +0", "roll") == first
        rolls.append(table.view.last_move.dice)
    assert len(set(rolls)) > 5


def test_a_fix_that_changes_the_order_leaves_each_throw_with_its_car(log):
    table = Seated(log)
    table.type(*THROWS[:6], "fix 1 6 5")
    assert (table.facts("steps"), table.view.moves) == ([29, 16], 6)
    assert reloaded(table.match).head.state == table.match.head.state


def test_two_dice_are_not_reused_as_nitro_after_a_fix_blows_the_engine(log):
    table = Seated(log)
    said = table.type(*THROWS[:6], "fix 4 6 6")
    assert "5. turn 3: Mustang's 3 5" in said.partition("Set aside")[2]
    assert table.facts("nitro") == [True, True]
    assert (table.view.prompt.who, table.view.prompt.count) == ("Mustang", 1)


def test_a_throw_is_not_reused_in_another_turn(log):
    table = Seated(log, order="fixed")
    table.type("1 1", "1 1", "2 2 2", "1 1", "5 5", "1 1", "fix 1 1 1 1")
    assert (table.facts("steps"), table.view.prompt.topic) == ([3, 4], "turn 2")


def test_a_command_after_a_throw_that_is_set_aside_goes_with_it(log):
    table = Seated(log, order="fixed")
    table.type("1 1", "1 1", "5 5", "place Mustang 13", "fix 1 6 6")
    assert table.facts("steps") == [6, 2]


def test_declared_nitro_stays_with_its_car_when_the_order_changes(log):
    table = Seated(log)
    table.type("3 4", "4 4", "nitro", "1 1 1", "2 2", "fix 1 5 5")
    assert (table.facts("steps"), table.facts("nitro")) == ([14, 11], [True, False])


def test_a_fix_can_change_the_winner_and_undo_restores_everything(log, db):
    table = Seated(log, laps=1, lap_length=10)
    table.type("4 5", "2 3", "3 3", "1 1")
    assert "New result: Camaro wins in turn 1" in table.type("fix 2 5 5")
    assert log.latest().result.outcome.winners == ("Camaro",)
    table.type("undo")
    assert (log.latest().result.outcome.winners, table.view.moves) == (("Mustang",), 4)
    with closing(sqlite3.connect(db)) as raw:
        kinds = [kind for (kind,) in raw.execute("SELECT kind FROM entries")]
        assert kinds == ["start", *["move"] * 4, "correction", "undo"]
        assert raw.execute("SELECT count(*) FROM results").fetchone() == (3,)


def test_at_a_terminal_a_fix_is_shown_first_and_made_only_on_yes(log):
    table = Seated(log, at_terminal=True)
    assert "Would be set aside" in table.type(*THROWS[:6], "fix 4 6 6")
    assert "What you can type" in table.type("help")
    assert "Type yes" in table.refused("3 4")
    for way_out in ("no", "undo"):
        assert "not made" in table.type(way_out)
        assert table.facts("steps") == [25, 16]
        table.type("fix 4 6 6")
    table.type("yes")
    assert table.facts("steps") == [13, 16]


def test_a_bad_fix_changes_nothing(log):
    table = Seated(log)
    table.type("3 4", "nitro")
    assert "no move 9" in table.refused("fix 9 1 1")
    assert "is a command" in table.refused("fix 2 1 1")
    assert "no 7" in table.refused("fix 1 1 7")
    assert "already" in table.refused("fix last 3 4")


def test_other_gives_the_throw_to_the_car_that_was_to_come(log):
    table = Seated(log)
    assert "5 5 was Mustang's throw" in table.type("3 4", "4 4", "5 5", "other")
    assert (table.facts("steps"), table.view.prompt.text) == ([17, 8], "Camaro, throw 2 dice")
    table.type("other")
    assert table.facts("steps") == [7, 18]


def test_other_exchanges_two_throws_made_in_the_wrong_order(log):
    table = Seated(log)
    table.type("3 4", "4 4", "5 5", "2 4", "other")
    assert table.facts("steps") == [17, 14]
    table.type("undo")
    assert table.facts("steps") == [13, 18]


def test_other_gives_back_a_nitro_that_was_only_the_other_cars_two_dice(log):
    table = Seated(log)
    table.type("1 1", "6 6", "3 4")
    assert table.facts("nitro") == [True, False]
    table.type("other")
    assert (table.facts("steps"), table.facts("nitro")) == ([9, 6], [True, True])


def test_other_takes_a_declared_nitro_along_with_its_dice(log):
    table = Seated(log)
    table.type("nitro", "1 2 3", "other")
    assert (table.facts("steps"), table.facts("nitro")) == ([0, 6], [True, False])
    assert table.view.prompt.text == "Mustang, throw 2 dice"
    table.type("undo", "1 1", "other")
    assert (table.facts("steps"), table.facts("nitro")) == ([2, 6], [True, False])
    assert reloaded(table.match).head.state == table.match.head.state


def test_other_enters_a_refused_throw_that_fits_the_other_car(log):
    table = Seated(log)
    table.type("6 6", "3 4")
    assert "or other if it was Mustang's throw" in table.refused("5")
    table.type("other")
    assert (table.facts("steps"), table.facts("damaged")) == ([11, 7], [True, False])
    assert table.view.prompt.who == "Camaro"


def test_other_asks_before_it_changes_a_finished_game(log):
    table = Seated(log, at_terminal=True, laps=1, lap_length=10)
    assert "New result: Mustang wins" in table.type("5 5", "5 6", "other")
    assert log.latest().result.outcome.winners == ("Camaro",)
    table.type("yes")
    assert log.latest().result.outcome.winners == ("Mustang",)


def test_other_by_name_and_when_it_cannot_be(log):
    table = Seated(log, "A", "B", "C")
    assert "Nobody has thrown" in table.refused("other")
    table.type("6 6", "other C")
    assert table.facts("damaged") == [False, False, True]
    assert "C's already" in table.refused("other C")
    table.type("1 1", "1 1", "5")
    assert "does not fit A" in table.refused("other")


def test_a_throw_out_of_order_can_be_typed_with_its_name(log):
    table = Seated(log)
    table.type("Camaro 2 3")
    assert (table.facts("steps"), table.view.prompt.who) == ([0, 5], "Mustang")
    assert "It is Mustang's turn" in table.refused("Camaro 2 3")


def test_a_rematch_swaps_lanes_and_repairs_the_cars(log):
    table = Seated(log, lap_length=29)
    assert "not over" in table.refused("rematch")
    table.type(*THROWS, "rematch")
    assert (table.view.id, table.match.names) == (2, ("Camaro", "Mustang"))
    assert (table.facts("damaged"), table.match.settings.lap_length) == ([False, False], 29)
