"""What the released program stored still opens, and its commands still print the same JSON.

These tests import nothing from companion/, so they hold however the code is arranged. A failure
here means that users' logs or scripts would break: mend the program, never the fixtures.
"""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.release.recordings import comparable, differences, read_fixture, shape_of
from tests.support.processes import run

COMMANDS = json.loads(read_fixture("commands.json"))
RECORDINGS = COMMANDS["recordings"]
GAMES_IN_THE_LOG = 11
DRAWN_AGAIN = {"filling the log": ["--json", "tournament", "drop", "Lu"]}
"""The release drew every open heat again after this command, which made the printed sheet wrong.
From there on, who is in which lane differs, so only the records' fields and types are compared."""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, pytestconfig):
    """The commands run in a folder that holds the files that they name."""
    for name, text in (COMMANDS["files"] | {"export.jsonl": read_fixture("export.jsonl")}).items():
        (tmp_path / name).write_text(text, "utf-8")
    monkeypatch.chdir(tmp_path)
    # From there, Python would otherwise find an installed companion instead of this checkout.
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))


@pytest.fixture
def released_log(db):
    db.parent.mkdir()
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(read_fixture("log.sql"))


def records(done):
    return [json.loads(line) for line in done.out.splitlines()]


def replay(name, frozen_games=0):
    """Run a recording's commands and compare each one's output. Returns the last one's records."""

    def kind(record):
        return record.get("event") or record.get("topic") or record.get("type")

    def prepared(found):
        return [comparable(r, has_frozen_ids=0 < r.get("id", 0) <= frozen_games) for r in found]

    is_drawn_again = False
    for command in RECORDINGS[name]:
        is_drawn_again = is_drawn_again or command["arguments"] == DRAWN_AGAIN.get(name)
        done = run(*command["arguments"], lines=command["input"])
        released, today = command["records"], records(done)
        line = " ".join(["companion", *command["arguments"]])
        assert done.returncode == command["status"], f"{line}\n{done.err}"
        assert list(map(kind, today)) == list(map(kind, released)), line
        released, today = prepared(released), prepared(today)
        if is_drawn_again:
            released, today = list(map(shape_of, released)), list(map(shape_of, today))
        found = list(differences(released, today, "records"))
        assert not found, "\n".join([line, *found[:10]])
    return records(done)


def play_everything_to_the_end():
    games = replay("playing on", GAMES_IN_THE_LOG)
    assert {game["game"] for game in games} == {"speed", "ideas", "bmx", "space-race"}
    assert [game["over"] for game in games] == [True] * (GAMES_IN_THE_LOG + 1)


def assert_every_row_is_exported():
    released = list(map(json.loads, read_fixture("export.jsonl").splitlines()))
    # The first line gives the format's number, which a later release may raise.
    assert list(differences(released[1:], records(run("export"))[1:], "lines")) == []


def test_a_released_log_opens_whole_and_plays_on(released_log):
    assert_every_row_is_exported()
    play_everything_to_the_end()


def test_a_released_export_is_imported_whole_and_plays_on():
    (counts,) = records(run("import", "export.jsonl", "--json"))
    assert (counts["games"]["added"], counts["tournaments"]["added"]) == (GAMES_IN_THE_LOG, 3)
    assert_every_row_is_exported()
    play_everything_to_the_end()


def test_commands_that_read_a_released_log_print_what_they_did(released_log):
    replay("reading", GAMES_IN_THE_LOG)


@pytest.mark.parametrize(
    "recording", ["filling the log", "other games", "other tournaments", "analysis"]
)
def test_commands_on_a_new_log_print_what_they_did(recording):
    replay(recording)


@pytest.mark.parametrize(
    ("today", "found"),
    [
        ({"rows": [{"lap": 1, "new": 0}], "new": 0}, []),
        ({"rows": [{"lap": 2}]}, ["r.rows[0].lap was 1, and is now 2"]),
        ({"rows": [{"lap": True}]}, ["r.rows[0].lap was 1, and is now true"]),
        ({"rows": [{"laps": 1}]}, ["r.rows[0].lap is missing"]),
        ({"rows": []}, ['r.rows was [{"lap": 1}], and is now []']),
    ],
)
def test_the_comparison_allows_new_fields_and_nothing_else(today, found):
    assert list(differences({"rows": [{"lap": 1}]}, today, "r")) == found
