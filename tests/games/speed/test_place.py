import pytest

from tests.support.races import THROWS
from tests.support.tables import Seated


@pytest.fixture
def table(log):
    """Mustang at 30 and Camaro at 25, in laps of 28."""
    seated = Seated(log)
    seated.type(*THROWS[:8])
    return seated


def test_spots_are_given_in_terms_of_the_table(table):
    assert [row.where for row in table.view.board.rows] == [
        "2 past the line, 5 ahead of Camaro",
        "3 before the line, 5 behind Mustang",
    ]


@pytest.mark.parametrize(
    ("words", "steps"),
    [
        ("Camaro 20", 20),
        ("cam +2", 27),
        ("2 -1", 24),
        ("Camaro 4 before the line", 24),
        ("Camaro 4 before", 24),
        ("Camaro 1 past the line", 29),
        ("Camaro 20 past", 20),
        ("Camaro on the line", 28),
        ("Camaro 2 behind Mustang", 28),
        ("Camaro 22 behind Mustang", 8),
        ("Camaro 2 ahead of Mustang", 32),
        ("Camaro 2 in front of Mustang", 32),
        ("Camaro 2 behind the line", 26),
        ("Camaro level with Mustang", 30),
    ],
)
def test_place_takes_the_words_that_the_board_uses(table, words, steps):
    table.type(f"place {words}")
    assert table.facts("steps") == [30, steps]


def test_a_lapped_car_stays_lapped(table):
    assert "1 lap and 1 behind Mustang" in table.type("place Camaro 1")
    table.type("place Camaro 2 behind Mustang")
    assert table.facts("steps") == [30, 0]


def test_place_changes_the_order_only_before_a_turns_first_throw(log):
    table = Seated(log, "A", "B", "C")
    table.type("place B 5")
    assert table.view.prompt.who == "B"
    table.type("1 1", "place C 20")
    assert table.view.prompt.who == "A"


def test_names_of_several_words_or_of_digits(log):
    table = Seated(log, "Ford GT", "Ford GT 40", "1", "911")
    table.type("place Ford GT 40", "place ford gt 40 7", "place 1 3", "place 911 1 behind 1")
    assert table.facts("steps") == [40, 7, 3, 2]
    assert "Ford GT or Ford GT 40" in table.refused("place Fo 3")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("", "Type it like this: place Mustang 3 before the line"),
        ("Camaro", "Type it like this"),
        ("Ferrari 3", "type Mustang or Camaro"),
        ("Camaro 56", "Only a throw can finish"),
        ("Camaro -26", "behind the start"),
        ("Camaro 99999", "too far"),
        ("Camaro 2 behind Camaro", "name another car"),
    ],
)
def test_a_bad_place_changes_nothing(table, words, reason):
    assert reason in table.refused(f"place {words}")
