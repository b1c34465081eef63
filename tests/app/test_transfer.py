"""Exporting a log, and importing it on another machine."""

from contextlib import closing

import pytest

from companion.app.files import write_file
from companion.app.games import list_games
from companion.app.tables.actions import JoinTournament, ResumeGame
from companion.app.tables.table import Table
from companion.app.tournaments import actions
from companion.app.tournaments.operations import change_tournament
from companion.app.transfer import export_log, import_log
from companion.engine.errors import Refused
from companion.engine.moves import Answer
from companion.referee.actions import Fix, Redo, ThrowDice, Undo
from companion.store.log import Log
from tests.support.app import LANE_1_WINS, SPRINT, do, new_cup, speed_game


@pytest.fixture
def there(tmp_path):
    with Log(tmp_path / "there.db") as other:
        yield other


def play(log, first, *moves):
    with closing(Table(log)) as table:
        table.begin(first)
        do(table, *moves)


def copy(log, there):
    return import_log(there, list(export_log(log)), "log.jsonl")


def test_the_log_travels_whole_and_only_once(log, there):
    cup = new_cup(log, "lanes", "ABC")
    play(log, JoinTournament(cup.id, race_at_once=True), *LANE_1_WINS)
    throws = map(ThrowDice, [(3, 4), (4, 4), (2, 4), (5, 5)])
    fix = Fix(1, (Answer("Mia", "turn 1", (2, 2)),))
    play(log, speed_game(), *throws, Undo(), fix)
    assert copy(log, there) == {("game", "added"): 2, ("tournament", "added"): 1}
    assert copy(log, there) == {("game", "known"): 2, ("tournament", "known"): 1}
    assert list(export_log(there)) == list(export_log(log))

    play(log, ResumeGame(2), Undo(), Redo(), ThrowDice((1, 1)))
    heat = cup.state.lineups[2]
    change_tournament(cup, actions.RecordHeat(heat, actions.finishing_order(heat, heat.racers[:1])))
    assert copy(log, there) == {
        ("game", "known"): 1,
        ("game", "continued"): 1,
        ("tournament", "continued"): 1,
    }


def test_a_game_that_went_on_differently_is_kept_twice_and_no_more(log, there):
    play(log, speed_game(), ThrowDice((3, 4)))
    copy(log, there)
    play(log, ResumeGame(1), ThrowDice((1, 2)))
    play(there, ResumeGame(1), ThrowDice((1, 3)))
    assert [copy(log, there) for _ in range(2)] == [{("game", "forked"): 1}, {("game", "known"): 1}]
    assert len(list_games(there).games) == 2


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda text: text.replace("[3,4]", "[3,5]"), "damaged in line 3"),
        (lambda text: text.rpartition('{"type": "end"}')[0], "cut short"),
        (lambda text: text.replace('"format": 2', '"format": 99'), "newer companion"),
        (lambda text: "Name,Den", "not written by companion export"),
    ],
)
def test_a_bad_file_adds_nothing(log, there, spoil, reason):
    play(log, speed_game(**SPRINT), *LANE_1_WINS)
    play(log, speed_game(), ThrowDice((3, 4)))
    lines = spoil("".join(export_log(log))).splitlines()
    with pytest.raises(Refused, match=f"The file mine.jsonl .*{reason}"):
        import_log(there, lines, "mine.jsonl")
    assert list_games(there) == ([], [])


@pytest.mark.parametrize("ending", ["", "-wal", "-shm"])
def test_an_export_never_replaces_the_log(log, db, ending):
    with pytest.raises(Refused, match="is the log itself"):
        write_file(db.with_name(db.name + ending), export_log(log), db)
