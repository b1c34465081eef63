"""set, undo, fix and reuse, where most moves are reports."""

import pytest

from companion.referee.views import view_of
from tests.support.space_race import flight, of, started
from tests.support.tables import reloaded


@pytest.fixture
def table(log):
    return started(log)


@pytest.mark.parametrize(
    ("lines", "key", "value"),
    [
        (["set Red shields 1"], "shields", 1),
        (["set Red shields 4", "damage Red 8", "end"], "shields", 4),
        (["set Red max-shields +1"], "shields", 3),
        (["set Red hull -1"], "hull", 3),
        (["damage Red 3", "set Red max hull 6"], "hull", 5),
        (["set Red hull 0"], "destroyed", True),
        (["damage Red 9", "set Red hull 2"], "destroyed", False),
        (["set Red gates 3"], "next_gate", 4),
        (["set Red agility +1"], "agility", 3),
        (["set Red charges 2"], "charges", 2),
        (["set Red barrel red", "special Red boost"], "stress", 1),
    ],
)
def test_any_figure_can_be_set_logged_and_undone(table, lines, key, value):
    before = table.view.board
    table.type(*lines)
    assert of(table, "Red", key) == value
    assert view_of(reloaded(table.match)) == table.view
    table.type(*["undo"] * len(lines))
    assert table.view.board == before


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("set Red stress -1", "0 to 30"),
        ("set Red gates 5", "0 to 4"),
        ("set Red faceup 1", "0 to 0"),
        ("set Red max-hull 0", "1 to 30"),
        ("set Red luck 1", "like this"),
        ("damage Red", "like this"),
        ("damage Red 0", "no damage"),
        ("mine 1 Red", "or end"),
    ],
)
def test_a_bad_report_changes_nothing(table, line, reason):
    assert reason in table.refused(line)


def test_a_number_after_a_player_with_two_ships_is_never_guessed_at(log):
    assert "could be Red 1 or Red 2" in flight(log, ships_per_player=2).refused("damage Red 2")


@pytest.mark.parametrize(
    ("fix", "shields"),
    [("fix 2 damage Blue 1", [2, 1]), ("fix 2 nothing", [2, 2]), ("fix last damage Red 1", [0, 2])],
)
def test_fix_replaces_a_report_or_leaves_it_out(table, fix, shields):
    table.type("damage Red 1", "end", "gate Red")
    assert "Put Red at" in table.type(fix)
    assert table.facts("shields") == shields
    assert "Nothing that was set aside" in table.refused("reuse")


def test_a_fix_that_takes_a_choice_away_keeps_the_later_reports_in_their_rounds(table):
    table.type("action Red focus", "attack Red Blue 2", "hfb", "focus", "eb")
    table.type("gate Red", "damage Red 6", "end", "gate Red", "end")
    assert "Red's focus" in table.type("fix 4 hhb")
    assert (of(table, "Red", "gates", "hull"), table.view.board.facts["round"]) == ((3, 1), 3)


def test_a_fix_that_adds_a_choice_waits_for_it_and_reuse_plays_the_rest(table):
    table.type("action Red focus", "attack Red Blue 2", "hhb", "eb", "gate Red", "end", "gate Blue")
    table.type("fix 4 hfb")
    assert table.facts("gates") == [1, 1]
    table.type("focus", "reuse")
    assert (table.facts("gates"), table.facts("shields")) == ([2, 2], [2, 1])


def test_leaving_an_attack_out_keeps_the_other_attacks(table):
    table.type(
        "attack Red Blue 2", "hhh", "bb", "attack Blue Red 2", "hbb", "bb", "end", "gate Red"
    )
    table.type("fix 2 nothing")
    assert (table.facts("shields"), table.facts("gates")) == ([1, 2], [2, 1])
