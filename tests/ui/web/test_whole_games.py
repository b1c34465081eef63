"""Each game from the home page to its end: by taps, on two phones, corrected, through a restart."""

from playwright.sync_api import expect

from tests.support.processes import records, run, wait_until
from tests.ui.web.browsing import (
    add_players,
    answer,
    asks,
    facts,
    follow,
    look,
    open_move,
    press,
    settled,
    shows,
    start_game,
    take_seat,
    tap,
    tick,
)


def begin(serve, visit, game, *taps):
    """Mia sets the game up. Tom joins by the table's own link."""
    table = serve("serve")
    mia, tv = visit(table.remote), visit(table.watch)
    shows(tv, "Waiting for a game")
    follow(mia, "New game")
    add_players(mia, "Mia", "Tom")
    tap(mia, game, *taps)
    look(f"new-{game}", mia)
    start_game(mia)
    tom = visit(table.url(table.links_of(1)[0]))
    take_seat(mia, "Mia")
    take_seat(tom, "Tom")
    return table, mia, tom, tv


def after_a_restart(restart, table, mia, tom, tv):
    table = restart(table, mia, tom, tv)
    wait_until(lambda: table.snapshot()["free_seats"] == [])
    expect(mia.locator(".seat")).to_have_text("Mia")
    expect(tom.locator(".seat")).to_have_text("Tom")
    return table


def winners():
    return records(run("show", "--json"))[0]["winners"]


def test_speed_champions(serve, visit, restart):
    table, mia, tom, tv = begin(serve, visit, "Speed Champions", "Laps: less")
    answer(mia, "Mia, throw 2 dice", "3", "4")
    answer(tom, "Tom, throw 2 dice", "6", "6")
    shows(tv, "Engine blown!")
    answer(mia, "Mia, throw 2 dice", "Nitro", "Yes")
    answer(mia, "Mia, throw 3 dice", "5", "5", "4")
    look("speed", mia, tom, tv)

    open_move(tom, 2)
    tap(tom, "6", "5")
    look("speed-preview", tom)
    tap(tom, "Put it right")
    shows(tv, "Corrected")
    table = after_a_restart(restart, table, mia, tom, tv)

    tap(mia, "Move", "Tom", "Back one")
    shows(mia, "Tom stands 10 past the line")
    look("speed-place", mia)
    tap(mia, "It stands there")
    settled(mia)
    assert facts("steps") == [21, 10]
    while "wins" not in (asked := table.snapshot()["asked"]):
        answer(*((mia, asked, "4", "5") if asked.startswith("Mia") else (tom, asked, "1", "2")))
    for page in (mia, tom, tv):
        asks(page, "Mia wins!")
    look("speed-over", mia, tv)
    assert winners() == ["Mia"]


def test_the_ideas_game(serve, visit, restart):
    table, mia, tom, tv = begin(serve, visit, "The Ideas game")
    answer(mia, "Mia, throw 1 die", "5")
    open_move(mia, 1)
    tap(mia, "6", "Put it right")
    answer(mia, "what is your idea called?", "That is its name")
    answer(mia, "submit or develop?", "Submit it now")
    good_throws = {"to submit": "11", "month 1 ": "2", "now the": "6", "review": "123", "": "3"}
    for move in range(100):
        asked = table.snapshot()["asked"]
        if "wins" in asked:
            break
        if move == 12:
            look("ideas", mia, tom, tv)
            table = after_a_restart(restart, table, mia, tom, tv)
        if asked.startswith("Tom"):
            answer(tom, asked, "1")
        else:
            answer(mia, asked, *next(dice for text, dice in good_throws.items() if text in asked))
    for page in (mia, tom, tv):
        asks(page, "Mia wins!")
    look("ideas-over", mia, tv)
    assert winners() == ["Mia"]


def test_bmx(serve, visit, restart):
    hidden = "The computer draws, and only your phone shows your tokens"
    park = "Our park: a slope and two puddles"
    table, mia, tom, tv = begin(serve, visit, "Flamme Rouge BMX", "Bots: more", park, hidden)
    rounds = 0
    while "wins" not in (asked := table.snapshot()["asked"]):
        if "secret" in asked:
            page = tom if "Tom" in asked else mia
            asks(page, "in secret")
            for _ in range(int(page.locator(".controls .pad").get_attribute("data-taps"))):
                press(page, page.locator(".controls .keys button:enabled").last)
            settled(page)
        elif "weather" not in asked:
            answer(tom, asked, "1", *"1" * ("2 dice" in asked))  # The bot's.
        elif (rounds := rounds + 1) == 2:
            look("bmx", mia, tom, tv)
            tap(mia, "Tom", "Exhaustion tokens", "5")
            shows(tv, "Tom has five tokens")
            tap(mia, "Undo")
            shows(tv, "Took back")
            table = after_a_restart(restart, table, mia, tom, tv)
        else:
            answer(mia, "weather", "1")
    for page in (mia, tom, tv):
        asks(page, f"{winners()[0]} wins!")
    look("bmx-over", mia, tv)


def test_the_space_race(serve, visit, restart):
    taps = "Gates: less", "Gates: less"
    table, mia, tom, tv = begin(serve, visit, "X-Wing Space Race", *taps)
    look("space-race-start", mia, tv)
    tap(mia, "Mia 1", "Gate 1")
    tap(tom, "Tom 2", "Gate 1")
    shows(tv, "Tom 2: gate 1.")
    tap(mia, "Mia 1", "Attack", "Tom 2")
    asks(mia, "which range?")
    tick(mia, "Range 2")
    tap(mia, "Done")
    answer(mia, "throw 3 attack dice", "hit", "hit", "crit")
    answer(tom, "throw 2 defence dice", "blank", "focus")
    shows(tv, "Tom 2 loses 2 shields and takes 1 faceup card")
    look("space-race", mia, tv)

    open_move(tom, 6)
    tap(tom, "evade", "evade", "Put it right")
    shows(tv, "Corrected")
    table = after_a_restart(restart, table, mia, tom, tv)
    assert facts("shields") == [2, 2, 2, 1]

    tap(mia, "Mia 2", "Gate 1")
    shows(tv, "Mia 2: gate 1.")
    answer(tom, "Round 1", "End the round")
    asks(mia, "Round 2")
    tap(mia, "Tom 1", "Damage", "1 hit")
    tap(mia, "Mia 2", "Gate 2")
    shows(tv, "the finish!")
    answer(tom, "Round 2", "End the round")
    for page in (mia, tom, tv):
        asks(page, "Mia wins!")
    look("space-race-over", mia, tv)
    assert winners() == ["Mia"]
