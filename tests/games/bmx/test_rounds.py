"""Order, blocking, slipstream, exhaustion and the finish: T13 to T19, and their readings."""

import pytest

from tests.support.bmx import race, spaces


def moving_last(log, positions, **settings):
    """Bots that stand at `positions` when the last of them is about to throw."""
    table = race(
        log,
        bots=len(positions),
        start_positions=[*(p - 1 for p in positions[:-1]), positions[-1]],
        **settings,
    )
    table.type(*["1"] * (len(positions) - 1))
    assert spaces(table) == positions
    return table


def before_the_weather(log, positions, **settings):
    table = race(
        log, *"ABCD"[: len(positions)], start_positions=[p - 1 for p in positions], **settings
    )
    table.type("1" * len(positions) if len(positions) > 2 else " ".join("1" * len(positions)))
    assert (spaces(table), table.view.prompt.who) == (positions, "Weather")
    return table


def test_b3_b4_the_start(log):
    table = race(log, "Ann", "Ben", bots=2)
    assert [row.name for row in table.view.board.rows] == ["Ann", "Ben", "Red bot", "Yellow bot"]
    assert (spaces(table), table.facts("lane")) == ([0, 0, -1, -1], [1, 2, 1, 2])
    assert table.facts("bag") == [(1, 1, 2, 2, 3, 3, 4, 4, 5, 5)] * 2 + [None] * 2


def test_a_bot_leaves_a_colour_to_the_person_who_goes_by_it(log):
    table = race(log, "red", "Yellow Bot", bots=2)
    assert [row.name for row in table.view.board.rows][2:] == ["Green bot", "Blue bot"]


def test_b5_all_choose_before_any_bike_moves_or_any_bot_throws(log):
    table = race(log, "Ann", "Ben", bots=1, start_positions=[0, 0, 3])
    table.type("Ben 4")
    assert (spaces(table), table.view.prompt.who) == ([0, 0, 3], "Ann")
    table.type("2")
    assert (spaces(table), table.view.prompt.who) == ([0, 0, 3], "Red bot")
    table.type("1")
    assert spaces(table) == [2, 4, 4]


def test_b7_the_order_is_fixed_before_anyone_moves_and_the_first_arrival_leads(log):
    table = race(log, bots=3, start_positions=[0, 2, 0], slipstream=0)
    order = []
    for face in "155" + "111":
        order.append(table.view.prompt.who.split()[0])
        table.type(face)
    assert order == ["Yellow", "Red", "Green", "Red", "Green", "Yellow"]


def test_t13_a_full_space_stops_a_bike_short(log):
    table = moving_last(log, [10, 10, 7])
    assert "finds a space full, moves 2. Put it on space 9." in table.type("3")


@pytest.mark.parametrize(
    ("blocking", "roll", "space"),
    [
        ("pass_through", "4", 8),
        ("pass_through", "5", 11),
        ("no_passing", "5", 8),
        ("no_passing", "1", 7),
    ],
)
def test_t14_narrow_spaces(log, blocking, roll, space):
    table = moving_last(log, [10, 9, 6], narrow_spaces=[9, 10], blocking=blocking)
    table.type(roll)
    assert spaces(table) == [10, 9, space]


def test_b8_at_worst_a_bike_stays_and_keeps_its_place_in_the_order(log):
    table = race(log, "A", "B", "C", start_positions=[9, 8, 8], narrow_spaces="9-10", slipstream=0)
    said = table.type("1 1 2")
    assert "C plays 2, finds a space full, cannot move. It stays on space 8." in said
    assert (spaces(table), table.facts("bag")[2].count(2)) == ([10, 9, 8], 1)


def test_b20_the_cap_comes_before_blocking(log):
    table = moving_last(log, [10, 10, 7], puddle_spaces=[7])
    table.type("5")
    assert spaces(table)[2] == 9


