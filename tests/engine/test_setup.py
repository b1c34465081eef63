import pytest

from companion.catalogue import find_game
from companion.engine.errors import Refused

SPEED = find_game("speed")


def test_settings_are_read_from_text_in_any_case():
    settings = SPEED.settings.read({"laps": " 3", "tie": "Roll_Off", "finish": "PASS"})
    assert (settings.laps, settings.tie, settings.finish) == (3, "roll-off", "pass")


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"laps": 0}, "laps cannot be .0.: use a whole number from 1 to 20"),
        ({"laps": 21}, "from 1 to 20"),
        ({"laps": True}, "laps cannot be .true."),
        ({"laps": 1.5}, "whole number"),
        ({"laps": [2]}, "whole number"),
        ({"lap_length": "long"}, "lap_length cannot be"),
        ({"tie": "coin"}, "use first or roll-off"),
        ({"lapz": 2}, "lapz does not exist: use laps, lap_length, finish, order, tie, bots, dice,"),
    ],
)
def test_a_bad_setting_is_named(given, reason):
    with pytest.raises(Refused, match=reason):
        SPEED.settings.read(given)


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        (["A"], "2 to 8 cars, not 1"),
        (list("ABCDEFGHI"), "2 to 8 cars, not 9"),
        (["Camaro", " camaro"], "Two cars are called"),
        (["Zo\u00eb", "Zoe\u0308"], "Two cars are called"),
        (["A B", "a  b\u200b"], "Two cars are called"),
        (["A", " "], "needs a name"),
        (["A", "x" * 61], "too long"),
    ],
)
def test_names_that_will_not_do(names, reason):
    with pytest.raises(Refused, match=reason):
        SPEED.seats.check(names)


def test_undecodable_bytes_in_a_name_can_be_stored():
    assert SPEED.seats.check(["A\udcff", "B"]) == ("A?", "B")
