"""The home page: reaching any game, several tables, and their dice."""

from playwright.sync_api import expect

from tests.rigs.pixels_die import FakePixelsDie
from tests.support.processes import run, wait_until
from tests.ui.web.browsing import (
    add_players,
    answer,
    asks,
    facts,
    follow,
    look,
    shows,
    start_game,
    tap,
)

SPRINT = ("--laps=1", "--lap-length=7")


def section(page, name):
    return page.get_by_role("region", name=name, exact=True)


def start_at_a_free_table(table, *names):
    """As the form does. Returns the table's path."""
    players = [{"name": name, "colour": "red"} for name in names]
    status, reply = table.post(
        f"{table.root}/new/start", draft={"game_key": "speed", "players": players}
    )
    assert status == 200, reply
    return reply["go"]


def test_every_unfinished_and_finished_game_can_be_reached(serve, visit):
    run("play", "speed", "Ann", "Ben", *SPRINT, lines=["3 4", "1 1"])
    for number in range(10):
        run("play", "speed", f"Driver {number}", "Tom", lines=["1 2"])
    table = serve("serve")
    phone, tv = visit(table.remote), visit(table.watch)
    asks(phone, "Tom, throw")  # The newest is carried on by itself.
    follow(phone, "Home")
    expect(section(phone, "Unfinished").get_by_role("listitem")).to_have_count(8)
    look("home", phone)
    follow(phone, "Show older games")
    follow(phone, "Driver 0")
    look("unfinished-game", phone)
    phone.get_by_role("button", name="Carry on at table 1").click()
    phone.wait_for_url("**/tables/1")
    answer(phone, "Tom, throw", "2", "2")
    shows(tv, "Driver 0")
    assert facts("steps", ["2"]) == [3, 4]

    follow(phone, "Home")
    expect(section(phone, "Unfinished")).to_contain_text("Driver 9")
    section(phone, "Finished").get_by_role("link").click()
    phone.get_by_role("button", name="Open at table 2").click()
    asks(phone, "Ann wins!")


def test_the_result_still_shows_after_a_restart_at_the_finish(serve, visit, restart):
    run("play", "speed", "Mia", "Tom", *SPRINT, lines=["3 4"])
    table = serve("serve")
    phone = visit(table.remote)
    answer(phone, "Tom", "1", "1")
    asks(phone, "Mia wins!")
    table = restart(table)
    for page in (visit(table.watch), visit(table.remote)):
        expect(page.locator(".podium .place-1")).to_contain_text("Mia")


def test_the_home_page_follows_what_another_program_plays(serve, visit):
    phone = visit(serve("serve").remote)
    look("first-visit", phone)
    run("play", "speed", "Zoë", "Max", lines=["3 4"])
    expect(section(phone, "Unfinished")).to_contain_text("Zoë")


def test_two_tables_have_their_own_games_and_links_through_a_restart(serve, visit, restart):
    table = serve("serve")
    start_at_a_free_table(table, "Mia", "Tom")
    organiser = visit(f"{table.remote}/new")
    tap(organiser, "Remove Mia", "Remove Tom")
    add_players(organiser, "Ana", "Bo")
    start_game(organiser)
    assert organiser.url.endswith("/tables/2")
    links = [table.links_of(number) for number in (1, 2)]
    (first, first_tv), (second, second_tv) = (
        [visit(table.url(path)) for path in two] for two in links
    )
    answer(second, "Ana, throw", "1", "2")
    table = restart(table, first, first_tv, second, second_tv)
    answer(first, "Mia, throw", "3", "4")
    answer(second, "Bo, throw", "5", "6")
    shows(first_tv, "Mia: move 7.")
    shows(second_tv, "Bo: move 11.")
    expect(second.get_by_role("link", name="Home")).to_have_count(0)
    organiser.goto(table.remote)
    expect(section(organiser, "Tables").get_by_role("listitem")).to_have_count(2)
    look("two-tables", organiser)


def test_a_game_that_has_just_begun_is_not_replaced_unseen(serve, visit):
    table = serve("serve")
    phone = visit(f"{table.remote}/new")
    add_players(phone, "Ana", "Bo")
    start_at_a_free_table(table, "Mia", "Tom")
    tap(phone, "Start")
    shows(phone, "Another game has just begun at table 1")
    phone.get_by_role("button", name="Table 2").click()
    start_game(phone)
    assert "Mia" in table.snapshot()["asked"]


def test_a_tray_is_given_to_another_table_and_stays_there(serve, visit, restart, board):
    dice = f"serial:{board.port}"
    table = serve("serve", dice=dice)
    start_at_a_free_table(table, "Mia", "Tom")
    second = start_at_a_free_table(table, "Ana", "Bo")
    phone = visit(f"{table.remote}/home")
    expect(section(phone, "Tables").get_by_role("listitem").first).to_contain_text("are connected")
    follow(phone, "Links and dice of table 2")
    expect(phone.locator(".device[role=status]")).to_have_text("This table has no device.")
    phone.get_by_role("button", name="Now at table 1").click()
    expect(phone.locator(".device[role=status]")).to_contain_text("Connected.")
    look("table", phone)

    table = restart(table, phone, dice=dice)
    expect(phone.locator(".device[role=status]")).to_contain_text("Connected.")
    wait_until(board.ready_prompt)
    for key in "34#":
        board.press(key)
    wait_until(lambda: "Bo, throw" in table.snapshot(base=second)["asked"])
    assert "Mia, throw" in table.snapshot()["asked"]
    tap(phone, "No device: tap each throw")
    expect(phone.locator(".device[role=status]")).to_have_text("This table has no device.")


def test_smart_dice_are_found_and_shared_out(serve, visit, bluez):
    for number, name in enumerate(("Ruby", "Jade"), 1):
        bluez.add(FakePixelsDie(name, number))
    table = serve("serve")
    phone = visit(f"{table.remote}/tables/1/settings")
    tap(phone, "Look for Bluetooth trays and dice", "The Pixels die Ruby", "The Pixels die Jade")
    expect(phone.locator('[aria-pressed="true"]')).to_have_count(2)
    expect(phone.locator(".device[role=status]")).to_contain_text("Connected.")
    phone.goto(f"{table.remote}/tables/2/settings")
    phone.get_by_role("button", name="Jade").click()
    expect(phone.locator(".device[role=status]")).to_contain_text("Connected.")
    expect(phone.get_by_role("button", name="Now at table 1")).to_contain_text("Ruby")


def test_a_search_without_bluetooth_says_why(serve, visit):
    phone = visit(f"{serve('serve').remote}/tables/1/settings")
    tap(phone, "Look for Bluetooth trays and dice")
    expect(phone.locator("#error")).to_contain_text("Bluetooth")
    expect(phone.locator("#error")).to_be_in_viewport(ratio=1)


def test_the_guided_start_offers_the_pages(terminal, visit):
    console = terminal("--port=0", "--dice=typed")
    console.shows("To play on phones and a TV, type phones")
    console.enter("phones", "May phones on this network join?")
    console.enter("no", "Play: http://127.0.0.1")
    phone = visit(next(word for word in console.text.split() if "/r/" in word))
    follow(phone, "New game")
    add_players(phone, "Mia", "Tom")
    start_game(phone)
    console.shows("Mia, throw 2 dice")
