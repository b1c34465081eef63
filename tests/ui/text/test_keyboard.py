"""The guard against held and mashed keys. Each line is given its time, in seconds."""

from random import Random

import pytest

from tests.support.tables import Seated


@pytest.fixture
def table(log):
    return Seated(log, at_terminal=True, laps=20)


def press(table, times, line="", **options):
    for at in times:
        table.enter(line, at, **options)


def held(start):
    """A key held for ten seconds, with X11's delay before it repeats."""
    return [start, *(start + 0.66 + repeat / 25 for repeat in range(250))]


def test_a_held_enter_rolls_once(table):
    press(table, held(0))
    assert table.view.moves == 1
    press(table, [12, 13])
    assert table.view.moves == 3


def test_a_mashed_enter_rolls_once(table):
    press(table, [tap * 0.4 for tap in range(50)])
    assert table.view.moves == 1


def test_a_held_tab_corrects_once(table):
    table.type("3 4")
    press(table, held(0)[:50], "other", one_key=True)
    assert table.facts("steps") == [0, 7]


def test_a_stream_of_undo_takes_back_one_move(table):
    table.type("3 4", "4 4", "2 4")
    press(table, [tap / 10 for tap in range(20)], "undo")
    assert table.view.moves == 2


@pytest.mark.parametrize("seed", range(5))
def test_a_mashed_number_pad_does_not_play_the_race(table, seed):
    rng = Random(seed)
    for tap in range(200):
        digits = "".join(rng.choices("0123456789+.", k=rng.randrange(5)))
        press(table, [tap * 0.35], digits)
    assert table.view.moves <= 2


def test_a_run_of_digits_that_happen_to_be_throws_plays_one(table):
    for tap, digits in enumerate(["34", "56", "23", "45", "21", "43"]):
        press(table, [tap * 0.08], digits)
    assert table.view.moves == 1


def test_quick_typing_and_piped_lines_are_not_slowed(table):
    for at, line in enumerate(["3 4", "4 4", "undo", "4 4"]):
        press(table, [at / 100], line)
    table.type("1 1", "1 1", "1 1")
    assert table.view.moves == 5


def test_a_quick_retry_after_a_mistake_is_taken(table):
    press(table, [0], "7")
    press(table, [0.1], "3 4")
    assert table.view.moves == 1
