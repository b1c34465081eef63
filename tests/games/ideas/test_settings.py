"""How the numbers are written, which are refused, and how the browser's form shows them."""

import json

import pytest

from companion.api import BadSetting
from companion.ui.web.home.fields import fields_of
from tests.support.ideas import IDEAS, TUNED

read = IDEAS.settings.read


@pytest.mark.parametrize(
    "given",
    [
        "100,200,300,0,0,1000",
        "100 200 300 0 0 1000",
        " 100, 200, 300, 0, 0, 1000",
        "[100, 200, 300, 0, 0, 1000]",
        [100, 200, 300, 0, 0, 1000],
    ],
)
def test_ways_to_write_a_row(given):
    assert read({"stage_4_supporters": given}).stage_4_supporters == (100, 200, 300, 0, 0, 1000)


@pytest.mark.parametrize("given", ["4,5,6", "6 5 4 4", "4-6", "4 to 6", "4, 5 or 6", [4, 5, 6]])
def test_ways_to_write_faces(given):
    assert read({"idea_faces": given}).idea_faces == (4, 5, 6)


@pytest.mark.parametrize("given", ["2000", "2,000", 2000])
def test_ways_to_write_supporters(given):
    assert read({"viral": given}).viral == 2000


@pytest.mark.parametrize("given", [{}, TUNED, {"rejection_faces": "none", "popular_faces": ""}])
def test_settings_come_back_as_they_are_stored_and_as_they_are_spelt(given):
    settings = read({"ideas": 5, **given})
    assert read(json.loads(json.dumps(settings.data()))) == settings
    assert read({key: settings.spell(key) for key in settings.data()}) == settings


@pytest.mark.parametrize(
    ("key", "value", "advice"),
    [
        ("idea_faces", "none", "give at least one face"),
        ("idea_faces", "7", "faces from 1 to 6"),
        ("idea_faces", "6-4", "faces from 1 to 6"),
        ("idea_faces", True, "faces from 1 to 6"),
        ("submit_dice", 0, "from 1 to 6"),
        ("rejection_faces", "1-6", "leave at least one face out"),
        ("develop_rerolls", 6, "from 0 to 5"),
        ("first_month_supporters", "100,200", "six numbers"),
        ("first_month_supporters", "1,000 0 0 0 0 0", "six numbers"),
        ("popular_faces", [0], "faces from 1 to 6"),
        ("stage_4_supporters", "150,0,0,0,0,0", "a multiple of 100"),
        ("stage_4_supporters", [100.5, 0, 0, 0, 0, 0], "six numbers"),
        ("stage_5_supporters", "-100,0,0,0,0,0", "from 0 to 10000"),
        ("stage_5_supporters", "10100,0,0,0,0,0", "from 0 to 10000"),
        ("staff_pick", 250, "a multiple of 100"),
        ("article", -100, "from 0 to 10000"),
        ("viral", "lots", "a multiple of 100"),
        ("popular_from", 0, "from 100 to 10000"),
        ("popular_bonus", 50, "a multiple of 100"),
        ("review_dice", 7, "from 1 to 6"),
        ("review_needed", 4, "use 3 at most"),
        ("review_faces", [], "give at least one face"),
    ],
)
def test_an_impossible_number_is_refused_by_name(key, value, advice):
    with pytest.raises(BadSetting, match=f"The setting {key} .*{advice}"):
        read({key: value})


def test_the_form_shows_the_numbers_in_use():
    fields = {field.rule.setting: field for field in fields_of(IDEAS, TUNED, 2, ())}
    assert [face for face, is_ticked in fields["review_faces"].among if is_ticked] == [2, 4, 6]
    row = fields["stage_4_supporters"].numbers
    assert [value for _, value in row] == [0, 0, 0, 200, 200, 500]
    assert {number.step for number, _ in row} == {100}
    assert [value for _, value in fields["viral"].numbers] == [1500]
