"""What a typed line means."""

from random import Random

import pytest

from adapters.device import Presence
from tests.support.tables import Seated, refusals, reloaded, words


@pytest.fixture
def table(log):
    return Seated(log, at_terminal=True, laps=20)


def test_enter_rolls_only_while_no_device_is_connected(table):
    table.signal(Presence(True, "Here."))
    assert "Throw the dice" in table.refused("")
    table.type("roll")
    table.signal(Presence(False, "Gone."))
    assert "press Enter to roll" in words(table.report)
    table.type("")
    assert [step.source for step in table.match.head.since(0)] == ["software", "software"]


@pytest.mark.parametrize("seed", range(5))
def test_no_line_breaks_the_referee(log, seed):
    rng = Random(seed)
    table = Seated(log, "A", "3", "b c", laps=1, tie="roll-off", at_terminal=bool(seed % 2))
    sense = "fix place nitro other undo redo roll yes no last moves help rematch behind on level"
    nonsense = "A b c 3 4 6 66 0 -1 +2 12 , ² ½ ٣ \x00 \x1b[2J \udcff 99999999999999999999"
    vocabulary = f"{sense} {nonsense}".split()
    for _ in range(1500):
        before = table.view
        report = table.enter(" ".join(rng.choices(vocabulary, k=rng.randrange(5))))
        if refusals(report):
            assert table.view == before
    assert reloaded(table.match).head.state == table.match.head.state


def test_a_fix_without_an_answer_is_shown_an_example(table):
    table.type("3 4", "nitro")
    assert "like fix 3 4 5" in table.refused("fix 1")
