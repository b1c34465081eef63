"""House rules at the command line: fairness, rule books, comparisons and tournaments."""

import re

import pytest

from companion.app.rule_books import all_books, books_folder, find_book, save_book
from companion.catalogue import OUR_GAMES, find_game
from tests.support.processes import records, run

FAMILY = ["--laps=1", "--set=head_start=Mia:6", "--set=pit=yes"]


def rows(done, *facts):
    return [
        tuple(row[fact] for fact in ("name", *facts)) for row in records(done, "status")[0]["rows"]
    ]


def test_play_says_who_is_favoured_and_its_offer_can_be_typed_back():
    said = run("play", "speed", "Dad", "Mia", "--set=dice=3,2").out
    assert re.search(r"Dad is favoured: Dad 7\d.\d% and Mia 2\d.\d% \(exact", said)
    even, _, for_mia = re.findall(r"--set (head_start=\d+,\d+)", said)
    assert "It is even" in run("play", "speed", "Dad", "Mia", "--set=dice=3,2", "--set", even).out
    (odds,) = records(run("odds", "speed", "--set=dice=3,2", "--set", for_mia, "--json"))
    assert odds["win"][1] == pytest.approx(2 / 3, abs=0.02)
    assert "favoured" not in run("play", "speed", "Dad", "Mia").out


def test_saving_house_rules_says_who_is_favoured():
    said = run("rules", "save", "speed", "Fast", "--set=dice=Dad:3").out
    assert "Dad is favoured: Dad 75.4% and Lane 2 24.6%" in said
    assert "An even game: --set head_start=0,16." in said
    assert "favoured" not in run("rules", "save", "speed", "Long", "--laps=3").out
    too_far = run("rules", "save", "speed", "Far", "--set=head_start=Mia:60")
    assert too_far.returncode == 0
    assert "cannot be worked out. The setting head_start cannot be 60" in too_far.out


def test_a_rule_book_is_saved_chosen_passed_on_and_deleted(tmp_path):
    assert "Saved Our Way" in run("rules", "save", "speed", "Our Way", *FAMILY).out
    played = run("play", "speed", "Dad", "mia", "--rules=our way", "--json")
    assert rows(played, "steps") == [("Dad", 0), ("mia", 6)]
    without = run("play", "speed", "Dad", "Tom", "--rules=Our Way")
    assert "The rules for Mia are left out" in without.out
    assert "Mia wins exactly" in run("odds", "speed", "--rules=Our Way").out
    run("rules", "export", "speed", "our way", "-o", str(file := tmp_path / "ours.toml"))
    assert run("rules", "delete", "speed", "Our Way").returncode == 2
    run("rules", "delete", "speed", "Our Way", "--yes")
    assert records(run("rules", "--json")) == []
    assert 'for the game "speed", not bmx' in run("play", "bmx", "--rules", str(file)).err
    (book,) = records(run("rules", "import", str(file), "--json"))
    assert book["settings"] == {"laps": 1, "head_start": {"Mia": 6}, "pit": True}
    assert "It has Our Way" in run("play", "speed", "--rules=Our Wya").err


def test_the_last_games_rules_can_be_saved_and_replace_others_only_with_a_yes():
    run("rules", "save", "speed", "Family", "--laps=3")
    run("play", "speed", "Dad", "Mia", "--set=nitros=0,3")
    assert run("rules", "save", "speed", "family").returncode == 2
    assert records(run("rules", "--json"))[0]["settings"] == {"laps": 3}
    run("rules", "save", "speed", "family", "--yes")
    (book,) = records(run("rules", "--json"))
    assert book["settings"] == {"nitros": {"Dad": 0, "Mia": 3}}


