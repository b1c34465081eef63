"""One table, driven by typed actions."""

import sqlite3
from contextlib import closing

import pytest

from companion.app.games import game_details, new_setup
from companion.app.tables.actions import (
    ClearTable,
    JoinTournament,
    NextHeat,
    RaceHeat,
    ResumeGame,
    StartGame,
)
from companion.app.tables.table import Input, Table, TableOptions
from companion.app.tables.unfinished import find_unfinished
from companion.app.tournaments.actions import RecordHeat, UndoDecision, finishing_order
from companion.catalogue import find_game
from companion.engine.moves import Answer, Command
from companion.referee import actions, views
from companion.referee.actions import Confirm, Fix, Insist, Play, Roll, ThrowDice, Undo
from companion.store.rows import PHONE, Origin
from tests.support.app import LANE_1_WINS, do, new_cup, refusal_of, speed_game


@pytest.fixture
def table(log):
    table = Table(log, TableOptions(confirms_corrections=True))
    table.begin(speed_game())
    return table


def steps(table):
    return [row.facts["steps"] for row in table.view.game.board.rows]


@pytest.mark.parametrize(
    ("action", "code", "data"),
    [
        (Undo(), "nothing_to_undo", {}),
        (Fix(9, ()), "no_such_move", {}),
        (Confirm(True), "no_question", {}),
        (Insist(), "nothing_doubted", {}),
        (actions.Rematch(), "game_not_over", {}),
        (Play(()), "no_move", {}),
        (Play((Roll("Zed", "turn 1"),)), "nothing_to_roll", {}),
        (NextHeat(), "no_tournament", {}),
        (UndoDecision(), "no_tournament", {}),
        (ResumeGame(7), "no_such_game", {}),
        (JoinTournament(1), "no_tournaments", {}),
        (ThrowDice((3, 7)), "no_such_face", {"expected": "numbers from 1 to 6, like 3 4"}),
    ],
)
def test_a_refusal_has_a_code_and_data_and_changes_nothing(table, action, code, data):
    refusal = refusal_of(table, action)
    assert (refusal.code, refusal.data) == (code, data)


def test_moves_that_are_given_together_count_together_or_not_at_all(table):
    nitro, throw = Command("nitro", {"car": "Mia"}), Answer("Mia", "turn 1", (1, 2, 3))
    assert refusal_of(table, Play((nitro, throw, throw)))
    do(table, Play((nitro, throw, Roll("Tom", "turn 1"))))
    assert table.view.game.moves == 3
    assert do(table, Undo()).view.game.moves == 0


def test_a_fix_waits_for_a_yes_and_is_logged_as_its_senders(table, db):
    do(table, ThrowDice((3, 4)))
    fix = Fix(1, (Answer("Mia", "turn 1", (1, 1)),))
    assert table.take(Input(fix, PHONE)).view.game.confirmation.code == "fix"
    assert steps(table) == [7, 0]
    table.take(Input(Confirm(True), PHONE))
    assert (steps(table), table.referee.match.head.source) == ([2, 0], "phone")
    with closing(sqlite3.connect(db)) as raw:
        sql = "SELECT source FROM entries WHERE kind = 'correction'"
        assert raw.execute(sql).fetchall() == [("phone",)]


def test_a_fix_has_to_answer_the_move_that_it_replaces(table):
    do(table, ThrowDice((3, 4)))
    for moves in ((), (Answer("Tom", "turn 1", (1, 1)),)):
        assert "does not answer move 1" in refusal_of(table, Fix(1, moves)).text


def test_a_doubt_is_shared_by_the_keyboard_and_the_devices_but_not_by_phones(log):
    table = Table(log)
    table.begin(StartGame(new_setup(find_game("bmx"), ["Red"], {"bots": 0, "slipstream": "0"})))
    for _ in range(2):  # A bag holds two fives.
        do(table, Play((table.view.game.prompt.answer("5"),)))
    again = Play((table.view.game.prompt.answer("5"),))
    assert table.take(Input(again, PHONE)).refusal.code == "doubtful"
    assert refusal_of(table, Insist()).code == "nothing_doubted"
    assert table.take(Input(again, Origin("tray:test"))).refusal.code == "doubtful"
    assert do(table, Insist()).view.game.moves == 3


def test_what_changes_nothing_is_told_only_to_a_private_sender(table):
    wanted = (actions.Hint(), Undo(), ThrowDice((3, 4)))
    reports = [table.take(Input(action, PHONE, is_private=True)) for action in wanted]
    assert [report.is_public for report in reports] == [False, False, True]


def test_the_view_is_worked_out_once_a_move(table, monkeypatch):
    worked_out = []
    monkeypatch.setattr(
        "companion.referee.referee.view_of",
        lambda match: worked_out.append(1) or views.view_of(match),
    )
    do(table, ThrowDice((3, 4)), actions.Hint(), ThrowDice((1, 2)))
    assert (table.view.game.moves, len(worked_out)) == (2, 2)


def test_a_cleared_table_leaves_its_game_to_be_carried_on(table, log):
    assert do(table, ThrowDice((3, 4)), ClearTable()).view.id == ""
    (offer,) = find_unfinished(log)
    assert offer.action == ResumeGame(1)
    assert do(table, offer.action).view.game == game_details(log, 1).view


def test_an_organisers_change_to_later_heats_waits_for_a_yes(log):
    cup, table = new_cup(log, "single", "ABCD"), Table(log)
    table.begin(JoinTournament(cup.id))
    for _ in range(3):
        do(table, RaceHeat(table.view.call.heat), *LANE_1_WINS, NextHeat())
    first = cup.state.lineups[1]
    reversal = RecordHeat(first, finishing_order(first, first.racers[1:]))
    for yes, heats_left in ((False, 0), (True, 1)):
        title, heat = do(table, reversal).view.call.needs_yes.details
        assert ("A is the champion" in title, "Its result is set aside" in heat) == (True, True)
        view = do(table, Confirm(yes)).view
        assert (view.call.needs_yes, view.tournament.state.heats_left) == (None, heats_left)


def test_a_rematch_in_a_tournament_is_the_next_heat(log):
    table = Table(log)
    table.begin(JoinTournament(new_cup(log, "single", "ABCD").id, race_at_once=True))
    assert refusal_of(table, UndoDecision()).code == "heat_under_way"
    assert do(table, *LANE_1_WINS, actions.Rematch()).view.game.players == ("B", "C")


def test_a_heat_whose_game_is_damaged_starts_again(log):
    cup, first = new_cup(log, "single", "AB"), Table(log)
    first.begin(JoinTournament(cup.id, race_at_once=True))
    do(first, ThrowDice((3, 4)))
    first.close()
    log.query("UPDATE entries SET checksum = 0 WHERE number = 2")
    report = (table := Table(log)).begin(JoinTournament(cup.id, race_at_once=True))
    assert "game 1 is damaged" in report.messages[-1].text
    assert "heat 1 starts again" in report.messages[-1].text
    do(table, *LANE_1_WINS)
    assert not cup.state.heats_left
