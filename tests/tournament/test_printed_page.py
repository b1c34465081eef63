"""The pages to print, and the drawing of a bracket."""

from itertools import combinations

import pytest
from bs4 import BeautifulSoup

from companion.app.dates import date_in_words
from companion.app.tournaments import actions
from companion.app.tournaments.drafts import draft_tournament
from companion.app.tournaments.finding import Tournaments
from companion.app.tournaments.operations import change_tournament
from companion.tournament.changes import Racer, TournamentRules
from companion.ui.text.bracket_drawing import draw_bracket
from companion.ui.text.bracket_parts import bracket_parts
from companion.ui.text.printed import printed_page
from tests.support.app import finish_by_hand, new_cup
from tests.support.tournaments import Cup


def parsed(tournament, part=None):
    return BeautifulSoup(printed_page(tournament, part), "html.parser")


def texts(page, selector):
    return [" ".join(one.get_text(" ").split()) for one in page.select(selector)]


@pytest.fixture
def derby(log):
    racers = [Racer(f"R{n}", str(100 + n), "Wolf" if n % 2 else "Bear") for n in range(8)]
    rules = TournamentRules("Derby", "speed", {}, "lanes", 4)
    return Tournaments(log).create(draft_tournament(rules, racers))


def test_a_name_stays_text_in_every_part(log):
    cup = new_cup(log, "double", ['<b a="1">&', "B", "C", "D"])
    change_tournament(cup, actions.AddRacers((Racer("<i>"),)))
    page = parsed(finish_by_hand(cup))
    assert not page.select("b, i")
    for part in ("td", "svg text", ".card h2", ".certificate h2"):
        assert '<b a="1">&' in texts(page, part)
    assert "<i>" in page.select_one(".changes ul").text


def test_the_sheet_has_the_date_numbers_groups_and_a_box_for_each_result(derby):
    first = derby.state.lineups[1]
    change_tournament(derby, actions.RecordHeat(first, tuple((r,) for r in first.racers[::-1])))
    page = parsed(derby, "sheet")
    assert date_in_words(derby.started_at.astimezone()) in page.header.text
    assert texts(page, ".box") == ["4", "3", "2", "1"] + [""] * 28
    assert texts(page, ".seat .who") == [
        f"#{100 + racer} R{racer} {'Wolf' if racer % 2 else 'Bear'}"
        for heat in derby.state.lineups.values()
        for racer in heat.racers
    ]


def test_each_racer_has_a_card_with_their_own_heats_and_lanes(derby):
    cards = parsed(derby, "cards").select(".card")
    assert len(cards) == 8
    for card in cards:
        racer = int(card.h2.text.split()[1][1:])
        own = [(n, one) for n, one in derby.state.lineups.items() if racer in one.racers]
        rows = [texts(row, "td")[:2] for row in card.select("tbody tr")]
        assert rows == [[str(n), str(one.racers.index(racer) + 1)] for n, one in own]


def test_the_changes_are_listed_until_they_are_undone(derby):
    done = change_tournament(derby, actions.AddRacers((Racer("Zed", "7", "Wolf"),)))
    listed = texts(parsed(derby, "changes"), "li")
    assert len(listed) == len(done.data["changes"]) == 4
    assert set(listed) <= set(done.details)
    assert listed[-1].startswith("Heat 9 is new:")
    change_tournament(derby, actions.UndoDecision())
    assert texts(parsed(derby, "changes"), "li") == []


def test_every_child_has_a_certificate_and_none_names_a_low_place(derby):
    assert not parsed(derby).select(".certificate")
    page = parsed(finish_by_hand(derby))
    assert sorted(texts(page, ".certificate h2")) == [f"R{n}" for n in range(8)]
    assert all(texts(page, ".certificate .praise"))
    assert texts(page, ".certificate .places") == [
        "1st place · Best of Bear",
        "2nd place · Best of Wolf",
        "3rd place",
    ]


@pytest.mark.parametrize(
    ("form", "racers", "lanes", "rules"),
    [
        ("single", 2, 2, {}),
        ("single", 11, 2, {"best_of": 3, "third_place": True}),
        ("single", 13, 4, {}),
        ("single", 64, 2, {"third_place": True}),
        ("single", 64, 4, {}),
        ("double", 64, 2, {}),
    ],
)
def test_a_bracket_has_every_heat_and_line_in_parts_that_fit_a_tv(form, racers, lanes, rules):
    state = Cup(form, racers, lanes, **rules).play(1).add(1 if 2 < racers < 64 else 0).state
    parts = bracket_parts(state)
    drawn = {heat for part in parts for heat in (*part.feeders, part.third_place) if heat}
    assert drawn == {number for number, heat in state.heats.items() if heat.ends_series}
    lines = {(one, heat) for part in parts for heat, own in part.feeders.items() for one in own}
    assert lines >= {
        (slot[0], number)
        for number, heat in state.heats.items()
        for slot in heat.slots
        if number in drawn and not (heat.is_for_third or isinstance(slot, int))
        if state.heats[slot[0]].stage == heat.stage
    }
    for drawing in (draw_bracket(state, part) for part in parts):
        assert drawing.width <= 800
        assert drawing.height <= 420
        assert all(box.top + box.height <= drawing.height for box in drawing.boxes)
        for one, other in combinations(drawing.boxes, 2):
            assert one.left != other.left or abs(one.top - other.top) > one.height
        assert all(link.from_x < link.to_x for link in drawing.links)
