"""Titles, the quick rule, settings, and the table's words in an Ideas game."""

import pytest

from adapters.device import Sender, Throw
from companion.engine.errors import Refused
from companion.referee.views import view_of
from tests.support.ideas import IDEAS, SUBMITTED, TO_1K, ideas_table, play_for, row
from tests.support.tables import reloaded, words


@pytest.fixture
def table(log):
    return ideas_table(log)


def titles(table):
    return [row.name for row in table.view.board.rows]


@pytest.mark.parametrize("line", ["", "roll"])
def test_the_title_on_offer_is_taken_without_typing(table, line):
    table.type("6")
    offered = table.view.prompt.default
    table.type(line)
    assert titles(table) == [offered]


def test_a_hundred_titles_on_offer_all_differ(log):
    table = ideas_table(log, ideas=100)
    table.type(*["6", "", "submit", "6 6"] * 100)
    assert len(set(titles(table))) == 100
    assert not any(title[-1].isdigit() for title in titles(table))


@pytest.mark.parametrize(
    "title",
    [
        "Other Worlds",
        "Fix It Shop",
        "Auto Repair",
        "Quick",
        "Undo Machine",
        "Red Dragon",
        "1984",
        "[b]城",
    ],
)
def test_any_words_are_a_title(table, title):
    table.type("6", title)
    assert titles(table) == [title]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("4", "looks like a throw"),
        ("3 5", "looks like a throw"),
        ("Red " + "x" * 58, "60"),
        ("\u200b", "title"),
    ],
)
def test_what_is_no_title_is_refused(table, line, reason):
    table.type("6")
    assert reason in table.refused(line)


def test_the_tables_words_still_work_at_a_title(table):
    table.type("3", "6", "fix 1 4", "undo", "undo")
    assert table.view.moves == 1


def test_a_title_that_is_taken_gets_a_number(table):
    for title in ("Castle", "CASTLE", "Castle"):
        table.type("6", title, "submit", "6 6")
    assert titles(table) == ["Castle", "CASTLE 2", "Castle 3"]


def test_fix_renames_an_idea_and_keeps_every_throw(table):
    table.type(*TO_1K)
    assert "Nothing on the table has to move" in table.type("fix 2 Old Mill")
    assert row(table, "Old Mill")["supporters"] == 1000


@pytest.mark.parametrize("line", ["3", "1", "maybe", "roll", ""])
def test_a_wrong_choice_changes_nothing(table, line):
    table.type("6", "Castle")
    assert "submit or develop" in table.refused(line)


@pytest.mark.parametrize("line", ["2 6", "26", "2,6", "2+6", "Red 2 6"])
def test_a_months_two_dice_on_one_line_are_two_moves_and_one_undo(table, line):
    table.type(*TO_1K)
    before = table.view
    table.type(line)
    assert (table.view.moves, row(table)["supporters"]) == (before.moves + 2, 2300)
    assert table.view.last_move.dice == ("2", "6")
    assert view_of(reloaded(table.match)) == table.view
    assert "Red's 2 6" in table.type("undo")
    assert table.view.board == before.board


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("2 7", "no 7"),
        ("7 2", "no 7"),
        ("2 6 1", "None of that line"),
        ("12", "sum"),
        ("2 x", "not a throw"),
    ],
)
def test_a_line_with_one_bad_die_enters_neither(table, line, reason):
    table.type(*TO_1K)
    assert reason in table.refused(line)


def test_a_months_second_die_is_never_too_quick(table):
    table.type(*TO_1K)
    for at, face in ((10.0, "3"), (10.1, "3"), (10.2, "3")):
        report = table.enter(face, at)
    assert (row(table)["supporters"], "Too quick" in words(report)) == (1400, True)


def test_a_line_never_runs_on_into_the_next_turn(log):
    assert "1 die, not 2" in ideas_table(log, "Red", "Blue").refused("3 4")


def test_roll_roll_throws_what_two_rolls_would(log):
    one, other = ideas_table(log), ideas_table(log)
    one.type(*TO_1K, "roll roll")
    other.type(*TO_1K, "roll", "roll")
    assert one.view.last_move == other.view.last_move


@pytest.mark.parametrize(
    ("fix", "supporters"), [("fix last 3 5", 1900), ("fix last 5", 1800), ("fix 9 3", 2400)]
)
def test_fix_takes_either_die_of_a_month_or_both(table, fix, supporters):
    table.type(*TO_1K, "2 6", fix)
    assert (table.view.moves, row(table)["supporters"]) == (10, supporters)


def test_a_fix_replays_the_other_players_and_sets_aside_a_die_that_is_no_longer_due(log):
    table = ideas_table(log, "Red", "Blue")
    play_for(table, "Red", *SUBMITTED, "3", "4", "4 1")
    pick_die = table.view.moves
    play_for(table, "Red", "4", "4", "4 2", "1")
    moves = table.view.moves
    said = table.type(f"fix {pick_die} 6")
    assert "month 6, Staff Pick die: Red's 2" in said
    assert (table.view.moves, row(table)["month"], row(table)["supporters"]) == (moves - 1, 7, 500)


