"""A reading that a camera is not sure of."""

import pytest

from adapters.device import Sender, Throw
from companion.catalogue import find_game
from tests.support.tables import Seated, refusals


def sense(table, *faces, is_doubtful=False):
    throw = Throw(Sender("webcam", table.device.request.prompt), faces, True, is_doubtful)
    return table.signal(throw)


@pytest.fixture
def table(log):
    table = Seated(log)
    assert sense(table, 3, 5, is_doubtful=True) == "noted"
    assert table.report.question.startswith("Is that 3 and 5?")
    return table


@pytest.mark.parametrize(("line", "moved"), [("yes", 8), ("no", 0), ("3 6", 9), ("Mustang 36", 9)])
def test_it_counts_only_as_the_table_says(table, line, moved):
    table.type(line)
    assert (table.facts("steps"), table.report.question) == ([moved, 0], "")


def test_a_slip_in_the_right_faces_keeps_the_question(table):
    assert "no 7" in table.refused("3 7")
    table.type("yes")
    assert table.facts("steps") == [8, 0]


def test_another_throw_takes_its_place(table):
    assert sense(table, 1, 2) == "saved"
    assert (table.facts("steps"), len(table.report.messages)) == ([3, 0], 1)


def test_an_extra_die_is_asked_about_after_the_faces(log):
    table = Seated(log)
    sense(table, 1, 2, 4, is_doubtful=True)
    table.type("yes")
    assert ("nitro?" in table.report.question, table.device.request.least) == (True, 1)
    assert sense(table, 6) == "saved"
    assert (table.facts("steps"), table.facts("nitro")) == ([7, 0], [False, True])


def test_a_die_that_is_only_knocked_fires_no_nitro(log):
    table = Seated(log)
    sense(table, 1, 2, 4)
    assert sense(table, 6, is_doubtful=True) == "noted"
    assert ("nitro?" in table.report.question, table.facts("steps")) == (True, [0, 0])


def test_a_sensed_die_stands_for_a_choice_as_a_typed_one_does(log):
    table = Seated(log, "Red", game=find_game("ideas"))
    table.type("6", "Mill", "submit", "3 4", "4")
    assert (table.device.request.fewest_sensed, sense(table, 2)) == (1, "saved")
    assert table.facts("supporters")[0] > 0


def test_what_the_rules_refuse_is_not_asked_about(log):
    table = Seated(log)
    assert sense(table, 1, 2, 3, 4, is_doubtful=True) == "refused"
    assert (len(refusals(table.report)), table.report.question) == (1, "")
