"""Series of games, and the commands that keep the records tidy."""

from tests.support.processes import records, run

PLAY = ("play", "speed", "David", "Dad", "--laps=1", "--lap-length=7", "--dice=typed")
FIRST, SECOND = ["5 5", "1 1"], ["1 1", "5 5"]
"""The throws with which the car that starts wins, or the other."""


def wins(*options):
    return {one["player"]: one["wins"] for one in records(run("stats", "--json", *options))}


def test_after_a_rematch_the_finish_says_how_the_day_stands():
    said = run(*PLAY, lines=[*FIRST, "rematch", *FIRST, "rematch", *FIRST]).out
    assert [line for line in said.splitlines() if "Today" in line] == [
        "Today: Dad 1, David 1.",
        "Today: David 2, Dad 1.",
    ]
    run("games", "hide", "1")
    run("play", "speed", "David", "Mia", *PLAY[4:], lines=FIRST)
    series = records(run(*PLAY, "--json", lines=FIRST))[-1]["series"]
    assert (series["wins"], series["best_of"]) == ({"David": 2, "Dad": 1}, None)


def test_best_of_three_stops_at_two_to_nil_also_after_a_restart():
    run(*PLAY, lines=SECOND)
    assert "companion resume 2" in run(*PLAY, "--best-of=3", lines=FIRST).out.replace("-m ", "")
    done = run("resume", "--dice=typed", "--json", lines=["rematch", *SECOND, "rematch"])
    assert "The series is decided (David 2, Dad 0)" in records(done, "error")[0]["message"]
    assert records(done)[-1]["series"]["winner"] == "David"
    reopened = run("resume", "--dice=typed", "--json", lines=["fix 2 1 1", "6 5", "1 1", "rematch"])
    assert records(reopened)[-1]["id"] == 4


def test_the_commands_for_players_and_games():
    run(*PLAY, lines=FIRST)
    run("play", "speed", "Davd", "Dad", "--car=Mustang", *PLAY[4:], lines=FIRST)
    assert records(run("show", "--json"))[0]["winners"] == ["Mustang"]
    refused = run("players", "merge", "Davd", "Dad")
    assert (refused.returncode, "met in game 2" in refused.out) == (2, True)
    assert "Its games count for Davd" in run("players", "rename", "Mustang", "Ferrari").err
    run("players", "merge", "Davd", "David")
    (added,) = records(run("games", "add", "speed", "Dad", "David", "--date=14.3.2026", "--json"))
    assert (wins(), wins("--since=2026-04-01")) == ({"David": 2, "Dad": 1}, {"David": 2, "Dad": 0})
    assert "Dad wins." in run("show", str(added["id"])).out
    assert "David drives Mustang." in run("players", "list").out
    david = records(run("players", "list", "--json"))[1]
    assert (david["games"], david["other_names"], david["cars"]) == (3, ["Davd"], ["Mustang"])
    assert "could be 2 January" in run("stats", "--since=1/2/2026").err


def test_a_rating_shows_only_after_ten_games_and_is_always_in_the_json():
    run(*PLAY, lines=[*FIRST, *["rematch", *FIRST] * 8])
    assert "rating" not in run("stats").out
    assert all(isinstance(one["rating"], float) for one in records(run("stats", "--json")))
    run(*PLAY, lines=FIRST)
    assert "cautious guess at skill" in " ".join(run("stats").out.split())
