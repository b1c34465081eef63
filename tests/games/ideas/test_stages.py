"""I1 to I10, and their readings."""

import pytest

from tests.support.ideas import SUBMITTED, TO_1K, ideas_table, month, months, play_for, row


@pytest.fixture
def table(log):
    return ideas_table(log)


def facts(table, *keys):
    return tuple(row(table)[key] for key in keys)


@pytest.mark.parametrize("face", "12345")
def test_i1_only_a_six_is_an_idea(log, face):
    table = ideas_table(log, "Red", "Blue")
    table.type(face)
    assert (table.view.board.rows, table.view.prompt.who) == ((), "Blue")
    table.type("6")
    assert (table.facts("player"), table.view.board.facts["pool"]) == (["Blue"], 11)


@pytest.mark.parametrize("path", ["submit", "develop"])
def test_i1_either_choice_ends_the_turn(log, path):
    table = ideas_table(log, "Red", "Blue")
    table.type("6", "Castle")
    assert table.view.prompt.options == ("submit", "develop")
    table.type(path)
    assert (row(table)["stage"], table.view.prompt.who) == (path, "Blue")


@pytest.mark.parametrize(
    ("settings", "turns"), [({}, 2), ({"develop_turns": 4}, 4), ({"develop_turns": 0}, 0)]
)
def test_i2_develop_turns_are_announced_and_ask_nothing(log, settings, turns):
    table = ideas_table(log, "Red", "Blue", **settings)
    table.type("6", "Castle", "develop")
    for square in range(2, turns + 2):
        where = f"Develop square {square}" if square <= turns else "Submit"
        assert f"Red's turn: move Castle to {where}." in table.type("1")
        assert table.view.prompt.who == "Blue"
    table.type("1")
    assert (table.view.prompt.who, table.view.prompt.count) == ("Red", 2)
    assert row(table)["developed"]


@pytest.mark.parametrize("faces", ["6 5", "5 6", "1 1"])
def test_i3_anything_but_a_double_six_is_accepted(table, faces):
    table.type("6", "Castle", "submit", faces)
    assert facts(table, "stage", "fate") == ("first_month", None)


def test_i3_a_rejection_uses_an_idea_up_and_the_player_starts_again_next_turn(log):
    table = ideas_table(log, "Red", "Blue")
    assert "rejected" in play_for(table, "Red", "6", "Castle", "submit", "6 6")
    assert facts(table, "stage", "fate", "badge") == ("ended", "rejected", 0)
    assert (table.view.board.facts["pool"], table.view.prompt.who) == (11, "Blue")
    play_for(table, "Red", "6")
    assert table.facts("player") == ["Red", "Red"]


@pytest.mark.parametrize(
    ("face", "supporters", "popular"),
    [(1, 100, False), (2, 200, True), *((face, 0, False) for face in (3, 4, 5, 6))],
)
def test_i4_the_first_month(table, face, supporters, popular):
    table.type(*SUBMITTED, str(face))
    assert facts(table, "month", "supporters", "popular") == (1, supporters, popular)
    assert "month 2" in table.view.prompt.text


def test_i4_a_developed_idea_throws_again_twice_at_most_and_the_last_throw_stands(table):
    table.type("6", "Castle", "develop", "1 1", "2")
    assert (table.view.prompt.default, *facts(table, "supporters", "popular")) == (
        "keep",
        200,
        True,
    )
    table.type("again", "5")
    assert table.view.prompt.default == "again"
    table.type("again", "4")
    assert facts(table, "stage", "month", "supporters", "popular") == ("to_1k", 1, 0, False)


def test_i4_a_developed_idea_may_keep_its_throw(table):
    assert "move 1 stud" in table.type("6", "Castle", "develop", "1 1", "3", "again", "1", "keep")
    assert facts(table, "stage", "supporters") == ("to_1k", 100)


@pytest.mark.parametrize("popular", [False, True])
@pytest.mark.parametrize(("face", "gain"), list(enumerate([100, 200, 300, 0, 0, 0], 1)))
def test_i5_a_month_on_the_way_to_1000(table, face, gain, popular):
    table.type(*SUBMITTED, "2" if popular else "3", str(face))
    assert facts(table, "month", "supporters") == (2, gain + 300 * popular)


def test_i6_the_staff_pick_die_is_its_own_prompt_in_months_3_6_9_and_12(table):
    table.type(*SUBMITTED, "3")
    with_second_die = []
    for number in range(2, 13):
        table.type("4")
        if "now the Staff Pick die" in table.view.prompt.text:
            with_second_die.append(number)
            table.type("5")
    assert with_second_die == [3, 6, 9, 12]
    assert row(table)["supporters"] == 0


def test_i6_an_idea_is_picked_once_and_then_has_no_second_die(table):
    table.type(*SUBMITTED, "3", "4", "4", "6")
    assert facts(table, "supporters", "staff_pick", "popular") == (300, True, True)
    table.type("4", "4")
    assert "has had its Staff Pick" in table.refused("4 6")
    table.type("4")
    assert facts(table, "month", "supporters") == (6, 400)


def test_a_month_is_explained_and_says_how_far_to_move(table):
    table.type(*SUBMITTED, "1", "1", "4 1", "4", "3")
    assert table.type("2 6").startswith(
        "Castle: move 6 studs. "
        "Month 6: 200 + 100 popular + 300 Staff Pick = 600 new supporters, now 1,100. 1K badge!"
    )