def test_a_fix_that_removes_an_idea_says_so_and_reuse_brings_the_others_throws_back(log):
    table = ideas_table(log, "Red", "Blue")
    table.type("6", "Castle", "submit", "6", "Ship", "submit", "1 2", "1 2", "2", "2", "3", "3")
    assert "Take Castle off the board." in table.type("fix 1 5")
    assert "first answer what is asked" in table.refused("reuse")
    for supporters in (0, 200, 600):
        table.type("1", "reuse")
        assert row(table, "Ship")["supporters"] == supporters
    table.type("undo")
    assert row(table, "Ship")["supporters"] == 200
    assert view_of(reloaded(table.match)) == table.view


def test_with_no_supporters_to_lose_a_throw_means_again(table):
    table.type("6", "Castle", "develop", "1 1", "4", "1")
    assert (row(table)["supporters"], table.view.moves) == (100, 7)
    assert "again or keep" in table.refused("2")
    table.type("undo")
    assert "no 7" in table.refused("7")
    throw = Throw(Sender("tray:t"), (2,))
    assert table.signal(throw) == "saved"
    assert (row(table)["supporters"], table.match.head.source) == (200, "tray:t")


def test_undo_says_where_the_piece_goes_and_takes_passed_turns_along(log):
    table = ideas_table(log, "Red", "Blue")
    table.type("6", "Castle", "develop", "1")
    assert "Put Castle on Develop square 1." in table.type("undo")


def test_other_does_not_exchange_throws_of_different_turns(log):
    table = ideas_table(log, "Red", "Blue")
    table.type("3", "6")
    table.type("undo", "4")
    assert "cannot be anybody else's" in table.refused("other")


def test_the_start_says_how_long_it_takes_and_offers_our_quick_rule(log):
    table = ideas_table(log, "Red", "Blue", "Green")
    assert "about 250 throws (40 minutes)" in words(table.report)
    assert "quick now for about 130 throws (20 minutes), with our own house rule" in words(
        table.report
    )
    assert table.view.commands == ("quick",)
    table.type("quick")
    assert (table.view.board.facts["pool"], table.view.commands) == (4, ())
    assert "already" in table.refused("quick")
    table.type("undo", "1")
    assert "too late" in table.refused("quick")


def test_under_the_quick_rule_each_players_third_try_is_an_idea(log):
    table = ideas_table(log, "Red", "Blue", quick=True)
    table.type("1", "6", "Ship", "submit", "1", "6 6", "1")
    assert table.facts("player") == ["Blue", "Red"]
    table.type("Castle", "submit", "1", "6 6", "1", "1")
    assert len(titles(table)) == 2
    table.type("1")
    assert table.facts("player")[2] == "Blue"


def test_a_pool_that_is_given_holds_under_the_quick_rule(log):
    assert ideas_table(log, quick="yes", ideas=8).view.board.facts["pool"] == 8


@pytest.mark.parametrize(
    "given",
    [
        "500:6,2000:9,4000:12",
        "[[500, 6], [2000, 9], [4000, 12]]",
        "500 6; 2000 9; 4000 12",
        [[500, 6], [2000, 9], [4000, 12]],
        [{"supporters": s, "month": m} for s, m in ((500, 6), (2000, 9), (4000, 12))],
    ],
)
def test_milestones_are_read_as_typed_and_as_stored(given):
    settings = IDEAS.settings.read({"milestones": given})
    assert settings.milestones == ((500, 6), (2000, 9), (4000, 12))
    assert IDEAS.settings.read(settings.data()) == settings


@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        ("milestones", "5000:12,1000:18,10000:24", "1,000 follows 5,000"),
        ("milestones", "1000:12,1000:18,10000:24", "1,000 follows 1,000"),
        ("milestones", "1000:18,5000:12,10000:24", "month 12 follows month 18"),
        ("milestones", "1000:12,5000:24,10000:24", "month 24 follows month 24"),
        ("milestones", "1000:0,5000:18,10000:24", "not 0"),
        ("milestones", "12:1000,18:5000,24:10000", "not 12"),
        ("milestones", "1,000:12,5,000:18,10,000:24", "three pairs"),
        ("milestones", "1000:12,5000:18", "three pairs"),
        ("milestones", "1000:12.5,5000:18,10000:24", "three pairs"),
        ("milestones", [[1000, True], [5000, 18], [10000, 24]], "three pairs"),
        ("milestones", 3, "three pairs"),
        ("ideas", 0, "from 1 to 100"),
        ("ideas", "-1", "from 1 to 100"),
        ("ideas", True, "from 1 to 100"),
        ("live_ideas", 0, "from 1 to 12"),
        ("wait_turns", -1, "from 0 to 20"),
        ("first_month", 3, "from 1 to 2"),
        ("calendar", "lunar", "continue or restart"),
        ("quick", "maybe", "yes or no"),
    ],
)
def test_a_bad_setting_is_refused_by_name(key, value, reason):
    with pytest.raises(Refused, match=f"The setting {key} .*{reason}"):
        IDEAS.settings.read({key: value})
