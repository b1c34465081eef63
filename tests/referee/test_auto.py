"""`auto`: the software throws for a player until that player is needed."""

import pytest

from adapters.device import KeyPress, Presence, Sender
from companion.referee.views import view_of
from companion.store.errors import LogError
from tests.support.ideas import SUBMITTED, ideas_table, row
from tests.support.space_race import started
from tests.support.tables import Seated, reloaded, words


def test_it_throws_up_to_the_next_choice_and_one_undo_takes_it_all_back(log):
    table = ideas_table(log)
    assert "stops throwing for Red" in table.type("auto")
    thrown = table.view
    assert (thrown.prompt.kind, table.view.rolling_for) == ("text", ())
    assert thrown.moves > 1
    assert view_of(reloaded(table.match)) == thrown
    table.type("undo")
    assert table.view.moves == 0
    table.type("auto")
    assert (table.view.moves, table.view.board) == (thrown.moves, thrown.board)


def test_it_stops_at_every_event_and_nowhere_else(log):
    table = ideas_table(log, ideas=1)
    table.type(*SUBMITTED)
    news = ("Staff Pick", "article", "viral", "badge!", "Time is up", "review")
    while table.view.prompt:
        table.type("auto")
        *quiet, last = (
            " ".join(saying.text for saying in message.texts)
            for message in table.report.messages
            if hasattr(message, "texts")
        )
        assert any(word in last for word in news)
        assert not any(word in " ".join(quiet) for word in news)


def test_after_a_long_run_it_says_where_the_piece_ends_up(log):
    table = ideas_table(log)
    said = table.type(*SUBMITTED, "auto")
    assert said.endswith(f"Put Castle on stud {row(table)['supporters'] // 100}.")


def test_the_other_players_still_throw_their_own_dice(log):
    table = ideas_table(log, "Red", "Blue")
    assert "will throw for Blue" in table.type("auto blue")
    assert table.view.moves == 0
    table.type("1")
    assert (table.view.moves, table.view.prompt.who) == (2, "Red")
    assert [step.source for step in table.match.head.since(0)] == ["typed", "software"]


@pytest.mark.parametrize("line", ["auto off", "undo", "fix 1 2"])
def test_it_ends_on_request_and_when_moves_are_taken_back(log, line):
    table = ideas_table(log, "Red", "Blue")
    table.type("auto Blue", "1", line, "1")
    assert (table.view.prompt.who, table.view.rolling_for) == ("Blue", ())


def test_for_everybody_it_stops_for_everybody(log):
    table = ideas_table(log, "Red", "Blue", "Green")
    table.type("auto all")
    assert (table.view.prompt.kind, table.view.rolling_for) == ("text", ())


def test_it_makes_no_choice(log):
    table = ideas_table(log)
    table.type("6", "Castle")
    assert "Only Red can answer this" in table.refused("auto")


def test_a_trays_key_starts_it_and_its_resend_throws_nothing(log):
    table = ideas_table(log, "Red", "Blue")
    table.signal(Presence(True, "Connected."))
    press = KeyPress(Sender("tray:t", table.match.prompt_id, "boot:1"), "auto")
    for _ in range(2):
        assert table.signal(press) == "saved"
        assert table.view.moves == 1


def test_a_full_disk_stops_it_and_what_was_saved_is_announced(log, monkeypatch):
    table, add_entry = ideas_table(log), log.add_entry
    table.type(*SUBMITTED)

    def until_full(game_id, number, *rest):
        if number > 7:
            raise LogError("The disk is full.")
        add_entry(game_id, number, *rest)

    monkeypatch.setattr(log, "add_entry", until_full)
    report = table.enter("auto")
    assert "Month 2:" in words(report)
    assert "Month 3:" not in words(report)
    assert (report.messages[-1].unsaved, table.view.rolling_for, table.view.moves) == (True, (), 6)


def test_it_works_in_a_race_and_a_car_may_be_called_auto(log):
    table = Seated(log, "Red", "Auto")
    table.type("Auto 3 4")
    assert table.facts("steps") == [0, 7]
    table.type("auto all")
    assert max(table.facts("steps")) >= 28 or any(table.facts("damaged"))


def test_a_player_stands_for_all_their_ships(log):
    table = started(log, ships_per_player=2)
    table.type("auto Red", "attack r2 b1 1")
    assert (table.match.head.source, table.match.head.move.who) == ("software", "Red 2")
