"""How far a bike wants to go: the worked examples T1 to T12, and the mean speeds."""

from fractions import Fraction
from itertools import product

import pytest

from companion.games.bmx.rules.speeds import bot_speed, ground_at, speed_on_ground
from tests.support.bmx import BMX, race, spaces

BOT_CASES = {
    "T1": ("", 2, "6", 1, 1),
    "T2": ("", 1, "4", 4, 0),
    "T3": ("downhill", 1, "6 6", 4, 0),
    "T4": ("downhill", 0, "6 4", 7, 0),
    "T7": ("", 0, "6", 3, 0),
    "T8": ("downhill", 3, "6 6", 2, 1),
    "T9": ("downhill", 2, "2 5", 7, 0),
    "T10": ("downhill", 1, "4 6", 5, 0),
    "T11": ("puddle", 1, "5", 3, 0),
    "T12": ("puddle downhill", 0, "5 4", 3, 0),
}
bot_cases = pytest.mark.parametrize(
    ("ground", "tokens", "roll", "speed", "left"), BOT_CASES.values(), ids=BOT_CASES
)


def on_space_10(ground):
    return {"start_positions": [10], **{f"{kind}_spaces": [10] for kind in ground.split()}}


@bot_cases
def test_a_bot_on_the_track(log, ground, tokens, roll, speed, left):
    table = race(log, bots=1, **on_space_10(ground))
    table.type(f"tokens red {tokens}", roll)
    assert (spaces(table), table.facts("exhaustion")) == ([10 + speed], [left])


@bot_cases
def test_a_bot_without_a_track(log, ground, tokens, roll, speed, left):
    table = race(log, bots=1, bots_only=True)
    assert f"moves {speed}" in table.type(*["tired"] * tokens, *ground.split(), roll)
    assert (table.facts("speed"), table.facts("exhaustion")) == ([speed], [left])


def test_t1_then_t2_in_words(log):
    table = race(log, bots=1, bots_only=True)
    table.type("tokens red 2")
    assert table.type("6") == "Red bot rolls 6, is tired, moves 1; one token left."
    assert table.type("4") == "Red bot rolls 4, is tired, moves 4; no tokens left."


@pytest.mark.parametrize(("token", "speed"), [(4, 3), (5, 3), (2, 2)], ids=["T5", "T5", "T6"])
def test_a_person_in_a_puddle_spends_the_token_all_the_same(log, token, speed):
    table = race(log, "Ann", **on_space_10("puddle"))
    assert ("is in a puddle" in table.type(str(token))) == (token > speed)
    assert (spaces(table), table.facts("bag")[0].count(token)) == ([10 + speed], 1)


@pytest.mark.parametrize(
    ("ground", "tokens", "mean"),
    [
        ("", 0, 3),
        ("", 1, Fraction(8, 3)),
        ("puddle", 0, Fraction(5, 2)),
        ("puddle", 5, Fraction(13, 6)),
        ("downhill", 0, 6),
        ("downhill", 1, Fraction(97, 18)),
        ("downhill", 2, Fraction(16, 3)),
        ("downhill", 3, Fraction(16, 3)),
    ],
)
def test_the_exact_mean_speed_of_a_bot(ground, tokens, mean):
    settings = BMX.settings.read(on_space_10(ground))
    under = ground_at(settings, 10)
    throws = list(product(range(1, 7), repeat=under.bot_dice))
    total = sum(speed_on_ground(settings, under, bot_speed(faces, tokens)[0]) for faces in throws)
    assert Fraction(total, len(throws)) == mean


def test_b9_downhill_a_person_adds_two_tokens_and_spends_both(log):
    table = race(log, "Ann", **on_space_10("downhill"))
    assert "2 of" in table.refused("5")
    table.type("4+5")
    assert (spaces(table), table.facts("bag")) == ([19], [(1, 1, 2, 2, 3, 3, 4, 5)])


def test_b9_the_downhill_counts_only_where_a_move_starts(log):
    table = race(log, "Ann", start_positions=[7], downhill_spaces="board 2", slipstream=0)
    table.type("5", "2 2")
    assert (spaces(table), table.view.prompt.kind) == ([16], "choice")


@pytest.mark.parametrize(("keep", "line", "space"), [(1, "5", 15), (3, "5 5 1", 21)])
def test_b9_how_many_are_kept_is_a_setting(log, keep, line, space):
    table = race(log, "Ann", downhill_keep=keep, downhill_draw=4, **on_space_10("downhill"))
    table.type(line)
    assert spaces(table) == [space]


def test_b20_the_cap_binds_a_downhill_sum_and_is_a_setting(log):
    table = race(log, "Ann", puddle_cap=2, **on_space_10("puddle downhill"))
    table.type("4 5")
    assert spaces(table) == [12]


def test_b20_entering_and_crossing_a_puddle_cost_nothing(log):
    table = race(log, "Ann", puddle_spaces="1-5")
    table.type("5")
    assert spaces(table) == [5]


@pytest.mark.parametrize(
    ("effects", "ground", "speed"),
    [
        ("10:+2", "", 6),
        ("10:max2", "", 2),
        ("10:+2 10:max5", "", 5),
        ("10:+2", "puddle", 3),
        ("11:+2", "", 4),
    ],
)
def test_a_spaces_bonus_comes_before_its_limits(log, effects, ground, speed):
    table = race(log, "Ann", space_effects=effects, **on_space_10(ground))
    table.type("4")
    assert spaces(table) == [10 + speed]


def down_to_one_token(log, **settings):
    table = race(log, "Ann", laps=2, slipstream=0, **settings)
    for token in "112233445":
        table.type(token, "tokens Ann 0")
    return table


def test_b9_with_one_token_left_only_that_is_played(log):
    table = down_to_one_token(log, downhill_spaces=[25])
    assert (table.facts("downhill"), table.view.prompt.options) == ([True], ("5",))


@pytest.mark.parametrize(("settings", "speed"), [({}, 1), ({"empty_bag_speed": 2}, 2)])
def test_b6_an_empty_bag_asks_nothing(log, settings, speed):
    table = down_to_one_token(log, **settings)
    assert f"Ann has an empty bag, moves {speed}." in table.type("5", "tokens Ann 0")
    assert (spaces(table), table.facts("bag")) == ([30 + speed], [(1,)])
