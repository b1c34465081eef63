"""The lobby, and a tournament's table between its heats."""

from playwright.sync_api import expect

from tests.support.processes import records, run
from tests.support.races import PLAY
from tests.ui.web.browsing import answer, look, send, shows, tap

NAMES = ("Mia", "Tom", "Ana", "Bo", "Cy", "Dee", "Eli", "Flo")


def racers(table):
    return table.snapshot()["table"]["racers"]


def places(heat):
    return records(run("tournament", "schedule", "--json"))[0]["heats"][heat - 1]["places"]


def test_the_lobby_offers_an_unfinished_game_and_tournament_in_full(serve, visit):
    run("tournament", "new", "The Grand Birthday Cup", *NAMES, "--format=single")
    run(*PLAY, lines=["3 4"])
    table = serve("serve")
    phone, tv = visit(table.remote), visit(table.watch)
    shows(phone, "Camaro, throw")
    phone.once("dialog", lambda question: question.dismiss())
    tap(phone, "More", "Other games", "Close")
    assert table.snapshot()["table"]["mode"] == "game"
    phone.once("dialog", lambda question: question.accept())
    send(phone, "More", "Other games")
    offers = phone.get_by_role("button", name="Carry on")
    expect(offers).to_have_count(2)
    look("offers", phone, tv)
    for offer in offers.all():
        expect(offer).to_be_in_viewport(ratio=1)

    phone.get_by_label("Players").fill("Zoe")
    run("tournament", "record", "1", "Mia")
    shows(phone, "1 heat run")
    expect(phone.get_by_label("Players")).to_have_value("Zoe")

    send(phone, offers.filter(has_text="Cup").inner_text())
    answer(phone, "Heat 2", "Other games")
    send(phone, offers.filter(has_text="Mustang").inner_text())
    shows(phone, "Camaro, throw")


def test_four_lanes_are_recorded_in_finishing_order(serve, visit):
    run("tournament", "new", "Cup", *NAMES, "--lanes=4")
    table = serve("serve")
    phone, tv = visit(table.remote), visit(table.watch)
    shows(phone, "Heat 1")
    look("four-lanes", phone, tv)
    a, b, c, d = racers(table)
    tap(phone, f"{a} won on another track", "Back", f"{c} won on another track", b, "Back", d)
    look("finishing-order", phone)
    answer(phone, f"Who came after {d}?", a)
    assert places(1) == [[c], [d], [a], [b]]

    a, b, c, d = racers(table)
    answer(phone, "Heat 2", f"{b} won on another track", "The rest share a place")
    assert [sorted(place) for place in places(2)] == [[b], sorted([a, c, d])]
    answer(phone, "Heat 3", "Undo")
    shows(tv, "1 heat run")
    look("undone", phone, tv)


def test_a_double_tap_on_the_winner_names_nobody_second(serve, visit):
    run("tournament", "new", "Cup", *NAMES, "--lanes=3")
    table = serve("serve")
    phone = visit(table.remote)
    shows(phone, "Heat 1")
    first, second, _ = racers(table)
    tap(phone, f"{first} won on another track")
    phone.get_by_role("button", name=second).dispatch_event("click", {"detail": 2})
    answer(phone, f"Who came after {first}?", "The rest share a place")
    assert len(places(1)) == 2


def test_a_postponed_heat_is_called_later(serve, visit):
    run("tournament", "new", "Cup", *NAMES[:4], "--format=single")
    table = serve("serve")
    phone, tv = visit(table.remote), visit(table.watch)
    answer(phone, "Heat 1: Mia v Bo", "Not here, race later")
    expect(tv.locator("#asked")).to_have_text("Heat 2: Tom v Ana")
    look("postponed", phone, tv)
    answer(phone, "Heat 2", "Ana won on another track")
    expect(tv.locator("#asked")).to_have_text("Heat 1: Mia v Bo")


def test_the_tv_shows_a_result_that_another_program_records(serve, visit):
    run("tournament", "new", "Cup", *NAMES[:4], "--format=single")
    tv = visit(serve("serve").watch)
    expect(tv.locator("#asked")).to_have_text("Heat 1: Mia v Bo")
    run("tournament", "record", "1", "Bo")
    shows(tv, "✓ Bo")
    expect(tv.locator("#asked")).to_have_text("Heat 2: Tom v Ana")
