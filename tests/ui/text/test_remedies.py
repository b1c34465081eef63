"""One refusal, as each front end words it."""

import pytest

from companion.referee.messages import Refusal
from companion.ui.text.reports import worded
from companion.ui.web.remedies import with_remedy


@pytest.mark.parametrize(
    ("refusal", "at_a_keyboard", "on_a_phone"),
    [
        (
            Refusal("The game is over.", "game_over"),
            "The game is over: type rematch, undo or quit.",
            "The game is over. Start the next one, or tap Undo.",
        ),
        (
            Refusal("Too few.", "any", {"expected": "two dice", "fits": "{Mia}"}),
            "Too few: type two dice, or other if it was {Mia}'s throw.",
            "Too few: give two dice. If it was {Mia}'s throw, tap Wrong player.",
        ),
        (
            Refusal("Nothing has changed.", "needs_yes"),
            "Nothing has changed. To go ahead, add --yes.",
            "Nothing has changed.",
        ),
    ],
)
def test_each_front_end_words_the_remedy_its_own_way(refusal, at_a_keyboard, on_a_phone):
    assert (worded(refusal).text, with_remedy(refusal)) == (at_a_keyboard, on_a_phone)
