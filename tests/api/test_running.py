"""What a program can do through the public interface, with no log and no terminal."""

import subprocess
import sys
from dataclasses import dataclass, replace

import pytest

from companion import api
from companion.api import Board, Dice, Game, Refused, Row, running, testing
from companion.api.running import Playthrough, find_game, load_game, simulate
from companion.catalogue import OUR_GAMES
from tests.docs.manual import DOCS
from tests.support.own_games import EXAMPLES, PIG
from tests.support.processes import records, run

RELEASED_NAMES = """Game Seats Racing Settings setting Prompt Dice Choice Pick Number Draw
CommandSpec OptionArg NumberArg Move Answer Command Event Say Board Row Badge Track Outcome ranked
Refused Illegal BadSetting GameFault Estimate Playthrough find_game load_game simulate check_game"""


def test_the_public_names_stay_and_are_all_in_the_manual():
    names = [*api.__all__, *running.__all__, *testing.__all__]
    assert set(names) == set(RELEASED_NAMES.split())
    page = (DOCS / "reference" / "api.md").read_text("utf-8")
    assert [name for name in names if f"`{name}" not in page] == []


def test_a_program_loads_no_log_and_no_front_end(tmp_path):
    script = """
import sys
from companion.api.running import *
Playthrough(find_game("speed")).step(), simulate(find_game("bmx"), 2)
print(*(name for name in ("sqlite3", "typer", "rich", "companion.ui") if name in sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("key", [*OUR_GAMES, "pig"])
def test_any_game_plays_itself_to_the_same_end_for_one_seed(key):
    def played():
        game = Playthrough(load_game(PIG) if key == "pig" else find_game(key), seed=4)
        while game.prompts:
            game.step()
        return game.outcome

    assert played() == played()
    assert played().winners


def test_moves_are_typed_or_given_as_values_and_a_bad_one_changes_nothing():
    race = Playthrough(find_game("speed"), ["Mia", "Tom"], {"dice": "3,2"})
    assert race.answer((1, 2), who="Tom")[0] == "Tom: move 3."
    assert race.command("nitro") == ["Mia fires the nitro!"]
    for bad in (
        lambda: race.answer("1 2 3"),
        lambda: race.command("fly"),
        lambda: race.answer("1", "Al"),
    ):
        with pytest.raises(Refused):
            bad()
    race.answer("1 2 3 4")
    assert [row.facts["steps"] for row in race.board.rows] == [10, 3]
    race.undo()
    assert race.prompts[0].count == 4


def test_a_simulation_gives_what_the_command_gives():
    (record,) = records(
        run("simulate", str(PIG), "--games=40", "--seed=2", "--set=target=20", "--json")
    )
    found = simulate(load_game(PIG), 40, settings={"target": 20}, seed=2)
    assert {key: one._asdict() for key, one in found.items()} == record["figures"]
    assert found["wins_1"].mean + found["wins_2"].mean == 1


def test_the_variant_changes_one_rule_and_leaves_the_original_alone():
    doubles = load_game(EXAMPLES / "lucky_doubles.py")
    for game, nitros in ((doubles, [2, 1]), (find_game("speed"), [1, 1])):
        race = Playthrough(game)
        race.answer("3 3")
        race.answer("3 4")
        assert [row.facts["nitros"] for row in race.board.rows] == nitros
    assert doubles.odds is None
    assert simulate(doubles, 200)["nitros_fired"].mean > 2.5
    testing.check_game(doubles, 7)


def test_a_variant_of_a_game_with_defaults_gets_defaults_that_fit_it():
    pig = load_game(PIG)

    def lowest_wins(state):
        board = pig.board(state)
        return replace(board, rows=[replace(row, score=-row.score) for row in board.rows])

    game = Playthrough(pig.variant(title="Backwards", board=lowest_wins), "AB", {"target": 10})
    for answer in ("6", "again", "5", "hold"):
        game.answer(answer)
    assert game.outcome.winners == ("B",)


@dataclass(eq=False)
class Pot:
    points: int = 0


@dataclass(frozen=True)
class Frozen:
    pot: Pot


@pytest.mark.parametrize(
    ("first_state", "pot_in"),
    [
        (Pot, lambda state: state),
        (lambda: (Pot(),), lambda state: state[0]),
        (lambda: Frozen(Pot()), lambda state: state.pot),
    ],
    ids=["alone", "in a tuple", "in a frozen dataclass"],
)
def test_undo_brings_back_a_state_that_has_a_hash_but_was_changed_in_place(first_state, pot_in):
    def advance(state, move):
        pot_in(state).points += move.dice[0]
        return state, []

    game = Game(
        title="Pot",
        start=lambda settings, names: (first_state(), []),
        prompts=lambda state: [Dice(who="Red")],
        advance=advance,
        board=lambda state: Board([Row("Red", score=pot_in(state).points)]),
    )
    played = Playthrough(game)
    played.answer("4")
    played.answer("5")
    played.undo()
    assert played.board.rows[0].score == 4
