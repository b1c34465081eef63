"""A setting with a number for each player, as people type it and as it is stored."""

import pytest

from companion.api import BadSetting
from companion.catalogue import find_game

SETTINGS = find_game("speed").settings
NAMES = ("Mia", "Old Tom")


@pytest.mark.parametrize(
    ("given", "numbers"),
    [
        *((typed, (3, 3)) for typed in (3, "3", " 3 ", [3], "３")),
        *((typed, (3, 1)) for typed in ("3,1", "3, 1", "3 1", "3;1", "3/1", "[3, 1]", [3, 1])),
        *((typed, (3, 2)) for typed in ("Mia:3", "mia = 3", {"MIA": 3}, "Mia:3, old tom:2")),
        ("4, Old Tom: 1", (4, 1)),
    ],
)
def test_each_way_to_give_it_is_stored_and_spelled_without_loss(given, numbers):
    settings = SETTINGS.read({"dice": given})
    again = (SETTINGS.read(settings.data()), SETTINGS.read({"dice": settings.spell("dice")}))
    assert again == (settings, settings)
    assert settings.numbers_for("dice", NAMES) == numbers
    assert settings.tied_to_names(NAMES).numbers_for("dice", NAMES[::-1]) == numbers[::-1]


@pytest.mark.parametrize(
    "given", [0, 5, True, 2.5, "", "two", "3,", "3,5", [], [[3]], "Mia:", "Mia:3,mia:2", None]
)
def test_anything_else_is_refused_by_the_settings_name(given):
    with pytest.raises(BadSetting, match=r"The setting dice cannot be .*from 1 to 4"):
        SETTINGS.read({"dice": given})


@pytest.mark.parametrize("given", ["1,000", "1.000"])
def test_a_thousand_is_not_taken_for_two_numbers_or_for_one(given):
    with pytest.raises(BadSetting, match="head_start"):
        SETTINGS.read({"head_start": given})


@pytest.mark.parametrize(
    ("given", "reason"), [("3,2,1", "3 numbers for 2 players"), ("Mai:3", "Mai.*not playing")]
)
def test_numbers_that_do_not_fit_the_players_are_refused(given, reason):
    with pytest.raises(BadSetting, match=f"The setting dice .*{reason}"):
        SETTINGS.read({"dice": given}).tied_to_names(NAMES)
