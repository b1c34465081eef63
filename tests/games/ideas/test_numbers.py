"""Each of the game's numbers, changed by its setting and seen in play."""

import pytest

from tests.support.ideas import IDEAS, LOW, SUBMITTED, TO_1K, TUNED, ideas_table, month, row

DEVELOPED = ("6", "Castle", "develop", "1 1")
IN_REVIEW = (*SUBMITTED, "2", "1 1")
"""With the `LOW` milestones."""


def test_idea_faces(log):
    table = ideas_table(log, idea_faces="1,2")
    assert table.view.prompt.text == "Red, throw 1 die: a 1 or 2 is an idea"
    assert "no idea yet" in table.type("6")
    assert "has an idea" in table.type("2")


def test_the_quick_rule_holds_with_other_idea_faces(log):
    assert "has an idea" in ideas_table(log, idea_faces=1, quick=True).type("6", "6", "6")


@pytest.mark.parametrize(
    ("settings", "wanted", "throw", "result"),
    [
        ({"submit_dice": 1}, "anything but a 6", "6", "rejected"),
        ({"submit_dice": 3}, "anything but a 6 on all three dice", "6 6 5", "accepted"),
        ({"submit_dice": 3}, "anything but a 6 on all three dice", "6 6 6", "rejected"),
        ({"rejection_faces": 1}, "anything but a double 1", "6 6", "accepted"),
        ({"rejection_faces": "5,6"}, "anything but a 5 or 6 on both dice", "5 6", "rejected"),
        ({"rejection_faces": "none"}, "any throw will do", "6 6", "accepted"),
    ],
)
def test_the_rejection(log, settings, wanted, throw, result):
    table = ideas_table(log, **settings)
    table.type(*SUBMITTED[:-1])
    assert table.view.prompt.text.endswith(f"to submit Castle: {wanted}")
    assert f"Castle is {result}!" in table.type(throw)


@pytest.mark.parametrize(
    ("rerolls", "offer"), [(0, "no extra throw"), (1, "up to two throws"), (5, "up to six throws")]
)
def test_develop_rerolls(log, rerolls, offer):
    table = ideas_table(log, develop_rerolls=rerolls)
    table.type(*DEVELOPED[:2])
    assert offer in table.view.prompt.text
    table.type(*DEVELOPED[2:])
    for left in range(rerolls, 0, -1):
        table.type("4")
        assert f"and {left} throw" in table.view.prompt.text
    assert "Month 1: no new supporters" in table.type("4")


def test_first_month_supporters_and_popular_faces(log):
    table = ideas_table(log, first_month_supporters="0 0 0 0 300 700", popular_faces="5")
    table.type(*DEVELOPED)
    assert table.view.prompt.text.endswith("hope for a 6, or a 5")
    assert "would have 700 supporters." in table.type("6")
    assert (row(table)["supporters"], row(table)["popular"]) == (700, False)
    assert "move 3 studs" in table.type("again", "5", "keep")
    assert (row(table)["supporters"], row(table)["popular"]) == (300, True)


@pytest.mark.parametrize(
    ("face", "default", "implied"),
    [("2", "again", "again"), ("5", "keep", None), ("6", "keep", None)],
)
def test_throwing_again_is_suggested_only_with_nothing_to_lose(log, face, default, implied):
    table = ideas_table(log, first_month_supporters="0 0 0 0 0 100", popular_faces="5")
    table.type(*DEVELOPED, face)
    assert (table.view.prompt.default, table.view.prompt.implied_answer) == (default, implied)
    assert IDEAS.policy(table.match.head.state).value == default


def test_there_is_nothing_to_hope_for_if_all_faces_are_alike(log):
    table = ideas_table(log, first_month_supporters=[100] * 6, popular_faces=[])
    table.type(*SUBMITTED)
    assert table.view.prompt.text == "Red, throw 1 die for month 1 of Castle"


def test_stage_4_supporters(log):
    table = ideas_table(log, stage_4_supporters="0,0,0,0,0,800")
    assert "Month 2: 800 new supporters, now 900." in table.type(*SUBMITTED, "1", "6")


def test_stage_5_supporters(log):
    table = ideas_table(log, stage_5_supporters="0,0,0,0,0,800")
    assert "800 + 100 popular = 900 new supporters, now 1,900." in table.type(*TO_1K, "6 1")


def test_staff_pick(log):
    table = ideas_table(log, staff_pick=1200)
    table.type(*SUBMITTED, "4", "4", "4")
    assert table.view.prompt.text.endswith("a 6 is worth 1,200")
    assert "0 + 1,200 Staff Pick = 1,200 new supporters, now 1,200. 1K badge!" in table.type("6")


@pytest.mark.parametrize(("luck", "face"), [("article", 5), ("viral", 6)])
def test_the_news(log, luck, face):
    table = ideas_table(log, **{luck: 2000})
    table.type(*TO_1K)
    said = month(table, 1, face)
    assert "move 22 studs" in said
    assert f"2,000 {luck} = 2,200 new supporters, now 3,200." in said


@pytest.mark.parametrize(("least", "face", "popular"), [(100, "1", True), (400, "3", False)])
def test_popular_from(log, least, face, popular):
    table = ideas_table(log, popular_from=least)
    table.type(*SUBMITTED, "4", face)
    assert row(table)["popular"] is popular


def test_popular_bonus(log):
    table = ideas_table(log, popular_bonus=400)
    assert "100 + 400 popular = 500 new supporters" in table.type(*SUBMITTED, "2", "1")


@pytest.mark.parametrize(
    ("settings", "wanted", "throw", "said"),
    [
        ({"review_dice": 5}, "two must show 1 to 4", "6 6 6 1 1", "passes the review"),
        ({"review_needed": 3}, "three must show 1 to 4", "1 1 6", "only two dice show 1 to 4."),
        ({"review_faces": "5,6"}, "two must show 5 or 6", "1 1 6", "only one die shows 5 or 6."),
        ({"review_faces": "5,6"}, "two must show 5 or 6", "1 5 6", "passes the review"),
        ({"review_dice": 1, "review_needed": 1}, "it must show 1 to 4", "5", "no die shows"),
    ],
)
def test_the_review(log, settings, wanted, throw, said):
    table = ideas_table(log, milestones=LOW, **settings)
    table.type(*IN_REVIEW)
    assert table.view.prompt.text.endswith(wanted)
    assert said in table.type(throw)


def test_a_resumed_game_keeps_its_numbers(log):
    table = ideas_table(log, viral=2000, stage_5_supporters="0,0,0,0,0,800")
    table.type(*TO_1K, "6")
    table.restart()
    assert "800 + 100 popular + 2,000 viral" in table.type("6")


@pytest.mark.parametrize(
    "sentence",
    [
        "throw a 4, 5 or 6.",
        "throw one die. A 1 loses the idea.",
        "3 makes the idea popular; 5 gives 300 supporters; 6 gives 1,000 and makes the idea",
        "may throw again, four times at most",
        "each month: 4 or 5 gives 200; 6 gives 500.",
        "a Staff Pick, worth 600,",
        "each month: 1 to 6 gives that many hundreds,",
        "an article, worth 200, and 6 goes viral, worth 1,500.",
        "brings 500 or more makes the idea popular: the next month brings 200 more.",
        "throw five dice. If three show 2, 4 or 6,",
    ],
)
def test_the_rules_are_explained_with_the_numbers_in_use(sentence):
    assert sentence in " ".join(IDEAS.explain(IDEAS.settings.read(TUNED)))
