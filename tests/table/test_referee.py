from random import Random

import pytest

from adapters.device import KeyPress, Presence, Sender, Throw
from tests.support.tables import Seated, refusals, reloaded, words


@pytest.fixture
def table(log):
    return Seated(log, at_terminal=True, laps=20)


def from_tray(table, sequence=1):
    return Sender("tray:test", table.view.prompt_id, f"boot:{sequence}")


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


def test_enter_rolls_only_while_no_device_is_connected(table):
    table.signal(Presence(True, "Here."))
    assert "Throw the dice" in table.refused("")
    table.type("roll")
    table.signal(Presence(False, "Gone."))
    assert "press Enter to roll" in words(table.report)
    table.type("")
    assert [step.source for step in table.match.head.since(0)] == ["software", "software"]


def test_a_resend_after_a_restart_is_acknowledged_and_not_counted(table):
    throw = Throw(from_tray(table), (3, 4))
    assert table.signal(throw) == "saved"
    table.restart()
    assert (table.signal(throw), table.report.messages, table.view.moves) == ("saved", (), 1)


def test_a_resent_rematch_key_starts_one_game(log):
    table = Seated(log, laps=1, lap_length=2)
    table.type("1 1", "1 2")
    key = KeyPress(from_tray(table), "rematch")
    assert table.signal(key) == "saved"
    assert table.signal(key) != "refused"
    assert table.view.id == 2


def test_a_throw_both_keyed_and_typed_counts_once_whichever_is_first(table):
    keyed = Throw(from_tray(table), (3, 4))
    table.type("3 4")
    assert table.signal(keyed) == "stale"

    showing = table.view.prompt_id
    table.signal(Throw(from_tray(table, 2), (4, 4)))
    assert "dice were quicker" in refusals(table.enter("4 4", 9, showing))[0]
    assert table.facts("steps") == [7, 8]


def test_a_throw_from_the_tray_cancels_a_fix_that_waits(table):
    table.type("3 4", "fix 1 1 1")
    table.signal(Throw(from_tray(table), (4, 4)))
    assert "fix was not made" in words(table.report)
    assert (table.report.question, table.facts("steps")) == ("", [7, 8])


@pytest.mark.parametrize("seed", range(5))
def test_no_line_breaks_the_referee(log, seed):
    rng = Random(seed)
    table = Seated(log, "A", "3", "b c", laps=1, tie="roll-off", at_terminal=bool(seed % 2))
    sense = "fix place nitro other undo redo roll yes no last moves help rematch behind on level"
    nonsense = "A b c 3 4 6 66 0 -1 +2 12 , ² ½ ٣ \x00 \x1b[2J \udcff 99999999999999999999"
    vocabulary = f"{sense} {nonsense}".split()
    for _ in range(1500):
        before = table.view
        report = table.enter(" ".join(rng.choices(vocabulary, k=rng.randrange(5))))
        if refusals(report):
            assert table.view == before
    assert reloaded(table.match).head.state == table.match.head.state
