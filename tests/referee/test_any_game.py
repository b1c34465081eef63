"""The table with a game of bots, secrets and simultaneous choices."""

import pytest

from tests.support.fair import FAIR
from tests.support.tables import Seated, reloaded


@pytest.fixture
def table(log):
    return Seated(log, "A", "B", game=FAIR, rounds=1)


def test_a_secret_choice_shows_nowhere(table):
    said = [table.type(line) for line in ("right", "moves", "undo", "redo")]
    assert "hidden choice" in said[2]
    assert "right." not in " ".join(said)
    assert "'s right" not in " ".join(said)


def test_undo_takes_a_bots_throw_along_and_redo_brings_it_back(table):
    table.type("left", "left")
    assert table.view.moves == 3
    assert "1 automatic move" in table.type("undo")
    assert (table.view.moves, table.view.prompt.who) == (1, "B")
    table.type("redo")
    assert reloaded(table.match).head.number == 3


def test_with_typed_dice_a_bots_throw_is_asked_for(log):
    table = Seated(log, "A", game=FAIR, bots_roll=False)
    table.type("left")
    assert table.view.prompt.who == "Bot"
