"""The Ideas game through the real program: JSON, resume, show and stats."""

from tests.support.ideas import SUBMITTED, TO_1K, ideas_table
from tests.support.processes import records, run
from tests.support.tables import Seated

WON_IN_MONTH_9 = (*TO_1K, *["4 6"] * 6, "1 2 3")
DEVELOPED_TO_1K = ("6", "Ship", "develop", "1 1", "1", "keep", "3", "3 6", "1 1")


def play(*arguments, lines):
    done = run("play", "ideas", *arguments, "--dice", "typed", "--json", lines=lines)
    assert (done.returncode, records(done, "error")) == (0, [])
    return records(done, "status")


def test_one_status_follows_each_line_and_resume_carries_on_between_two_dice():
    statuses = play("Red", lines=[*TO_1K, "2"])
    assert len(statuses) == len(TO_1K) + 2
    assert [status["prompt"]["kind"] for status in statuses[:4]] == [
        "dice",
        "text",
        "choice",
        "dice",
    ]
    first, last = records(run("resume", "--json", lines=["6"]), "status")
    assert first == statuses[-1]
    assert last["board"] == {"round": 7, "pool": 11, "waiting": [], "scores": {"Red": 1000}}
    assert last["rows"] == [
        {
            "name": "Castle",
            "player": "Red",
            "stage": "to_10k",
            "month": 4,
            "supporters": 2300,
            "popular": True,
            "badge": 1000,
            "milestone": 5000,
            "months_left": 14,
            "developed": False,
            "staff_pick": False,
            "fate": None,
        }
    ]


def test_show_gives_each_life_from_the_stored_result():
    last = play("Red", lines=["6", "Flop", "develop", "6 6", *WON_IN_MONTH_9])[-1]
    assert records(run("show", "--json")) == [last]
    shown = run("show").out
    assert "Flop (Red, developed): rejected at Submit." in shown
    assert "Castle (Red): passed the review, after 10,000 supporters in month 9." in shown
    assert "Viral (V): months 4, 5, 6, 7, 8 and 9." in shown
    assert all(deadline in shown for deadline in ("1K by 12", "5K by 18", "10K by 24"))


def test_show_gives_the_lives_so_far_of_an_unfinished_game(log):
    ideas_table(log).type(*DEVELOPED_TO_1K)
    shown = run("show").out
    assert "Ship (Red, developed): still live, with 1,300 supporters in month 4." in shown
    assert "Staff Pick (S): month 3." in shown


def test_an_option_of_another_game_is_refused(db):
    done = run("play", "ideas", "A", "--laps", "2")
    assert (done.returncode, "laps" in done.err, db.exists()) == (2, True, False)


def test_a_rules_file_and_the_quick_option(tmp_path):
    file = tmp_path / "rules.toml"
    file.write_text("[ideas]\nmilestones = [[100, 2], [200, 3], [300, 4]]\n")
    last = play("Red", "--quick", "--rules", str(file), lines=["1", "1", "1", *SUBMITTED[1:], "1"])[
        -1
    ]
    assert (last["board"]["pool"], last["rows"][0]["badge"]) == (1, 100)


def test_stats_add_up_finished_and_unfinished_games_by_player(log):
    ideas_table(log, "Red").type(*WON_IN_MONTH_9)
    ideas_table(log, "RED").type(*DEVELOPED_TO_1K)
    ideas_table(log, "Blue").type(*WON_IN_MONTH_9, "undo")
    ideas_table(log, "Green")
    Seated(log, "Red", "Blue").type("3 4")
    red, blue = records(run("stats", "ideas", "--json"))
    one_of_each = {"ideas": 1, "badges_1k": 1, "badges_5k": 1, "badges_10k": 1}
    assert red == {
        "type": "stats",
        "game": "ideas",
        "player": "Red",
        **{"games": 2, "unfinished": 1, "wins": 1, "streak": 1, "best_streak": 1},
        **{"rating": None, "against": {}, "best_heats": []},
        **one_of_each | {"ideas": 2, "badges_1k": 2, "reviews": 1, "passed": 1},
        **{"fastest_1k": 3, "fastest_5k": 6, "fastest_10k": 9},
        "developed": one_of_each | {"badges_5k": 0, "badges_10k": 0, "reviews": 0, "passed": 0},
        "plain": one_of_each | {"reviews": 1, "passed": 1},
    }
    assert (blue["wins"], blue["reviews"], blue["badges_10k"]) == (0, 0, 1)
    assert [record["game"] for record in records(run("stats", "--json"))] == ["speed"] * 2 + [
        "ideas"
    ] * 2 + ["all"] * 2

    text = run("stats", "ideas", env={"COLUMNS": "40"}).out
    assert max(map(len, text.splitlines())) <= 40
    assert "(all), plain 2 2 (100%)" in " ".join(text.split())


def test_stats_of_nothing_and_of_no_game():
    assert "has not been played yet" in run("stats", "ideas").out
    assert run("stats", "chess").returncode == 2


def test_a_damaged_game_does_not_hide_the_others_from_stats(log):
    ideas_table(log, "Red").type(*WON_IN_MONTH_9)
    ideas_table(log, "Blue").type(*TO_1K)
    log.query("UPDATE entries SET checksum = 0 WHERE game_id = 2 AND number = 3")
    done = run("stats", "ideas")
    assert (done.returncode, "Red" in done.out, "game 2" in done.err) == (1, True, True)


def test_numbers_come_from_a_rules_file_and_from_set(tmp_path):
    file = tmp_path / "rules.toml"
    file.write_text("first_month_supporters = [0, 0, 0, 0, 0, 400]\nidea_faces = [5, 6]\n")
    options = ("--rules", str(file), "--set", "stage_4_supporters=100,200,300,0,0,500")
    last = play("Red", *options, lines=["5", *SUBMITTED[1:], "6", "6"])[-1]
    assert last["rows"][0]["supporters"] == 900


def test_an_impossible_number_starts_no_game(db):
    done = run("play", "ideas", "Red", "--set", "viral=250")
    assert (done.returncode, db.exists()) == (2, False)
    assert 'viral cannot be "250": use a multiple of 100' in done.err


def test_the_odds_are_shown_as_percentages():
    shown = " ".join(run("odds", "ideas").out.split())
    assert "rejected 2.8% 2.8%" in shown
    assert "passes the review 18.3% 21.0%" in shown
