"""Who is shown to lead, and the letters on the pieces."""

from dataclasses import replace

import pytest

from companion.catalogue import find_game
from companion.engine.board import Board, Row, Track
from companion.engine.moves import Command
from companion.referee.history import Step
from companion.ui.web.table.drawn_game import DrawnGame, initials_of


def leaders(key, settings, *commands):
    game, names = find_game(key), ("Mia", "Tom")
    step = Step(game, game.start(game.settings.read(settings), names)[0])
    for command in commands:
        step = step.then(command, "phone", "")
    return DrawnGame(step, dict.fromkeys(names, "red")).leaders


def gates(*ships):
    return [Command("gate", {"ship": ship}) for ship in ships]


@pytest.mark.parametrize("key", ["speed", "ideas", "bmx", "space-race"])
def test_nobody_leads_at_the_start(key):
    assert leaders(key, {}) == []


def test_only_the_ships_that_have_to_finish_count_for_the_lead():
    passed = gates("Mia 1", "Mia 2", "Tom 1")
    assert leaders("space-race", {}, *passed) == []
    assert leaders("space-race", {"ships_per_player": 3}, *passed) == ["Mia"]


def test_in_the_general_picture_a_player_is_as_far_as_their_farthest_piece():
    pieces = (("Owl", "Tom", 1), ("Fox", "Zoë", 5), ("Hare", "Tom", 7))
    rows = tuple(Row(name, {}, track=Track(10, at), player=player) for name, player, at in pieces)
    game = replace(find_game("speed"), drawing=None, board=lambda state: Board(rows))
    colours = {"Mia": "red", "Zoë": "lime", "Tom": "blue"}
    drawn = DrawnGame(Step(game, game.start(game.settings.read({}), tuple(colours))[0]), colours)
    assert [(one.place, one.name) for one in drawn.ranking] == [(1, "Tom"), (2, "Zoë"), (3, "Mia")]
    assert drawn.leaders == ["Tom"]
    assert drawn.colour("Hare") == "c-blue"


@pytest.mark.parametrize(
    ("names", "initials"),
    [
        (["Mia", "tom"], ["M", "T"]),
        (["Mia", "Maximiliana", "Max", "Zoë"], ["Mi", "Ma", "Mx", "Z"]),
        (["Bot 1", "Bot 2", "Bo", "B"], ["B1", "B2", "Bo", "B0"]),
    ],
)
def test_no_two_pieces_have_the_same_letters(names, initials):
    assert list(initials_of(names).values()) == initials
