from dataclasses import replace
from random import Random

import pytest

from companion.engine.dice import Dice
from companion.engine.errors import Ambiguous, Illegal, Refused, Unreadable
from companion.engine.menus import Choice, Draw, Pick
from companion.engine.prompts import Number, Title
from companion.ui.text.remedies import explain
from tests.support.fair import ATTACK

ASKED = {"who": "Camaro", "topic": "turn 1", "text": "", "short": ""}
TWO = Dice(**ASKED, count=2, max=3)
THREE = replace(TWO, count=3)
ONE = replace(TWO, count=1, max=2)
SYMBOLS = Dice(**ASKED, count=3, max=3, sides=8, faces=ATTACK)
BAG = Draw(**ASKED, bag=("1", "1", "2"), count=2)
CHOICE = Choice(**ASKED, options=("submit", "sulk", "develop"))
PICK = Pick(**ASKED, options=("focus", "lock"), min=0, max=1)
NUMBER = Number(**ASKED, min=0, max=2)
TITLE = Title(**ASKED)


def taken(prompt, text):
    value = prompt.read(text)
    prompt.check(value)
    return value


@pytest.mark.parametrize("text", ["3 4", "34", "3,4", "3+4", "3, 4", " 3 + 4 ", "３　４", "٣ ٤"])
def test_a_throw_may_be_typed_in_many_ways(text):
    assert taken(TWO, text) == (3, 4)


@pytest.mark.parametrize(
    ("prompt", "text", "value"),
    [
        (TWO, "666", (6, 6, 6)),
        (TWO, "1 2", (1, 2)),
        (TWO, "13", (1, 3)),
        (TWO, "112", (1, 1, 2)),
        (ONE, "5", (5,)),
        (SYMBOLS, "hit hit focus", (1, 1, 5)),
        (SYMBOLS, "hhf", (1, 1, 5)),
        (SYMBOLS, "8 4 2", (8, 4, 2)),
        (BAG, "1 1", ("1", "1")),
        (CHOICE, "Dev", "develop"),
        (PICK, "none", ()),
        (PICK, "lock", ("lock",)),
        (NUMBER, "0", 0),
        (TITLE, "Tree house", "Tree house"),
    ],
)
def test_answers_that_are_taken(prompt, text, value):
    assert taken(prompt, text) == value


@pytest.mark.parametrize(
    ("prompt", "text", "kind", "reason"),
    [
        (TWO, "3 7", Illegal, "no 7"),
        (TWO, "37", Illegal, "no 7"),
        (TWO, "0 3", Illegal, "no 0"),
        (TWO, "12 3", Illegal, "no 12"),
        (ONE, "7", Illegal, "no 7"),
        (TWO, "7", Illegal, "not the sum"),
        (TWO, "10", Illegal, "not the sum"),
        (THREE, "14", Illegal, "not the sum"),
        (TWO, "11", Ambiguous, "1 1 or 5 6"),
        (TWO, "12", Ambiguous, "1 2 or 6 6"),
        (TWO, "1", Illegal, "2 dice, not 1"),
        (TWO, "1 2 3 4", Illegal, "2 dice, not 4"),
        (TWO, "-3 4", Unreadable, "not a throw"),
        (TWO, "3.4", Unreadable, "not a throw"),
        (TWO, ",", Unreadable, "not a throw"),
        (TWO, "3 " + "9" * 4000, Unreadable, "not a throw"),
        (SYMBOLS, "hit evade", Unreadable, "hit, crit, focus or blank"),
        (BAG, "2 2", Illegal, "drawn from 1 1 2"),
        (CHOICE, "su", Ambiguous, "submit or sulk"),
        (PICK, "focus lock", Illegal, "0 to 1"),
        (NUMBER, "3", Illegal, "0 to 2"),
        (NUMBER, "two", Unreadable, "0 to 2"),
        (TITLE, "x" * 61, Illegal, "60"),
    ],
)
def test_a_refusal_says_what_to_type(prompt, text, kind, reason):
    with pytest.raises(kind) as refusal:
        taken(prompt, text)
    assert reason in explain(refusal.value)
    assert "type" in explain(refusal.value)
    assert "type" not in str(refusal.value)


@pytest.mark.parametrize(
    ("prompt", "value", "code"),
    [
        (TWO, (3, 7), "no_such_face"),
        (TWO, (7,), "sum_of_dice"),
        (TWO, (1, 2, 3, 4), "wrong_number_of_dice"),
        (replace(TWO, why_no_more="No nitro"), (1, 2, 3, 4), "wrong_number_of_dice"),
        (TWO, "34", "not_a_throw"),
        (CHOICE, "wait", "answer_does_not_fit"),
        (NUMBER, 3, "answer_does_not_fit"),
    ],
)
def test_a_refused_value_has_a_code_and_says_what_was_expected(prompt, value, code):
    with pytest.raises(Refused) as refusal:
        prompt.check(value)
    assert refusal.value.code == code
    assert explain(refusal.value).endswith(f": type {refusal.value.data['expected']}.")


@pytest.mark.parametrize("prompt", [TWO, ONE, SYMBOLS, BAG, CHOICE, PICK, NUMBER, TITLE])
def test_a_sampled_answer_can_be_spelled_and_read_again(prompt):
    chance = Random(1).randrange
    for _ in range(100):
        spelled = prompt.spell(prompt.sample(chance))
        assert prompt.spell(taken(prompt, spelled)) == spelled


@pytest.mark.parametrize("value", [(), "34", 7, (3, "4"), [3, 4]])
def test_a_value_of_the_wrong_shape_is_no_throw(value):
    with pytest.raises(Refused):
        TWO.check(value)
