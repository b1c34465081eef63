import pytest

from tests.support.ideas import IDEAS, LOW, SUBMITTED, TO_1K, ideas_table


def hinted(table):
    table.type("hint")
    return table.report.messages[0]


def test_a_new_idea_has_the_exact_fates(log):
    table = ideas_table(log)
    table.type("6", "Castle")
    choices, exact = hinted(table).data["choices"], IDEAS.odds().before_play({}).data
    assert choices["submit"] == pytest.approx(exact["plain"])
    assert choices["develop"]["passed"] >= exact["developed"]["passed"] - 1e-12


def test_a_live_idea_has_a_chance_of_each_milestone(log):
    table = ideas_table(log)
    table.type(*TO_1K)
    hint = hinted(table)
    fates = hint.data["ideas"]["Castle"]
    assert hint.details[0].startswith("Castle: 1K 100.0%, 5K ")
    assert (fates["no_badge"], sum(fates.values())) == (0, pytest.approx(1))


def test_an_idea_that_waits_passes_20_times_in_27(log):
    table = ideas_table(log, milestones=LOW)
    table.type(*SUBMITTED, "2", "1")
    assert hinted(table).data["ideas"]["Castle"]["passed"] == pytest.approx(20 / 27)


def test_before_any_idea_it_compares_the_two_ways(log):
    hint = hinted(ideas_table(log))
    assert hint.text.startswith("No idea is live")
    assert list(hint.data["choices"]) == ["submit", "develop"]


@pytest.mark.parametrize(("face", "advice"), [("4", "again"), ("2", "keep")])
def test_whether_to_throw_the_first_month_again(log, face, advice):
    table = ideas_table(log)
    table.type("6", "Castle", "develop", "1 1", face)
    assert hinted(table).text == f"For the best chance of passing the review: {advice}."