def test_i7_exactly_1000_in_month_12_is_in_time(table):
    table.type(*SUBMITTED, "1")
    months(table, *[1] * 8, 4, 4)
    assert facts(table, "month", "supporters", "months_left") == (11, 900, 1)
    assert "1K badge!" in month(table, 1)
    assert facts(table, "month", "supporters", "badge", "stage") == (12, 1000, 1000, "to_10k")
    assert facts(table, "milestone", "months_left") == (5000, 6)


def test_i7_900_in_month_12_fails(table):
    table.type(*SUBMITTED, "1")
    assert "100 short of 1,000" in months(table, *[1] * 8, 4, 4, 4)
    assert facts(table, "month", "supporters", "badge", "fate") == (12, 900, 0, "no_badge")


def test_i7_a_staff_pick_in_month_12_comes_before_the_deadline(table):
    table.type(*SUBMITTED, "1")
    months(table, *[1] * 6, 4, 4, 4, 4)
    month(table, 4, 6)
    assert facts(table, "month", "supporters", "fate") == (12, 1000, None)


def test_i7_stage_5_begins_only_with_the_next_turn(table):
    table.type(*SUBMITTED, "2", "3", "3")
    assert "Staff Pick" in table.view.prompt.text
    table.type("5")
    assert row(table)["supporters"] == 1000


@pytest.mark.parametrize(("second", "bonus"), list(enumerate([0, 0, 0, 0, 500, 1000], 1)))
@pytest.mark.parametrize(("face", "gain"), list(enumerate([100, 200, 300, 400, 0, 0], 1)))
def test_i8_a_month_on_the_way_to_10000(table, face, gain, second, bonus):
    table.type(*TO_1K, str(face), str(second))
    assert facts(table, "month", "supporters") == (4, 1000 + gain + 100 + bonus)


def at_4800_in_month_17(table):
    table.type(*TO_1K, "4 6", "4 6", "4 1", "1 1", "1 1")
    months(table, *[5] * 9)
    assert facts(table, "month", "supporters", "popular") == (17, 4800, False)


def test_i9_exactly_5000_in_month_18_is_in_time(table):
    at_4800_in_month_17(table)
    assert "5K badge!" in month(table, 2)
    assert facts(table, "supporters", "badge", "fate") == (5000, 5000, None)


def test_i9_4900_in_month_18_fails_and_keeps_its_badge(table):
    at_4800_in_month_17(table)
    assert "keeps its 1K badge" in month(table, 1)
    assert facts(table, "badge", "fate") == (1000, "badge_1k")
    assert table.view.board.facts["scores"] == {"Red": 1000}


@pytest.mark.parametrize(
    ("last", "after"), [(4, (10_000, 10_000, "review")), (3, (9900, 5000, "ended"))]
)
def test_i9_10000_is_due_in_month_24(table, last, after):
    at_4800_in_month_17(table)
    table.type("2 1", "4 6", "4 6", "4 6", "1 1", "5 1")
    assert facts(table, "month", "supporters", "popular") == (23, 9600, False)
    month(table, last)
    assert facts(table, "supporters", "badge", "stage") == after


def test_supporters_are_not_capped(table):
    table.type(*TO_1K, "4 1", *["4 6"] * 6)
    assert facts(table, "supporters", "badge") == (10_500, 10_000)


def test_i10_popularity_follows_the_months_gain_and_not_the_total(table):
    table.type(*SUBMITTED, "1")
    popular = []
    for face in (2, 3, 2, 1, 4):  # 200; 300; 200 + 100; 100 + 100; 0 with 1,100 in all.
        month(table, face, 1) if row(table)["badge"] == 0 else table.type("5 1")
        popular.append(row(table)["popular"])
    assert popular == [False, True, True, False, False]


def test_with_first_month_1_stage_4_has_a_month_more(log):
    table = ideas_table(log, first_month=1)
    table.type("6", "Castle", "submit")
    assert row(table)["months_left"] == 13
    table.type("1 1", "3")
    months(table, *[4] * 11)
    assert facts(table, "month", "fate") == (11, None)
    month(table, 4)
    assert facts(table, "month", "fate") == (12, "no_badge")


@pytest.mark.parametrize(("calendar", "months_of_stage_5"), [("continue", 15), ("restart", 18)])
def test_the_calendar_continues_or_restarts_at_1k(log, calendar, months_of_stage_5):
    table = ideas_table(log, calendar=calendar)
    table.type(*TO_1K)
    assert row(table)["months_left"] == months_of_stage_5
    months(table, *[5] * (months_of_stage_5 - 1))
    assert row(table)["fate"] is None
    month(table, 5)
    assert facts(table, "month", "fate") == (18, "badge_1k")
    goals = table.view.board.charts[0].goals
    assert [goal.after for goal in goals] == [12, 3 + months_of_stage_5]


def test_other_milestones_give_other_badges_and_deadlines(log):
    table = ideas_table(log, milestones=[[300, 2], [500, 3], [2000, 4]])
    assert "300 badge! 500 badge!" in table.type(*SUBMITTED, "2", "3")
    table.type("5 1", "5 1")
    assert facts(table, "month", "badge", "fate") == (4, 500, "badge_5k")


def test_a_deadline_can_be_the_first_month(log):
    table = ideas_table(log, milestones="100:1,200:2,300:3")
    table.type(*SUBMITTED, "3")
    assert row(table)["fate"] == "no_badge"
