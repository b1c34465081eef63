"""No command harms a log, and damage to one game or tournament stays there."""

import os
import resource
import subprocess
from pathlib import Path

import pytest

from companion.app.tables.actions import JoinTournament
from companion.referee.actions import ThrowDice
from companion.store.log import Log
from tests.support.app import LANE_1_WINS, new_cup, speed_game
from tests.support.logs import change_bytes, exported, play, sql
from tests.support.processes import COMPANION, records, run

WRITERS = [("export",), ("tournament", "export", "-o")]


def fill(path):
    """Tournament 1 with its heat as game 1, tournament 2, and then games 2 and 3."""
    with Log(path) as log:
        play(log, JoinTournament(new_cup(log, "single", "ABCD").id, True), *LANE_1_WINS)
        new_cup(log, "single", ["Ida", "Jo"])
        play(log, speed_game("Ann", "Bob", lap_length=31), ThrowDice((3, 4)))
        play(log, speed_game("Cy", "Dee", lap_length=47), ThrowDice((2, 6)))
    return path


@pytest.fixture
def home(db):
    return fill(db)


def files_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("writer", WRITERS, ids=" ".join)
def test_no_log_and_nothing_beside_one_is_written_over(home, tmp_path, writer):
    club = fill(tmp_path / "club.db")
    (tmp_path / "link.csv").symlink_to(club)
    os.link(home, tmp_path / "hard.csv")
    before = files_in(tmp_path)
    beside = [
        f"{log}{end}"
        for log in (home, club)
        for end in ("", "-wal", "-journal", ".token", ".tables", ".colours")
    ]
    copy = next(Path(f"{club}.backups").iterdir())
    for file in (*beside, tmp_path / "link.csv", tmp_path / "hard.csv", copy, f"{club}.locks/x"):
        done = run(*writer, str(file))
        assert (done.returncode, "name another file" in done.err) == (2, True), file
    assert files_in(tmp_path) == before


def test_a_log_is_not_opened_under_a_name_that_would_harm_another(home, tmp_path):
    other = fill(tmp_path / "club-journal")
    (tiny := tmp_path / "tiny").write_text("x")
    before = files_in(tmp_path)
    for name in (f"{home}-wal", str(other).removesuffix("-journal"), str(tiny)):
        assert run("play", "speed", "A", "B", "--db", name).returncode == 1
    with home.open("ab") as output:
        assert subprocess.run([*COMPANION, "export"], stdout=output).returncode == 2
    assert files_in(tmp_path) == before


def test_a_file_is_written_whole_or_not_at_all(home, tmp_path):
    (file := tmp_path / "out" / "all.jsonl").parent.mkdir()
    file.write_text("earlier")
    done = run(
        "export",
        str(file),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    assert (done.returncode, "cannot be written" in done.err) == (2, True)
    assert files_in(file.parent) == {file: b"earlier"}


@pytest.mark.parametrize("writer", WRITERS, ids=" ".join)
def test_a_full_disk_gets_one_sentence_and_a_closed_pipe_none(home, writer):
    assert (
        run(*writer, "/dev/full").err == "/dev/full cannot be written: No space left on device.\n"
    )
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMPANION, *writer, "-"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.stderr == b""


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_joined_exports_come_in_through_standard_input(home, tmp_path, encoding):
    texts = [run("export", "--db", str(log)).out for log in (home, fill(tmp_path / "club.db"))]
    data = b"".join(text.encode(encoding) for text in texts)
    done = run("import", "--db", str(tmp_path / "new.db"), data=data)
    assert done.out == "6 games added.\n4 tournaments added.\n"


def test_a_refused_import_does_not_even_make_a_log(db):
    assert run("import", data=b"Name,Den").returncode == 2
    assert not db.exists()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"value":[2,6]', b'"value":[3,6]'),
        (b'"value":[2,6]', b'"value":[\xff,6]'),
        (b'"lap_length": 47', b'"lap_length": 41'),
    ],
)
def test_a_damaged_game_is_named_and_the_others_go_on(home, tmp_path, old, new):
    file = tmp_path / "all.jsonl"
    run("export", str(file))
    change_bytes(home, old, new)
    for command in (["show", "3"], ["resume"], ["games"], ["stats"], ["export", str(file)]):
        done = run(*command)
        assert (done.returncode, "game 3 is damaged" in done.err) == (1, True), command
    assert len(exported(file.read_text(), "game")) == 2
    assert len(exported((tmp_path / "all.earlier-1.jsonl").read_text(), "game")) == 3
    assert (
        "The file lacks 1 game or tournament"
        in run("import", str(file), "--db", str(tmp_path / "new.db")).out
    )
    (found,) = records(done := run("check", "--json"))
    assert (done.returncode, [(one["kind"], one["id"]) for one in found["damaged"]]) == (
        1,
        [("game", 3)],
    )
    guided = run()
    assert (guided.returncode, "game 3 is damaged" in guided.err) == (0, True)
    assert records(run("resume", "2", "--json", lines=["1 2"]))[-1]["moves"] == 2


