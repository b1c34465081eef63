"""Ships show their pilots' names, and answer to them."""

import pytest

from companion.engine.errors import Ambiguous, Refused
from companion.referee.phrases import in_words
from companion.ui.text.moves import read_answers, read_command
from tests.support.space_race import SPACE_RACE, flight, names, of, started

ACES = {"Red": "soontirfel, redline", "Blue": "luke, biggsdarklighter"}


def command(table, line):
    match = table.table.referee.match
    return list(read_command(match, match.head, line).args.values())


def answer(table, line):
    (move,) = read_answers(table.table.referee.match, line)
    return move.who, move.value


@pytest.mark.parametrize(
    ("line", "arguments"),
    [
        ("damage Soontir 1", ["Red 1", 1]),
        ("damage soontir fel 1", ["Red 1", 1]),
        ("damage FEL 2", ["Red 1", 2]),
        ("damage sky 1", ["Blue 1", 1]),
        ("damage soontirfel 1", ["Red 1", 1]),
        ("damage r2 1", ["Red 2", 1]),
        ("gate Luke Skywalker Soontir Fel and b2", ["Blue 1", "Red 1", "Blue 2"]),
        ("gate luke so", ["Blue 1", "Red 1"]),
        ("attack Redline Biggs 2", ["Red 2", "Blue 2", 2]),
        ("lock luke on redl", ["Blue 1", "Red 2"]),
        ("mine 1 biggs", [1, "Blue 2"]),
    ],
)
def test_a_command_takes_any_word_or_start_of_a_pilots_name(log, line, arguments):
    assert command(flight(log, mines=1, **ACES), line) == arguments


def test_a_ships_own_name_comes_before_any_pilots(log):
    table = flight(log, "Luke", "Red", Luke="darthvader", Red="lukeskywalker")
    assert command(table, "damage luke 1") == ["Luke", 1]
    assert command(table, "damage skywalker 1") == ["Red", 1]
    table = flight(log, "Red", "Squad", Red="redsquadronveteran", Squad="tie")
    assert command(table, "gate red squad") == ["Red", "Squad"]
    with pytest.raises(Ambiguous, match="could be Red 1 or Red 2"):
        command(flight(log, **ACES), "damage red 3")


@pytest.mark.parametrize("line", ["scrape Fel Soontir", "gate Luke Sk", "attack Soontir Fel 2"])
def test_two_words_of_one_name_do_not_count_twice(log, line):
    with pytest.raises(Refused, match="Type it like this"):
        command(flight(log, **ACES), line)


def test_a_number_alone_names_no_pilot(log):
    table = flight(log, Red="scimitar1-battleoverendor", Blue="scimitar3-battleoverendor")
    assert command(table, "damage scimitar 3 1") == ["Blue", 1]
    with pytest.raises(Refused):
        command(table, "damage 3 1")


def test_two_ships_with_one_pilot_are_asked_about(log):
    table = flight(log, Red="2x academypilot")
    asked = r"Which one\? .* Academy Pilot \(Red 1\) or Academy Pilot \(Red 2\)"
    with pytest.raises(Ambiguous, match=asked):
        command(table, "damage academy 1")


def test_a_fix_takes_a_pilots_name(log):
    table = flight(log, **ACES)
    table.type("damage Luke 1", "end", "fix 1 damage Biggs 2")
    assert (of(table, "Blue 1", "shields"), of(table, "Blue 2", "shields")) == (2, 0)


def test_answers_take_pilots_names(log):
    table = flight(log, detail="full", Red="wedgeantilles, soontirfel", Blue="luke")
    assert answer(table, "blue lock Soontir Fel gate") == ("Blue", ("blue", "lock-Red-2", "gate"))
    table.type("gate lock")
    assert answer(table, "wedge") == ("Blue", "Red-1")
    table.type("wedge")
    assert answer(table, "Soontir blue gate") == ("Red 2", ("blue", "gate"))
    assert answer(table, "so: focus") == ("Red 2", ("focus",))
    with pytest.raises(Refused, match="not Blue's"):
        answer(table, "Luke blue")
    table.type("gate", "gate")
    assert answer(table, "Luke Skywalker 2 obstructed") == ("Red 1", ("Blue", "2", "obstructed"))
    assert answer(table, "Soontir Luke 2") == ("Red 2", ("Blue", "2"))


def test_the_start_of_a_refused_answer_is_not_taken_for_a_pilot(log):
    table = flight(log, detail="full", Red="biggsdarklighter", Blue="luke")
    with pytest.raises(Refused, match="only one of"):
        answer(table, "b red")


def test_a_dead_heat_is_decided_by_a_pilots_name(log):
    table = started(log, gates=1, **ACES)
    table.type("end")
    assert "Soontir Fel (Red 1), Redline (Red 2)" in table.view.prompt.text
    table.type("biggs")
    assert table.view.outcome.winners == ("Blue",)


def test_pilots_are_shown_and_the_ships_keep_their_names(log):
    table = started(log, Red="soontirfel, tie", Blue="luke")
    assert names(table) == ["Red 1", "Red 2", "Blue"]
    rows = table.view.board.rows
    assert [row.badges[0].text for row in rows] == [
        "Soontir Fel",
        "TIE/ln Fighter",
        "Luke Skywalker",
    ]
    assert [row.facts["pilot_name"] for row in rows] == ["Soontir Fel", None, "Luke Skywalker"]
    table.type("attack Soontir Luke 2")
    prompt = table.view.prompt
    assert (prompt.who, prompt.short) == ("Red 1", "Fel: 3 attack")
    assert prompt.text == "Soontir Fel (Red 1), throw 3 attack dice at Luke Skywalker (Blue)"
    ((event, words),) = in_words(SPACE_RACE, table.table.referee.match.head.events)
    assert words.text.startswith("Soontir Fel (Red 1) attacks Luke Skywalker (Blue)")
    assert list(event.data()) == ["ship", "target", "range", "attack_dice", "defence_dice"]


def test_a_small_display_does_not_show_a_name_that_two_ships_share(log):
    table = started(log, Red="2x jag")
    table.type("attack r2 Blue 2")
    assert table.view.prompt.short == "Red 2: 3 attack"
