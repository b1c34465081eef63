"""Throws and keys from a device: sent twice, or at the same time as a typed line."""

import pytest

from adapters.device import KeyPress, Sender, Throw
from tests.support.tables import Seated, refusals, words


@pytest.fixture
def table(log):
    return Seated(log, at_terminal=True, laps=20)


def from_tray(table, sequence=1):
    return Sender("tray:test", table.view.prompt_id, f"boot:{sequence}")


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