@pytest.mark.parametrize("damaged", [1, 2])
def test_a_damaged_tournament_is_named_and_the_others_go_on(home, damaged):
    sql(
        home,
        f"UPDATE decisions SET body = replace(body, 'Cup', 'Cap') WHERE tournament_id = {damaged}",
    )
    listed = run("tournament", "list")
    assert (listed.returncode, f"tournament {damaged} is damaged" in listed.err) == (0, True)
    assert [line.endswith("(damaged)") for line in listed.out.splitlines()] == [
        damaged == 1,
        damaged == 2,
    ]
    assert records(run("tournament", "standings", "-t", "Cup", "--json"))[0]["id"] == 3 - damaged
    assert run("tournament", "standings", str(damaged)).returncode == 1
    assert run().returncode == run("resume", "1").returncode == 0
    assert len(exported(run("export").out, "tournament")) == 1
    assert f"Tournament {damaged} is damaged" in run("check").out


def test_check_says_that_all_is_well_and_changes_nothing(home, tmp_path):
    before = files_in(tmp_path)
    done = run("check", "--repair")
    assert done.returncode == 0
    assert "3 games and 2 tournaments" in done.out
    assert "Everything is sound." in done.out
    assert files_in(tmp_path) == before


def test_a_lost_index_costs_no_game_and_is_repaired(home):
    ((page,),) = sql(home, "SELECT rootpage FROM sqlite_master WHERE name LIKE '%index_entries_1'")
    whole = run("export").out
    with home.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    assert (len(records(run("games", "--json"))), run("export").out) == (3, whole)
    assert "companion check" in run("resume", lines=["1 2"]).err
    assert "again with --repair" in run("check").out
    assert run("check", "--repair").returncode == 0
    assert run("export").out == whole
    assert records(run("resume", "--json", lines=["1 2"]))[-1]["moves"] == 2


def test_the_way_back_that_check_shows_restores_a_game(home, tmp_path, pytestconfig):
    change_bytes(home, b'"value":[2,6]', b'"value":[3,6]')
    for line in run("check").out.splitlines()[-2:]:
        environment = os.environ | {"PYTHONPATH": str(pytestconfig.rootpath)}
        subprocess.run(line, shell=True, check=True, cwd=tmp_path, env=environment)
    assert records(run("show", "3", "--json"))[0]["rows"][0]["steps"] == 8
    assert run("check").returncode == 0


def test_a_log_whose_start_is_destroyed_is_not_written_over(home, tmp_path):
    club = fill(tmp_path / "club.db")
    club.write_bytes(bytes(4096) + club.read_bytes()[4096:])
    assert run("export", str(club)).returncode == 2
    assert "go back to a copy" in run("check", "--db", str(club)).err


def test_an_import_counts_what_it_mends(home):
    whole = run("export").stdout
    change_bytes(home, b'"value":[2,6]', b'"value":[3,6]')
    (counts,) = records(run("import", "--json", data=whole))
    assert (counts["restored"], counts["games"]["known"]) == (1, 3)


def test_check_offers_no_copy_that_lacks_the_damaged_game(home):
    run("play", "speed", "Eve", "Fay", lines=["5 1"])
    change_bytes(home, b'"value":[5,1]', b'"value":[5,2]')
    assert "No copy has what is damaged" in run("check").out


def test_a_name_cannot_reorder_its_neighbours_in_a_file():
    run("tournament", "new", "Cup\u202e", "Mia\u202eX", "Tom\u2067", "--format=single")
    for options in (["--format=html"], ["--what=schedule"], ["--what=roster"]):
        text = run("tournament", "export", *options).out
        assert ("MiaX" in text, {"\u202e", "\u2067"} & set(text)) == (True, set())