@pytest.mark.parametrize(
    ("key", "given"),
    list(
        zip(
            OUR_GAMES,
            [
                {"dice": "3, Mia:4", "nitros": "0,5"},
                {"milestones": "500:6,900:9,2000:20", "rejection_faces": "none", "viral": 2000},
                {"track": "canyon", "puddle_spaces": "none", "bot_names": "Zip, Zap"},
                {"laps": 2},
            ],
            strict=True,
        )
    ),
)
def test_a_book_holds_each_games_settings_whole(key, given):
    game = find_game(key)
    assert game.settings.read(save_book(game, "x", given).given(game)) == game.settings.read(given)


def test_any_name_stays_a_name_inside_the_folder():
    game, names = (
        find_game("speed"),
        ["../../up", "CON", "🏁", "🚗", "a b", "a-b", '"]\\', "ü" * 60],
    )
    for laps, name in enumerate(names, 3):
        assert save_book(game, name, {"laps": laps}).file.parent == books_folder()
    assert [find_book(game, name).given(game)["laps"] for name in names] == list(range(3, 11))


def test_a_damaged_book_is_named_and_the_others_work():
    run("rules", "save", "speed", "Good", "--laps=3")
    (books_folder() / "torn.toml").write_text("[rule_book")
    (books_folder() / "edited.toml").write_text(
        '[rule_book]\nname="E"\ngame="speed"\n[speed]\ndice=9'
    )
    listing = run("rules")
    assert (listing.returncode, "Good" in listing.out, len(all_books().books)) == (1, True, 2)
    assert "torn.toml is not TOML" in listing.err
    assert 'In the rule book "E", the setting dice' in listing.err


def test_odds_are_compared_as_percentages_and_as_json():
    table = run("odds", "ideas", "--compare=viral=1000,2000").out
    assert re.search(r"plain idea: passes the review +18.3% +\d\d.\d%", table)
    run("rules", "save", "speed", "Fast", "--set=dice=3,2")
    usual, fast = records(run("odds", "speed", "--compare=rules=usual,Fast", "--json"))
    assert (usual["variant"], round(usual["win"][0], 6)) == ("rules=usual", 0.501032)
    assert fast["win"] == records(run("odds", "speed", "--set=dice=3,2", "--json"))[0]["win"]
    assert "players=3: estimates" in run("odds", "speed", "--laps=1", "--compare=players=2,3").out
    assert "mean damage" in run("odds", "space-race", "--compare=attack=2,3").out
    assert "no policy" in run("odds", "speed", "--compare=policy=late,best").err


def test_numbers_stay_with_their_racers_in_a_tournament_through_absence_and_a_new_name():
    names, own = ["Ann", "Ben", "Cy", "Di"], ["--set=dice=1,2,3,4", "--set=head_start=Cy:3"]
    made = run("tournament", "new", "Cup", *names, *own, "--absent=Ben", "--format=round-robin")
    assert "Di is favoured" in made.out
    for command in (["add", "Ben"], ["rename", "Cy", "Cyrus"], ["add", "Cy"]):
        assert run("tournament", *command, "--yes").returncode == 0
    seen = set()
    for _ in range(10):
        heat = run("tournament", "next", "--json", lines=["retire 1"])
        seen.update(rows(heat, "dice", "steps"))
    assert seen == {("Ann", 1, 0), ("Ben", 2, 0), ("Cyrus", 3, 3), ("Di", 4, 0), ("Cy", 2, 0)}


@pytest.mark.parametrize("rule", ["dice=3,2", "dice=Zed:3", "head_start=B:56"])
def test_a_tournament_refuses_numbers_that_fit_no_heat(rule):
    done = run("tournament", "new", "Cup", "A", "B", "C", "--set", rule)
    assert (done.returncode, rule.partition("=")[0] in done.err) == (2, True)


def test_a_new_name_in_a_heat_still_counts_for_its_racer():
    run("tournament", "new", "Cup", "A", "B", "--format=single", "--laps=1", "--lap-length=5")
    run("tournament", "next", lines=["rename A Ace", "5 5", "1 1"])
    assert records(run("tournament", "standings", "--json"))[0]["winners"] == ["A"]
    assert {one["player"]: one["steps"] for one in records(run("stats", "--json"))} == {
        "A": 10,
        "B": 2,
    }
