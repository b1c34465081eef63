"""Giving an older throw to the player who really made it."""

import pytest

from companion.engine.errors import Illegal
from companion.referee.wrong_player import possible_owners, reassign
from tests.support.tables import Seated


def steps(correction):
    head = correction.head
    return [row.facts["steps"] for row in head.game.board(head.state).rows]


@pytest.fixture
def head(log):
    table = Seated(log, "Mia", "Tom", "Ana", order="fixed")
    table.type("1 2", "3 4", "5 6", "1 1", "2 2")
    return table.match.head


def test_an_older_throw_is_exchanged_with_that_players_and_later_throws_stay(head):
    assert possible_owners(head, 1) == ["Tom", "Ana"]
    assert steps(reassign(head, "Ana", 1)) == [11 + 2, 7 + 4, 3]
    assert steps(reassign(head, "Mia", 2)) == [7 + 2, 3 + 4, 11]


def test_a_throw_goes_to_somebody_who_has_not_thrown_in_that_turn(head):
    assert steps(reassign(head, "Ana", 4)) == [3, 7 + 4, 11 + 2]


@pytest.mark.parametrize("name", ["Mia", "Nobody"])
def test_it_must_go_to_another_player(head, name):
    with pytest.raises(Illegal):
        reassign(head, name, 1)
