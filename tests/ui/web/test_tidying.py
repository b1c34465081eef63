"""Seasons, series and tidy records in the browser."""

from datetime import date

from playwright.sync_api import expect

from tests.support.processes import records, run
from tests.ui.web.browsing import add_players, answer, follow, look, shows, start_game, tap
from tests.ui.web.organising import answer_question, asked, enter_result, said, schedule, section

SPRINT = ("--laps=1", "--lap-length=7", "--dice=typed")


def first_wins(*names):
    run("play", "speed", *names, *SPRINT, lines=["5 5", "1 1"])


def wins():
    return {one["player"]: one["wins"] for one in records(run("stats", "speed", "--json"))}


def test_a_season_gets_a_new_night_and_an_older_one(serve, visit):
    run("tournament", "new", "Opening", "Mia", "Tom", "--format=single")
    run("tournament", "record", "1", "Tom")
    phone = visit(serve("serve").remote)
    follow(phone, "Tournaments and seasons")
    phone.get_by_label("A new season's title").fill("Winter")
    phone.get_by_label("Nights that count").fill("1")
    look("tournaments", phone)
    tap(phone, "Begin the season")
    said(phone, "The season Winter has begun")
    follow(phone, "New night")
    tap(phone, "The racers of Opening", "Knockout", "Start")
    said(phone, "Club night is a night of Winter")
    enter_result(phone, 1, "Mia")
    assert schedule()["over"]
    follow(phone, "companion: home")
    follow(phone, "Tournaments and seasons")
    follow(phone, "Opening")
    section(phone, "More")
    tap(phone, "Winter")
    said(phone, "Opening is a night of Winter")
    follow(phone, "The table of Winter")
    rows = [row.split() for row in phone.locator("tbody tr").all_inner_texts()]
    assert rows == [
        ["1", "Mia", "10", "1", "(6)", "10", "latest", "night"],
        ["2", "Tom", "10", "1", "10", "(6)", "latest", "night"],
    ]
    look("season", phone)
    follow(phone, "Print")
    shows(phone, "Points in brackets are dropped")


def test_players_are_merged_renamed_and_given_a_car(serve, visit):
    for names in (("David", "Dad"), ("Davd", "Dad"), ("Mustang", "Dad")):
        first_wins(*names)
    served = serve("serve")
    phone = visit(served.url(f"{served.root}/records"))
    look("records-since", phone)
    follow(phone, "Players and games")
    follow(phone, "Davd")
    phone.get_by_label("This is the same person as").select_option("Dad")
    tap(phone, "Merge")
    asked(phone, "Davd and Dad met in game 2")
    answer_question(phone, "No")
    phone.get_by_label("This is the same person as").select_option("David")
    tap(phone, "Merge")
    said(phone, "Davd is now another name for David")
    phone.get_by_label("A car whose games count here").fill("Mustang")
    tap(phone, "Give")
    said(phone, "David drives Mustang")
    phone.get_by_label("Another name").fill("Dave")
    tap(phone, "Rename")
    said(phone, "David is now Dave")
    assert wins() == {"Dave": 3, "Dad": 0}
    look("player-tidying", phone)
    tap(phone, "Undo renaming David to Dave")
    said(phone, "Took back renaming")
    assert wins() == {"David": 3, "Dad": 0}
    look("tidying", phone)


def test_a_game_is_hidden_and_one_is_added_with_its_date(serve, visit):
    first_wins("David", "Dad")
    served = serve("serve")
    phone = visit(served.url(f"{served.root}/games/1"))
    tap(phone, "Leave it out of the records")
    said(phone, "Game 1 is hidden")
    assert wins() == {}
    follow(phone, "Records")
    follow(phone, "Players and games")
    tap(phone, "Count it in the records again")
    said(phone, "counts in the records again")
    phone.get_by_label("The players, with the winner first").fill("Dad, Davd")
    phone.get_by_label("Date").fill("2026-03-14")
    tap(phone, "Add the game")
    answer_question(phone, "Yes, David")
    said(phone, "on 14 March 2026: Dad, then David")
    assert wins() == {"David": 1, "Dad": 1}
    phone.goto(served.url(f"{served.root}/games/2"))
    shows(phone, "Played without the companion")
    look("added-game", phone)
    follow(phone, "Records")
    phone.get_by_label("Since").fill(str(date.today()))
    tap(phone, "Show")
    expect(phone.locator(".wins li").first).to_contain_text("1 of 1")


def test_a_slip_in_a_name_is_questioned_and_a_series_stops_when_it_is_decided(serve, visit):
    first_wins("David", "Dad")
    served = serve("serve")
    phone, tv = visit(served.url(f"{served.root}/new?table=1")), visit(served.watch)
    tap(phone, "Remove David", "Remove Dad")
    phone.get_by_label("A new player's name").fill("Davd")
    tap(phone, "Add")
    asked(phone, "Do you mean David?")
    look("slip", phone)
    answer_question(phone, "Yes, David")
    add_players(phone, "Dad")
    tap(phone, "Best of 3")
    start_game(phone)
    answer(phone, "David, throw", "5", "5")
    answer(phone, "Dad, throw", "1", "1")
    shows(tv, "Best of 3: David 1, Dad 0.")
    look("series", phone, tv)
    answer(phone, "David wins", "Next game")
    answer(phone, "Dad, throw", "1", "1")
    answer(phone, "David, throw", "5", "5")
    shows(phone, "David 2, Dad 0. David wins the best of 3!")
    expect(phone.get_by_role("button", name="Rematch")).to_have_count(0)


def test_after_a_shared_first_place_in_an_added_game_comes_the_third(serve, visit):
    run("games", "add", "speed", "David", "=", "Dad", "Mia")
    phone = visit(f"{serve('serve').remote}/games/1")
    expect(phone.get_by_role("listitem")).to_have_text(["1st David and Dad", "3rd Mia"])
