"""I11 to I13, the pool and the order of play."""

import pytest

from tests.support.ideas import LOW, ideas_table, play_for, row

PASS, FAIL = "1 4 6", "4 5 6"


def two_ideas(log, *names, **settings):
    """Red's Castle and Blue's Ship, each with two badges and a month to play."""
    table = ideas_table(
        log, "Red", "Blue", *names, **{"milestones": "100:2,200:3,300:30"} | settings
    )
    others = ["1"] * len(names)
    table.type("6", "Castle", "submit", "6", "Ship", "submit", *others)
    table.type("1 1", "1 1", *others, "1", "1", *others, "1 1", "1 1", *others)
    return table


def asked(table):
    return table.view.prompt.who, table.view.prompt.count


@pytest.mark.parametrize(
    ("settings", "turns"), [({}, 3), ({"wait_turns": 1}, 1), ({"wait_turns": 0}, 0)]
)
def test_i11_wait_turns_are_announced_and_ask_nothing(log, settings, turns):
    table = ideas_table(log, "Red", "Blue", milestones=LOW, **settings)
    play_for(table, "Red", "6", "Castle", "submit", "1 1", "2", "1 1")
    assert table.view.board.facts["waiting"] == ("Castle",)
    for square in range(2, turns + 2):
        where = f"Wait square {square}" if square <= turns else "Review"
        assert f"Red's turn: move Castle to {where}." in table.type("1")
        assert (row(table)["stage"], asked(table)) == ("waiting", ("Blue", 1))
    assert "The review begins, for Castle!" in table.type("1")
    assert (row(table)["stage"], asked(table)) == ("review", ("Red", 3))


@pytest.mark.parametrize(
    ("rounds_later", "square"),
    [(0, "Wait square 1"), (1, "Wait square 2"), (2, "Wait square 3"), (3, "Review")],
)
def test_i11_a_later_idea_joins_on_any_square_and_is_reviewed_with_the_first(
    log, rounds_later, square
):
    table = two_ideas(log)
    table.type("1 1", *["5 1"] * rounds_later)
    assert f"Put Ship on {square}, with Castle." in table.type("1 1")
    assert table.facts("stage") == ["review", "review"]
    assert table.view.board.facts["round"] == 5 + 4
    assert asked(table) == ("Red", 3)
    table.type(FAIL)
    assert asked(table) == ("Blue", 3)


def test_i11_the_group_moves_once_a_round_on_the_turn_of_the_idea_that_came_first(log):
    table = two_ideas(log, "Green")
    table.type("5 1", "1 1", "1")
    assert "Blue's turn: move Ship and Castle to Wait square 2." in table.type("1 1")
    assert table.type("1").endswith(
        "Red's turn: Castle waits on Wait square 2. "
        "Blue's turn: move Ship and Castle to Wait square 3."
    )
    assert "Waiting on Wait square 3: Ship and Castle." in table.view.board.notes
    table.type("1", "1")
    assert asked(table) == ("Blue", 3)


def test_i11_an_idea_that_just_misses_a_review_waits_from_the_start(log):
    table = two_ideas(log)
    table.type("1 1", *["5 1"] * 4, FAIL)
    assert "Put Ship on Wait square 1." in table.type("1 1")


def test_a_waiting_idea_counts_as_live(log):
    table = two_ideas(log)
    table.type("1 1", "5 1")
    assert asked(table) == ("Blue", 1)


@pytest.mark.parametrize(
    ("faces", "passes"),
    [("1 2 3", True), ("4 4 6", True), ("5 1 4", True), ("4 5 6", False), ("5 5 6", False)],
)
def test_i12_two_of_three_dice_must_show_1_to_4(log, faces, passes):
    table = ideas_table(log, milestones=LOW)
    table.type("6", "Castle", "submit", "1 1", "2", "1 1", faces)
    assert row(table)["fate"] == ("passed" if passes else "failed_review")
    assert (table.view.outcome is not None) == passes


