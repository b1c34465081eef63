"""A game's refusals reach phones and trays too, so they name no typed word and no flag."""

import re
from random import Random

import pytest

from companion.catalogue import OUR_GAMES, find_game
from companion.engine.errors import Refused
from tests.support.settings import random_choices

FOR_A_KEYBOARD = re.compile(r"\btype\b|--\w", re.IGNORECASE)
WRONG_VALUES = [(7, 7), (1,), (1, 1), (1, 1, 1), (1,) * 7, "nonsense", ("nonsense",), 99]


def refusals_in_random_play(game, rng):
    given = random_choices(game, rng)
    for key in {"bots_only", "pit"} & game.settings.model_fields.keys():
        given[key] = rng.random() < 0.5
    state, _ = game.start(game.settings.read(given), ("Ann", "Ben"))
    for _ in range(40):
        if not (prompts := game.prompts(state)):
            return
        prompt = prompts[0]
        command = rng.choice(game.commands(state)).sample(rng.randrange)
        for move in (prompt.answer(rng.choice(WRONG_VALUES)), command):
            try:
                game.apply(state, move)
            except Refused as refusal:
                yield refusal
        move = game.policy(state) or prompt.answer(prompt.sample(rng.randrange))
        state, _ = game.apply(state, move)


@pytest.mark.parametrize("key", OUR_GAMES)
def test_a_refused_move_has_a_code_and_suits_every_front_end(key):
    rng = Random(0)
    refusals = [found for _ in range(8) for found in refusals_in_random_play(find_game(key), rng)]
    assert len({refusal.code for refusal in refusals}) >= 4
    for refusal in refusals:
        assert refusal.code not in ("refused", "illegal", "unreadable"), refusal
        assert not FOR_A_KEYBOARD.search(str(refusal)), refusal


@pytest.mark.parametrize("fleets", ["X-wing", {"Ann": "a"}])
def test_a_refused_fleet_suits_every_front_end(fleets):
    with pytest.raises(Refused) as refusal:
        find_game("space-race").settings.read({"fleets": fleets})
    assert not FOR_A_KEYBOARD.search(str(refusal.value))