@pytest.mark.parametrize(
    ("before", "narrow", "reach", "after", "exhausted"),
    [
        pytest.param([12, 10, 8, 5], [], 1, [12, 11, 10, 5], [1, 0, 0, 1], id="T15"),
        pytest.param([12, 10, 8, 5], [], 2, [12, 11, 10, 9], [1, 0, 0, 0], id="T16"),
        pytest.param([12, 10, 8, 5], [], 0, [12, 10, 8, 5], [1, 1, 1, 1], id="T17"),
        pytest.param([12, 10, 10], [11], 1, [12, 11, 10], [1, 0, 0], id="T18"),
        pytest.param([12, 12, 8], [], 2, [12, 12, 8], [1, 1, 1], id="alongside and too far"),
        pytest.param([13, 10, 9, 9], [11], 2, [13, 12, 11, 10], [1, 0, 0, 0], id="a pack"),
    ],
)
def test_slipstream_and_exhaustion(log, before, narrow, reach, after, exhausted):
    table = before_the_weather(log, before, narrow_spaces=narrow)
    table.type(str(reach))
    assert (spaces(table), table.facts("exhaustion")) == (after, exhausted)
    assert [bag.count(1) for bag in table.facts("bag")] == [1 + tired for tired in exhausted]


def test_b18_b20_bots_slipstream_even_out_of_a_puddle_and_tire(log):
    table = moving_last(log, [12, 8], puddle_spaces=[9, 10])
    table.type("1", "2")
    assert (spaces(table), table.facts("exhaustion")) == ([12, 11], [1, 0])


def test_a_played_1_is_an_exhaustion_token_while_there_is_one(log):
    table = race(log, "Ann")
    table.type("3", "0", "1")
    assert (table.facts("exhaustion"), table.facts("bag")[0].count(1)) == ([0], 2)


@pytest.mark.parametrize(
    ("faces", "reaches"), [(None, [0, 0, 1, 1, 2, 2]), ("2 2 2 0 1 0", [2, 2, 2, 0, 1, 0])]
)
def test_b10_the_weather_as_a_d6(log, faces, reaches):
    table = before_the_weather(
        log, [12, 9], weather="d6", **({"weather_faces": faces} if faces else {})
    )
    for face, reach in enumerate(reaches, 1):
        table.type(str(face))
        assert table.report.messages[0].events[0][0].reach == reach
        table.type("undo")


def test_b10_the_reach_is_read_off_the_die_or_rolled_from_its_faces(log):
    table = before_the_weather(log, [12, 9], weather_faces=[2] * 6)
    assert "0 to 2" in table.refused("3")
    assert "Slipstream reaches 2" in table.type("roll")


@pytest.mark.parametrize(("slipstream", "after"), [(0, [5, 3]), (1, [5, 4])])
def test_a_fixed_slipstream_asks_for_no_weather(log, slipstream, after):
    table = race(log, "A", "B", slipstream=slipstream)
    table.type("5 3")
    assert (spaces(table), table.view.prompt.who) == (after, "A")


@pytest.mark.parametrize(
    ("finish", "tokens", "after", "places"),
    [
        pytest.param("farthest", "2 5", [29, 31], "BA", id="T19"),
        pytest.param("farthest", "2 3", [29, 29], "AB", id="the earlier arrival"),
        pytest.param("first_across", "2 5", [29, 26], "AB", id="at once"),
    ],
)
def test_b13_the_finish_skips_weather_and_exhaustion(log, finish, tokens, after, places):
    table = race(log, "A", "B", start_positions=[27, 26], finish=finish)
    table.type(tokens)
    assert (spaces(table), table.view.outcome.places) == (after, tuple(map(tuple, places)))
    assert table.facts("exhaustion") == [0, 0]


def test_b3_the_last_space_is_not_past_the_finish_and_two_lanes_lie_beyond_it(log):
    table = race(log, "A", "B", "C", start_positions=[27, 26, 25], lanes=1)
    table.type("1 1 1", "0")
    assert table.view.outcome is None
    table.type("1 2 3")
    assert spaces(table) == [29, 29, 28]


def test_terrain_repeats_in_every_lap(log):
    table = race(log, "Ann", boards=1, laps=2, puddle_spaces=[2], slipstream=0)
    assert "space 2 in lap 2" in table.type("5", "4")
    table.type("5")
    assert (spaces(table), table.facts("lap")) == ([12], [2])
    assert "1 past the finish" in table.type("3")


def test_a_bot_can_win(log):
    table = race(log, "Ann", bots=1, start_positions=[20, 28])
    table.type("5", "1")
    assert table.view.outcome.winners == ("Red bot",)
