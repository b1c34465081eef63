"""One refusal, as each front end words it."""

import pytest

from adapters.serial.ports import NoDevice
from companion.referee.messages import Refusal
from companion.ui.text.reports import worded
from companion.ui.web.remedies import with_remedy
from tests.support.tables import Seated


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
            "Too few. If it was {Mia}'s throw, tap that name.",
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


def test_an_option_that_a_device_suggests_is_told_at_the_terminal_only(log):
    table = Seated(log)
    absence = NoDevice("Which tray is yours?", "Start with --dice ble:a1.")
    report = table.table.take(table.link.input_for(absence.presence))
    (notice,) = report.messages
    assert "Which tray is yours? Start with --dice ble:a1" in worded(notice).text
    assert with_remedy(notice) == "Which tray is yours? Tap each throw on a phone."