def test_i13_two_passes_in_one_review_both_win(log):
    table = two_ideas(log)
    table.type("1 1", "1 1", PASS)
    assert table.view.outcome is None
    assert table.type(PASS).endswith("Red and Blue win!")
    assert (table.view.outcome.places, table.view.outcome.ending) == ((("Red", "Blue"),), "review")


@pytest.mark.parametrize(
    ("red", "blue", "places"), [(PASS, FAIL, "Red Blue"), (FAIL, PASS, "Blue Red")]
)
def test_i13_one_pass_wins_alone(log, red, blue, places):
    table = two_ideas(log)
    table.type("1 1", "1 1", red, blue)
    assert table.view.outcome.places == tuple((name,) for name in places.split())


def test_i13_a_pass_beats_a_higher_score(log):
    table = ideas_table(log, "Red", "Blue", milestones=LOW, wait_turns=0)
    to_review = ("submit", "1 1", "2", "1 1")
    for title in ("Ship", "Train"):
        play_for(table, "Blue", "6", title, *to_review, FAIL)
    play_for(table, "Red", "6", "Castle", *to_review, PASS)
    assert table.view.board.facts["scores"] == {"Red": 300, "Blue": 600}
    assert table.view.outcome.winners == ("Red",)


def test_when_nobody_passes_the_ideas_end_and_the_game_goes_on(log):
    table = two_ideas(log)
    table.type("1 1", "1 1", FAIL, FAIL)
    assert (table.facts("fate"), table.facts("badge")) == (["failed_review"] * 2, [300, 300])
    assert (asked(table), table.view.board.facts["waiting"]) == (("Blue", 1), ())


def test_i13_when_nobody_passes_and_the_pool_is_empty_equal_scores_share_the_win(log):
    table = two_ideas(log, ideas=2)
    assert "Red and Blue win with 300 points!" in table.type("1 1", "1 1", FAIL, FAIL)
    assert (table.view.outcome.winners, table.view.outcome.ending) == (("Red", "Blue"), "score")


def test_i13_each_idea_scores_only_its_highest_badge_and_the_highest_sum_wins(log):
    table = ideas_table(log, "Red", "Blue", "Green", ideas=3, milestones="100:1,150:2,900:3")
    play_for(table, "Red", "6", "A", "submit", "1 1", "2", "5 1", "5 1")
    for title in ("B", "C"):
        play_for(table, "Green", "6", title, "submit", "1 1", "1", "5 1")
    assert table.view.board.facts["scores"] == {"Red": 150, "Blue": 0, "Green": 200}
    assert table.view.outcome.places == (("Green",), ("Red",), ("Blue",))


def test_with_the_pool_empty_a_player_without_an_idea_is_passed_over(log):
    table = ideas_table(log, "Red", "Blue", ideas=1)
    assert "last in the pool" in table.type("6")
    table.type("Castle", "submit")
    assert asked(table) == ("Red", 2)
    table.type("6 6")
    assert table.view.outcome.winners == ("Red", "Blue")


def test_with_more_live_ideas_the_oldest_plays_first_and_the_new_one_comes_last(log):
    table = ideas_table(log, "Red", "Blue", live_ideas=2)
    table.type("6", "Castle", "submit", "1", "1 1")
    assert "a 6 is an idea" in table.view.prompt.text
    table.type("6", "Ship", "submit", "1")
    assert "month 1 of Castle" in table.view.prompt.text
    table.type("1")
    assert "submit Ship" in table.view.prompt.text
    table.type("1 1")
    assert table.view.prompt.who == "Blue"


def test_one_players_two_waiting_ideas_move_once_a_round_and_win_once(log):
    table = ideas_table(log, live_ideas=2, ideas=2, milestones=LOW)
    table.type("6", "Castle", "submit", "1 1", "6", "Ship", "submit", "2", "1 1", "1 1", "2", "1 1")
    assert table.view.board.facts["round"] == 4 + 4
    table.type(PASS, PASS)
    assert table.view.outcome.places == (("Red",),)
