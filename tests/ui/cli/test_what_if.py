"""`odds`, `simulate` and `--odds`, through the real program."""

import csv
import json
import os
import signal
import subprocess

import psutil
import pytest

from companion.catalogue import OUR_GAMES
from tests.support.processes import COMPANION, PATIENCE, records, run, wait_until
from tests.support.races import PLAY, THROWS


def odds(*arguments):
    return json.loads(run("odds", *arguments, "--json").out)


def test_odds_of_a_heat():
    found = odds("speed", "--laps", "2", "--lap-length", "28", "--nitro", "never")
    assert found == {"win": pytest.approx([0.502011, 0.497989], abs=5e-7)}
    assert "When the inner car should fire" in run("odds", "speed").out


def test_odds_of_an_idea_follow_the_settings():
    found = odds("ideas")
    assert {kind: [round(p, 6) for p in fates.values()] for kind, fates in found.items()} == {
        "plain": [0.027778, 0.128111, 0.258153, 0.338728, 0.064097, 0.183133],
        "developed": [0.027778, 0.099954, 0.238136, 0.350321, 0.073581, 0.210230],
    }
    assert " ".join(found["plain"]) == "rejected no_badge badge_1k badge_5k failed_review passed"
    assert odds("ideas", "--set", "milestones=100:9,200:10,300:11")["plain"]["passed"] > 0.7


def test_odds_of_an_attack():
    found = odds("space-race", "--attack", "3", "--defence", "0")
    assert found["damage"] == [1 / 8, 3 / 8, 3 / 8, 1 / 8]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("odds bmx", "try companion simulate bmx"),
        ("odds space-race --attacker evade", "focus, calculate, force and lock"),
        ("simulate speed --policy wild", "use late, best, early or never"),
        ("simulate speed --compare laps", "is no comparison"),
        ("simulate speed --games 0", "--games"),
        ("play ideas Red --odds", "has no odds of winning"),
    ],
)
def test_a_question_that_cannot_be_answered(line, reason):
    done = run(*line.split())
    assert (done.returncode, done.out) == (2, "")
    assert reason in done.err


def test_live_chances_are_off_unless_asked_for():
    plain, shown = (
        run(*PLAY, "--dice=typed", "--json", *flag, lines=THROWS[:14]) for flag in ([], ["--odds"])
    )
    assert "chance" not in plain.out
    statuses = records(shown, "status")
    assert round(statuses[7]["rows"][1]["chance"], 6) == 0.248027
    assert [row["chance"] for row in statuses[-1]["rows"]] == [1, 0]
    assert "decided it" in records(shown, "notice")[-1]["message"]


@pytest.mark.parametrize(("line", "is_loaded"), [("3 4", False), ("hint", True)])
def test_numpy_loads_only_for_odds(line, is_loaded):
    done = run(*PLAY, "--dice=typed", lines=[line], env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert ("numpy" in done.err) == is_loaded


@pytest.mark.parametrize("game", OUR_GAMES)
def test_one_seed_gives_one_result_and_nothing_is_logged(game, db):
    games = {"ideas": "40", "bmx": "60", "speed": "600"}.get(game, "3500")
    one, three, other = (
        records(run("simulate", game, "--games", games, "--json", *more.split()))
        for more in ("--seed=1 --workers=1", "--seed=1 --workers=3", "--seed=2")
    )
    assert one == three
    assert one[0]["figures"] != other[0]["figures"]
    assert all(f["low"] <= f["mean"] <= f["high"] for f in one[0]["figures"].values())
    assert not db.parent.exists()


def test_a_comparison_in_each_form():
    question = ("simulate", "speed", "--games=200", "--seed=1", "--compare", "laps=1,3")
    rows = csv.DictReader(run(*question, "--format=csv").out.splitlines())
    turns = {row["variant"]: float(row["mean"]) for row in rows if row["figure"] == "turns"}
    assert 2.5 * turns["laps=1"] < turns["laps=3"] < 3.5 * turns["laps=1"]
    for form in ("table", "chart"):
        shown = run(*question, "--format", form).out
        assert all(text in shown for text in ("laps=3", f"{turns['laps=3']:.2f}", "95%"))


def test_it_says_that_only_attacks_are_simulated():
    assert "only its attacks are simulated" in run("simulate", "space-race", "--games=9").out


def test_ctrl_c_prints_what_is_known_and_leaves_no_worker():
    command = [*COMPANION, "simulate", "speed", "--games=1000000", "--workers=2", "--json"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
    ) as process:
        parent = psutil.Process(process.pid)
        wait_until(lambda: sum(child.cpu_times().user for child in parent.children()) > 1)
        workers = parent.children()
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=PATIENCE)
    result = json.loads(out)
    assert (process.returncode, result["complete"]) == (130, False)
    assert err.decode() == f"Stopped after {result['games']:,} of 1,000,000.\n"
    assert not any(worker.is_running() for worker in workers)
