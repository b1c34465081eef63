"""Answers given on buttons, with no text to parse."""

from random import Random

import pytest

from companion.catalogue import OUR_GAMES, find_game
from companion.engine.dice import Dice
from companion.engine.errors import Doubtful, Illegal, Unreadable
from companion.engine.menus import Choice, Draw, Pick
from companion.engine.prompts import Number, Title
from tests.support.fair import ATTACK, FAIR
from tests.support.settings import random_choices

ASKED = {"who": "Camaro", "topic": "turn 1", "text": "", "short": ""}
DICE = Dice(**ASKED, count=2, max=3)
SYMBOLS = Dice(**ASKED, count=3, max=3, sides=8, faces=ATTACK)
BAG = Draw(**ASKED, bag=("1", "1", "2"), count=2)
CHOICE = Choice(**ASKED, options=("submit", "develop"), doubtful=("sulk",))
PICK = Pick(**ASKED, options=("focus", "none"), doubtful=("lock",), min=0, max=2)
SMALL = Number(**ASKED, min=-1, max=12)
LARGE = Number(**ASKED, min=0, max=500)
TITLE = Title(**ASKED, default="Castle")


@pytest.mark.parametrize(
    ("prompt", "keys", "value"),
    [
        (DICE, ["1", "2"], (1, 2)),
        (Dice(**ASKED, count=1, max=1, sides=12), ["12"], (12,)),
        (SYMBOLS, ["hit", "crit", "blank"], (1, 4, 7)),
        (BAG, ["1", "1"], ("1", "1")),
        (CHOICE, ["develop"], "develop"),
        (PICK, [], ()),
        (PICK, ["none"], ("none",)),
        (SMALL, ["12"], 12),
        (SMALL, ["-1"], -1),
        (LARGE, ["4", "0", "7"], 407),
        (TITLE, ["3 4"], "3 4"),
        (TITLE, ["roll"], "roll"),
    ],
)
def test_keys_give_a_value_that_fits(prompt, keys, value):
    assert prompt.value_of(keys) == value
    prompt.check(value)


@pytest.mark.parametrize(
    ("prompt", "keys"),
    [
        (DICE, ["3", "7"]),
        (DICE, ["34"]),
        (SYMBOLS, ["hit", "hit", "1"]),
        (BAG, ["1", "3"]),
        (CHOICE, ["dev"]),
        (PICK, ["Focus"]),
        (SMALL, ["13"]),
        (LARGE, ["40"]),
    ],
)
def test_a_key_that_is_not_on_offer_is_refused(prompt, keys):
    with pytest.raises(Unreadable) as refusal:
        prompt.value_of(keys)
    assert refusal.value.code == "no_such_option"
    assert keys[-1] in str(refusal.value)


@pytest.mark.parametrize(
    ("prompt", "keys"),
    [
        (CHOICE, []),
        (CHOICE, ["submit", "develop"]),
        (SMALL, ["1", "2"]),
        (LARGE, []),
        (LARGE, ["1"] * 4),
        (TITLE, []),
        (TITLE, ["Tree", "house"]),
    ],
)
def test_a_single_value_needs_the_right_number_of_keys(prompt, keys):
    with pytest.raises(Illegal) as refusal:
        prompt.value_of(keys)
    assert refusal.value.code == "wrong_number_of_keys"


@pytest.mark.parametrize(("prompt", "key"), [(CHOICE, "sulk"), (PICK, "lock")])
def test_a_doubtful_key_is_left_for_check_to_question(prompt, key):
    value = prompt.value_of([key])
    with pytest.raises(Doubtful):
        prompt.check(value)


def keys_for(prompt, value):
    """The buttons that somebody would press to give a value."""
    if isinstance(value, tuple):
        return [prompt.spell((item,)) for item in value]
    return list(str(value)) if prompt.answer_keys().repeats else [str(value)]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", [*map(find_game, OUR_GAMES), FAIR], ids=lambda game: game.key)
def test_buttons_and_typing_agree_throughout_a_game(game, seed):
    rng = Random(seed)
    words = random_choices(game, rng)
    state, _ = game.start(game.settings.read(words), ("Ann", "Ben", "Cy"))
    for _ in range(5000):
        if not (prompts := game.answerable(state)):
            return
        for prompt in prompts:
            value = prompt.sample(rng.randrange)
            keys = keys_for(prompt, value)
            assert prompt.value_of(keys) == prompt.read(prompt.spell(value)), prompt
        move = game.policy(state) or prompt.answer(prompt.value_of(keys))
        state, _ = game.apply(state, move)
    pytest.fail("The game did not end.")
