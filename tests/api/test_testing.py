"""The checks that authors get find the mistakes that authors make."""

import pytest

from companion.api.running import load_game
from companion.api.testing import check_game
from tests.support.own_games import PIG, pig_with

SPEC = "__import__('companion.api').api.CommandSpec"
RANDOM = "__import__('random').randrange(99)"


def test_the_example_passes_and_is_about_sixty_lines():
    check_game(load_game(PIG), 7, settings={"target": 20})
    assert len(PIG.read_text().splitlines()) < 66


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        (">= pig.target", "< 0", "has not ended after 400 moves"),
        ("pig.pot += move.dice[0]", f"pig.pot += {RANDOM}", "two different results"),
        (
            "Pig(settings.target,",
            f"Pig(settings.target + {RANDOM},",
            "The same moves led to another",
        ),
        ("banks {pig.pot}", "banks {pig.pott}", r"pig.py, line 4\d: AttributeError.*\n.*game 1"),
        ("return pig, [said]", "return pig", "advance has to return the state and a list"),
        ("return pig, [said]", "return pig, [said.text]", r"gave str where a Say"),
        ("return [Dice(who=who)]", "return Dice(who=who)", "prompts has to return a list"),
        ("[Dice(who=who)]", "[Dice(who=who), Dice(who=who)]", "same topic"),
        ('options=("again", "hold")', "options=()", "has a fault"),
        ("Row(name,", "Row('Pig',", "Two rows"),
        ("Row(name,", "Row(name.upper(),", "Its result names"),
        ("score=score", "score=score / 2", "whole number"),
        (
            'options=("again", "hold")',
            "options=(1, 2)",
            r"Options have to be strings, so write str\(1\)",
        ),
        ('"good")', '"great")', "There is no tone 'great'"),
        ("Dice(who=who)", "Dice(who=0)", "have to be strings"),
        (
            "board=board",
            "board=board, policy=lambda pig: 'hold'",
            "policy has to return None or a move",
        ),
        ("board=board", f"board=board, commands=lambda pig: [{SPEC}('give up', '')]", "one word"),
        (
            "board=board",
            f"board=board, commands=lambda pig: [{SPEC}('quit', '')]",
            "every game has",
        ),
        ("Row(name,", "Row(name, {'seen': {1}},", "cannot be saved"),
        (
            "return pig, []\n    if",
            "raise __import__('companion.api').api.Illegal('No.')\n    if",
            "had offered",
        ),
    ],
)
def test_a_mistake_is_found_and_named(tmp_path, old, new, found):
    (file := tmp_path / "pig.py").write_text(pig_with(old, new))
    with pytest.raises(AssertionError, match=found):
        check_game(load_game(file), 7, settings={"target": 15}, most_moves=400)
