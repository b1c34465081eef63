"""Kinds of damage that random hits seldom cause, and mending from a sound export."""

from random import Random

import pytest

from companion.app.checking import check_log, repair_log
from companion.app.records.players import player_statistics
from companion.app.records.tidying_games import list_games
from companion.app.tables.actions import JoinTournament, ResumeGame
from companion.catalogue import find_game
from companion.referee.actions import ThrowDice
from companion.store.errors import LogError
from companion.store.log import Log
from tests.support.app import LANE_1_WINS, SPRINT, new_cup, speed_game
from tests.support.logs import export_text, exported, import_text, play, sql, write_old_log
from tests.support.tables import Seated


@pytest.fixture
def text(db):
    """The export of a log with a tournament, its heat as game 1, and then game 2. Both are over."""
    with Log(db) as log:
        play(log, JoinTournament(new_cup(log, "single", "ABCD").id, True), *LANE_1_WINS)
        play(log, speed_game(**SPRINT), *LANE_1_WINS)
        return export_text(log)


@pytest.mark.parametrize(
    ("damage", "kind"),
    [
        ("UPDATE entries SET body = body || ' ' WHERE id = 2", "game"),
        ("DELETE FROM entries WHERE id = 2", "game"),
        ("DELETE FROM results WHERE entry_id = 3", "game"),
        ("UPDATE games SET settings = '' WHERE id = 1", "game"),
        ("DELETE FROM seats WHERE game_id = 1", "game"),
        ("UPDATE decisions SET checksum = 0 WHERE number = 2", "tournament"),
        ("DELETE FROM decisions", "tournament"),
    ],
)
def test_an_import_mends_what_is_damaged_in_its_place(db, text, damage, kind):
    sql(db, damage)
    with Log(db) as log:
        assert [(one.kind, one.number) for one in check_log(log).damaged] == [(kind, 1)]
        counts = import_text(log, text)
        assert {key for key in counts if key[1] != "known"} <= {
            (kind, "restored"),
            (kind, "continued"),
        }
        assert check_log(log).damaged == []
        assert sorted(map(str, exported(export_text(log), kind))) == sorted(
            map(str, exported(text, kind))
        )


def test_mending_keeps_newer_moves_and_is_left_undone_if_the_export_is_too_old(log):
    play(log, speed_game(), ThrowDice((1, 2)))
    text = export_text(log)
    play(log, ResumeGame(1), ThrowDice((3, 4)))
    log.write("UPDATE entries SET checksum = 0 WHERE number = 2")
    assert import_text(log, text) == {("game", "restored"): 1}
    assert log.saved_game(1).moves == 2
    log.write("UPDATE entries SET checksum = 0 WHERE number = 3")
    assert import_text(log, text) == {("game", "forked"): 1}


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM entries WHERE id = 6",
        "DELETE FROM entries WHERE id = 3",
        "UPDATE entries SET game_id = 67 WHERE id = 3",
    ],
)
def test_a_lost_last_row_is_reported_and_spoils_no_later_game(db, text, damage):
    sql(db, damage)
    with Log(db) as log:
        play(log, speed_game(), ThrowDice((1, 2)))
        findings = check_log(log)
    assert (findings.is_sound, findings.damaged) == (False, [])
    assert findings.losses[0].startswith("The log has lost 1 row.")


def test_a_log_that_was_emptied_is_not_called_sound(db, text):
    db.write_bytes(b"")
    with Log(db, writing=False) as log:
        assert "although its copies are not" in check_log(log).losses[0]


@pytest.mark.parametrize("version", [2, 3])
def test_damage_to_the_first_page_costs_nothing_or_is_named(tmp_path, version):
    write_old_log(sound := tmp_path / "sound.db", version)
    with Log(sound, writing=False) as log:
        text = export_text(log)
    rng, data, repaired = Random(version), sound.read_bytes(), 0
    for attempt in range(40):
        damaged = bytearray(data)
        damaged[rng.randrange(data.index(b"CREATE") - 30, 4096)] ^= 1 << rng.randrange(8)
        (path := tmp_path / f"{attempt}.db").write_bytes(damaged)
        try:
            with Log(path, writing=False) as log:
                findings, rescued = check_log(log), export_text(log)
        except LogError as failure:
            assert "damaged" in str(failure)  # noqa: PT017 - Most attempts raise nothing.
            continue
        assert rescued == text or findings.damaged
        if not findings.has_sound_pages:
            repair_log(path)
            repaired += rescued == text
        with Log(path) as log:
            assert export_text(log) == rescued
            play(log, speed_game(), ThrowDice((1, 2)))
    assert repaired > 20


def test_a_name_that_was_damaged_in_an_older_format_is_noticed(db):
    write_old_log(db, 2)
    sql(db, "UPDATE seats SET name = 'Rob' WHERE name = 'Bob'")
    with Log(db, writing=False) as log:
        assert (len(list_games(log).failures), len(player_statistics(log).failures)) == (1, 1)


@pytest.mark.parametrize("damage", ["DELETE FROM seats", "UPDATE seats SET player = 'x'"])
def test_what_is_exported_from_a_damaged_older_log_can_be_imported(db, damage):
    write_old_log(db, 2)
    sql(db, damage)
    with Log(db, writing=False) as log, Log(None) as other:
        player_statistics(log)
        assert import_text(other, export_text(log))["tournament", "added"] == 1


def test_an_older_race_that_ended_with_no_winner_is_sound(db):
    with Log(db) as log:
        Seated(log, "Mia", game=find_game("bmx"), bots=2, bots_only=True).type("finish")
    sql(db, "UPDATE games SET is_upgraded = 1")
    with Log(db) as log:
        assert log.saved_game(1).result.outcome.places == ()
        assert check_log(log).is_sound
