"""Export files: all of a sound one is imported, and nothing of any other."""

import json
from random import Random

import pytest

from companion.app.records.tidying_games import list_games
from companion.app.tables.actions import JoinTournament
from companion.engine.errors import Refused
from companion.engine.moves import Answer
from companion.referee.actions import Fix, ThrowDice, Undo
from companion.store.log import Log
from tests.release.recordings import read_fixture
from tests.support.app import LANE_1_WINS, new_cup, speed_game
from tests.support.logs import copy, export_text, import_text, play

RELEASED = read_fixture("export.jsonl")
RELEASED_COUNTS = {("game", "added"): 11, ("tournament", "added"): 3}


@pytest.fixture
def there():
    with Log(None) as other:
        yield other


@pytest.fixture
def text(log):
    """A heading, a finished heat, a corrected game, a tournament and an end."""
    play(log, JoinTournament(new_cup(log, "lanes", "ABC").id, race_at_once=True), *LANE_1_WINS)
    throws = map(ThrowDice, [(3, 4), (4, 4), (2, 4), (5, 5)])
    play(log, speed_game(), *throws, Undo(), Fix(1, (Answer("Mia", "turn 1", (2, 2)),)))
    return export_text(log)


def without_line(text, number):
    lines = text.splitlines(keepends=True)
    return "".join(lines[: number - 1] + lines[number:])


def in_line(text, number, old, new):
    lines = text.splitlines(keepends=True)
    assert old in lines[number - 1]
    lines[number - 1] = lines[number - 1].replace(old, new, 1)
    return "".join(lines)


def assert_refused(log, text, reason):
    with pytest.raises(Refused, match=f"The file log.jsonl .*{reason}.* Nothing was added"):
        import_text(log, text)
    assert list_games(log) == ([], [])


def test_the_log_travels_whole_and_only_once(log, text, there):
    assert copy(log, there) == {("game", "added"): 2, ("tournament", "added"): 1}
    assert copy(log, there) == {("game", "known"): 2, ("tournament", "known"): 1}
    assert export_text(there) == text


@pytest.mark.parametrize(
    "join",
    [
        lambda first, second: first + second,
        lambda first, second: first.rstrip() + second,
        lambda first, second: f"{first}\n\n\ufeff{second}\x1a",
        lambda first, second: (first + second).replace("\n", "\r\n"),
    ],
)
def test_joined_exports_are_all_imported(text, there, join):
    assert import_text(there, join(text, RELEASED)) == {
        ("game", "added"): 2 + 11,
        ("tournament", "added"): 1 + 3,
    }


def test_an_export_joined_to_a_later_one_of_the_same_log_gives_the_later(log, text, there):
    play(log, JoinTournament(1, race_at_once=True), *LANE_1_WINS)
    import_text(there, text + export_text(log) + text)
    assert export_text(there) == export_text(log)


def test_an_export_that_was_only_formatted_anew_is_sound(text, there):
    lines = [
        json.dumps(json.loads(line), sort_keys=True, separators=(",", ":"))
        for line in text.splitlines()
    ]
    assert import_text(there, "\n".join(lines))["game", "added"] == 2


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda text: in_line(text, 3, "[3,4]", "[3,5]"), "in line 3"),
        (lambda text: in_line(text, 3, '["Mia"', '["Max"'), "in line 3"),
        (lambda text: in_line(text, 2, 'lap_length\\": 7', 'lap_length\\": 9'), "in line 2"),
        (lambda text: without_line(text, 1), "line 1"),
        (lambda text: without_line(text, 3), "in line 3, or the line before it is missing"),
        (lambda text: without_line(text, 4), "in line 4, or the line before it is missing"),
        (lambda text: without_line(text, 5), "cut short"),
        (lambda text: without_line(text, 5) + text, "cut short before line 5"),
        (lambda text: text + text[:-200], "in line 9"),
        (lambda text: text + text.splitlines()[1], "after its end, in line 6"),
        (lambda text: "\n\n" + in_line(text, 3, "typed", "phone"), "in line 5"),
        (lambda text: text.replace('"format": 4', '"format": 2'), "in line 1"),
        (lambda text: text.replace('"format": 4', '"format": 99'), "newer companion"),
        (lambda text: "Name,Den", "not written by companion export"),
        (lambda text: "", "is empty"),
    ],
)
def test_nothing_of_an_edited_export_is_added(text, there, spoil, reason):
    assert_refused(there, spoil(text), reason)


def test_no_changed_letter_gets_through(text, there):
    rng = Random(1)
    for _ in range(300):
        at = rng.randrange(len(text))
        if not text[at].isspace():
            letter = rng.choice([one for one in '0179ax"' if one != text[at]])
            line = text.count("\n", 0, at) + 1
            assert_refused(there, text[:at] + letter + text[at + 1 :], f"line {line}")


def test_a_released_export_is_imported(there):
    assert import_text(there, RELEASED) == RELEASED_COUNTS


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('["Mustang"', '["Beetle"'),
        ('["Camaro"', '["camaro"'),
        ('lap_length\\": 20', 'lap_length\\": 21'),
        ('laps\\": 1', 'laps\\": 2'),
        ('["speed", 1', '["spead", 1'),
        ('["speed", 1', '["speed", 2'),
        ('"1", "2026-12', '"1", "2026-13'),
        ('"1", "2026-12', '"1", "2026-11'),
        ('["move", "2026-12', '["move", "2026-13'),
        ('["move"', '["undo"'),
        ("null, null, 1,", "null, null, 7,"),
        ("null, null, 1,", f"null, null, {10**30},"),
        ("[3,4]", "[3,5]"),
        ('"uuid": "ff', '"uuid": "zz'),
        ('"Mustang", "cd', '"Mustang", "zz'),
    ],
)
def test_a_released_export_is_checked_by_replaying_it(there, old, new):
    assert_refused(there, in_line(RELEASED, 2, old, new), "in line 2")


def test_a_released_export_that_lost_a_heat_or_a_move_is_refused(there):
    lines = RELEASED.splitlines()
    heat = next(n for n, line in enumerate(lines, 1) if line.startswith('{"uuid": "04455f2f'))
    assert_refused(there, without_line(RELEASED, heat), "its heat 1 is missing")
    game = json.loads(lines[1])
    del game["entries"][1:3]
    assert_refused(there, "\n".join([lines[0], json.dumps(game), *lines[2:]]), "in line 2")
    assert_refused(there, "\n".join([*lines[:2], *lines[1:]]), "in line 3")
