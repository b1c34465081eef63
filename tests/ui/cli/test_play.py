import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.processes import COMPANION, records, run
from tests.support.races import BOTH_VERSIONS, PLAY, STEPS_AFTER_TURN, THROWS, steps

TYPED = (*PLAY, "--dice", "typed")
GOLDEN = Path(__file__).parents[2] / "golden"


@pytest.mark.parametrize(("lap_length", "throws"), BOTH_VERSIONS)
def test_the_real_race_typed(lap_length, throws):
    done = run(*TYPED, "--lap-length", str(lap_length), "--json", lines=THROWS[:throws])
    statuses = records(done, "status")
    assert done.returncode == 0
    assert [status["over"] for status in statuses] == [False] * throws + [True]
    assert [steps(status) for status in statuses[2::2]] == STEPS_AFTER_TURN[: throws // 2]
    assert (statuses[-1]["winners"], statuses[-1]["prompt"]) == (["Mustang"], None)
    assert records(run("show", "--json")) == statuses[-1:]


@pytest.mark.parametrize("script", sorted(GOLDEN.glob("*.in")), ids=lambda path: path.stem)
def test_golden_transcript(script):
    """A script's first line is a comment that holds its command line."""
    arguments = script.read_text("utf-8").splitlines()[0].split()[2:]
    done = run(*arguments, data=script.read_bytes())
    assert done.out == script.with_suffix(".out").read_text("utf-8")


def test_the_status_has_the_documented_fields():
    status = records(run(*TYPED, "--json", lines=THROWS[:7]))[-1]
    assert status["prompt"].pop("id").endswith("-8")
    usual = {"damaged": False, "nitro": True, "nitros": 1, "dice": 2, "retired": False}
    assert status == {
        "type": "status",
        "id": 1,
        "game": "speed",
        "board": {},
        "heat": None,
        "series": None,
        "moves": 7,
        "over": False,
        "winners": [],
        "places": [],
        "commands": ["nitro", "place"],
        "overrules": ["set", "retire", "laps", "rename"],
        "prompt": {
            "who": "Camaro",
            "kind": "dice",
            "count": 2,
            "max": 3,
            "sides": 6,
            "text": "Camaro, throw 2 dice",
        },
        "rows": [
            {"name": "Mustang", "steps": 30, "lap": 2, **usual},
            {"name": "Camaro", "steps": 16, "lap": 1, **usual},
        ],
    }


def test_one_status_follows_each_line_and_an_error_comes_before_it():
    lines = ["\ufeff# a heat\r", "", "3 4 # good\r", "3 7", "help", "4" * 5000, "quit", "4 4"]
    found = [r for r in records(run(*TYPED, "--json", lines=lines)) if r["type"] != "event"]
    kinds = "status status error status notice status error status status"
    assert [record["type"] for record in found] == kinds.split()
    assert found[-1]["moves"] == 1


def test_resume_show_and_games():
    run(*TYPED, lines=THROWS[:8])
    run("play", "speed", "A", "B", "--dice", "typed")
    first = records(run("resume", "1", "--dice", "typed", "--json", lines=THROWS[8:14]), "status")
    assert (first[0]["moves"], first[-1]["over"]) == (8, True)
    assert [(g["id"], g["winners"]) for g in records(run("games", "--json"))] == [
        (1, ["Mustang"]),
        (2, []),
    ]
    assert "Mustang, Camaro: won by Mustang" in run("games").out
    assert "8. turn 4: Camaro's 6 6 6" in run("show", "--moves").out
    assert "Next: A, throw 2 dice" in run("show", "2").out
    assert not records(run("resume", "--dice", "typed", "--json", lines=["undo"]))[-1]["over"]


def test_without_a_terminal_the_bare_command_takes_the_defaults():
    def names(*lines):
        status = records(run("--json", "--dice", "rng", lines=lines))[-1]
        return status["id"], [row["name"] for row in status["rows"]]

    assert names("roll") == (1, ["Red", "Blue"])
    assert names(*["roll"] * 120) == (1, ["Red", "Blue"])
    assert names() == (2, ["Blue", "Red"])


def test_a_seed_repeats_the_dice_and_no_seed_does_not():
    def rolled(*seed):
        done = run(*TYPED, *seed, "--laps", "9", "--json", lines=["roll"] * 20)
        return [steps(status) for status in records(done, "status")]

    assert rolled("--seed", "0") == rolled("--seed", "0")
    assert rolled() != rolled()


def test_the_hint_at_the_end_is_a_command_that_resumes_the_game(tmp_path):
    bare = {"PATH": "/usr/bin:/bin"}
    done = run(*TYPED, "--db", tmp_path / "my games.db", lines=["3 4"], env=bare)
    hint = shlex.split(done.out.splitlines()[-1])
    resumed = subprocess.run(hint, input=b"", capture_output=True, env=os.environ | bare)
    assert b"carries on after 1 move" in resumed.stdout


def test_the_demo_plays_a_whole_heat():
    last = records(run("demo", "--seed", "1", "--json"))[-1]
    assert last["over"]
    assert max(steps(last)) >= 56


def test_names_stay_text():
    names = ["[red]A[/red]", "\x1b[2J\x9b赤\x07", "'; DROP TABLE games; --"]
    outputs = [run("play", "speed", *names, "--dice", "typed", lines=["3 4", "4 4", "\x1b[1m"])]
    outputs += [run("show", "--moves"), run("games")]
    for done in outputs:
        assert "[red]A[/red]" in done.out
        assert "\\x1b[2J\\x9b赤\\x07" in done.out
        assert not {"\x1b", "\x9b", "\x07"} & set(done.out)
    assert [row["name"] for row in records(run("show", "--json"))[0]["rows"]] == names


def test_a_narrow_ascii_pipe():
    env = {"COLUMNS": "40", "PYTHONIOENCODING": "ascii"}
    done = run("play", "speed", "Zoë", "赤", "--dice", "rng", lines=["help", *THROWS], env=env)
    assert "Zoe wins!" in " ".join(done.out.split())
    assert max(map(len, done.out.splitlines())) <= 40


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ((*PLAY, "--laps", "0"), "from 1 to 20"),
        ((*PLAY, "--set", "lapz=2"), "lapz does not exist"),
        ((*PLAY, "--set", "laps"), "KEY=VALUE"),
        ((*PLAY, "mustang"), "Two cars are called"),
        ((*PLAY, "--dice", "magic"), "use auto, typed"),
        ((*PLAY, "--dice", "lines"), "needs a port"),
        ((*PLAY, "--rules", "/dev/zero"), "over 1 MB"),
        ((*PLAY, "--rules", "absent.toml"), "cannot be read"),
        ((*PLAY, "--\x1b[2J"), "No such option"),
        (("play", "chess"), "type speed"),
    ],
)
def test_a_bad_start_is_one_sentence_and_logs_nothing(db, arguments, reason):
    done = run(*arguments, "--json")
    (error,) = records(done)
    assert (done.returncode, error["type"], done.err.count("\n")) == (2, "error", 1)
    assert reason in error["message"]
    assert "\x1b" not in done.err
    assert not db.exists()


def test_a_reader_that_goes_away_ends_the_game_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*COMPANION, *TYPED], input=b"3 4\n", stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_game_without_a_device_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "companion", *TYPED]
    report = subprocess.run(command, input="3 4\n", capture_output=True, text=True).stderr
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in report.splitlines()}
    assert "pydantic" in loaded
    assert "companion.tournament" not in report
    assert not loaded & {"serial", "prompt_toolkit", "bleak", "cv2", "numpy", "starlette"}
