"""The records, and replaying a game."""

import pytest
from playwright.sync_api import expect

from tests.support.processes import run
from tests.ui.web.browsing import LARGE_TV, PHONE, TV, follow, look, shows, tap

TOM = "Tom <b>&</b> Bartholomew Featherstonehaugh"
AN_IDEA_THAT_PASSES = ["6", "Castle", "submit", "1", "1 1", "1", "2", "1", "3", "1", "3 1"]


@pytest.fixture
def phone(serve, visit):
    """Mia has won two races of three, and the Ideas game."""
    for lines in (["3 4", "1 1"], ["1 1", "4 4"], ["1 2", "1 1", "6 5", "1 1"]):
        run("play", "speed", "Mia", TOM, "--laps=1", "--lap-length=7", lines=lines)
    rules = "--set=milestones=300:3,500:4,700:5", "--set=wait_turns=0"
    run("play", "ideas", "Mia", TOM, *rules, lines=[*AN_IDEA_THAT_PASSES, "1", "1 2 3"])
    return visit(serve("serve").remote)


def look_at_every_size(name, page):
    for width, height in (TV, LARGE_TV, PHONE):
        page.set_viewport_size({"width": width, "height": height})
        look(name, page)


def test_the_records_lead_to_each_players_page(phone):
    look_at_every_size("home-with-games", phone)
    follow(phone, "Records")
    expect(phone.locator(".wins li").first).to_contain_text("3 of 4")
    expect(phone.locator(".rivalry")).to_contain_text("3 : 1")
    follow(phone, "The Ideas game")
    passed = phone.locator("figure", has_text="Passed").first
    expect(passed.locator("b")).to_have_text(["1", "0"])
    expect(passed.locator("rect:not(.rest)").first).to_have_attribute("width", "100.0%")
    look_at_every_size("records", phone)
    follow(phone, TOM)
    expect(phone.locator("h1")).to_have_text(TOM)
    expect(phone.locator(".portrait b")).to_have_text(["4", "1", "1"])
    expect(phone.locator(".rivalry")).to_contain_text("1 : 3")
    look_at_every_size("player", phone)


def test_the_dices_fairness(phone):
    follow(phone, "Records")
    follow(phone, "Are the dice fair?")
    shows(phone, "They look uneven")
    expect(phone.locator(".chart b")).to_have_text(["18", "3", "4", "3", "1", "2"])
    look_at_every_size("dice", phone)


def test_a_finished_game_is_replayed_move_by_move(phone):
    phone.goto(phone.url.replace("/home", "/games/3"))
    expect(phone.locator(".podium .place-1")).to_contain_text("Mia")
    look_at_every_size("replay", phone)
    tap(phone, "One move back")
    shows(phone, "Mia: move 11.")
    phone.get_by_role("slider").fill("1")
    shows(phone, "Mia: move 3.")
    expect(phone.locator('[data-piece="Mia"]')).to_have_attribute("data-steps", "3")
    look("replay-move", phone)
    tap(phone, "Replay")
    expect(phone.locator(".podium")).to_be_visible()
    expect(phone.locator("#where")).to_have_text("4 of 4")


def test_what_does_not_exist_is_explained(serve, visit):
    table = serve("serve")
    phone = visit(f"{table.remote}/records")
    shows(phone, "Nobody has played yet")
    for path, problem in (
        ("records/dice", "No dice have been thrown"),
        ("records/player?name=Ghost", 'Nobody called "Ghost" has played'),
        ("games/7", "There is no game 7"),
        (f"games/{10**30}", "There is no game"),
    ):
        phone.goto(f"{table.remote}/{path}")
        shows(phone, problem)
    look("problem", phone)
