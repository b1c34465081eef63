from itertools import combinations

import pytest

from companion.tournament import decisions
from companion.ui.text.bracket_drawing import draw_bracket
from companion.ui.text.exports import as_html
from tests.support.tournaments import Cup


def test_a_name_stays_text_in_the_tables_and_the_brackets():
    cup = Cup("double", 4).play_out(sorted)
    cup.decide(decisions.rename(cup.state, 1, '<b a="1">&'))
    page = as_html(cup.state, {1: "Beat <i>."})
    escaped = "&lt;b a=&#34;1&#34;&gt;&amp;"
    assert f"<td>{escaped}</td><td>Beat &lt;i&gt;.</td>" in page
    assert f">{escaped}</text>" in page
    assert "<b " not in page
    assert page.count("<svg") == 2


@pytest.mark.parametrize(("racers", "lanes"), [(2, 2), (11, 2), (13, 4)])
def test_a_bracket_has_a_box_for_each_heat_and_none_overlap(racers, lanes):
    state = Cup("single", racers, lanes).play(1).add(1 if racers > 2 else 0).state
    drawing = draw_bracket(state, list(state.lineups.values()))
    assert len(drawing.boxes) == len(state.heats)
    assert all(box.top + box.height <= drawing.height for box in drawing.boxes)
    for one, other in combinations(drawing.boxes, 2):
        assert one.left != other.left or abs(one.top - other.top) > one.height
    assert all(link.from_x < link.to_x for link in drawing.links)
