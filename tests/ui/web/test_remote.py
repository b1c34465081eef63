"""Entering throws and choices on a phone."""

import re

from playwright.sync_api import expect

from tests.support.processes import records, run, wait_until
from tests.support.races import PLAY
from tests.ui.web.browsing import (
    answer,
    asks,
    button,
    delayed_request,
    facts,
    follow,
    look,
    press,
    settled,
    shows,
    start_game,
    take_back_a_tap,
    take_seat,
    tap,
)

HIDDEN_BMX = ("play", "bmx", "Ann", "Ben", "--set=bags=computer", "--set=slipstream=0")


def boxes(phone):
    settled(phone)
    buttons = phone.locator(".keys button, .roll, nav button").all()
    return [one.bounding_box() for one in buttons]


def quick_taps(page, control, count):
    """The page's clock stands still meanwhile, so they are quick on a busy computer too."""
    box = control.bounding_box()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)
    for _ in range(count):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        wait_until(lambda: not page.locator(".busy").count())
    page.clock.resume()


def test_a_throw_is_one_tap_a_die_and_no_button_ever_moves(serve, visit):
    phone = visit(serve(*PLAY).remote)
    first = boxes(phone)
    answer(phone, "Mustang, throw 2 dice", "3")
    expect(phone.locator(".slot .die")).to_have_attribute("aria-label", "3")
    assert boxes(phone) == first
    take_back_a_tap(phone)
    tap(phone, "6", "6")
    asks(phone, "Camaro, throw 2 dice")
    expect(phone.locator(".slot .die")).to_have_count(0)
    assert boxes(phone) == first
    tap(phone, "Nitro", "Yes", "1", "2", "3")
    asks(phone, "Mustang, throw 1 die")
    assert boxes(phone) == first
    answer(phone, "Mustang", "1")
    asks(phone, "Camaro, throw 2 dice")  # It has no Nitro button now.
    assert boxes(phone) == first
    assert facts("steps") == [7, 6]


def test_the_next_cars_first_die_never_fires_a_nitro(serve, visit):
    phone = visit(serve(*PLAY).remote)
    answer(phone, "Mustang", "3", "4", "5")
    asks(phone, "Camaro, throw 2 dice")
    tap(phone, "Nitro")
    look("nitro", phone)
    tap(phone, "No")
    expect(phone.locator(".slot .die")).to_have_attribute("aria-label", "5")
    assert (facts("steps"), facts("nitro")) == ([7, 0], [True, True])


def test_a_throw_by_the_computer_says_so(serve, visit):
    table = serve(*PLAY)
    phone, tv = visit(table.remote), visit(table.watch)
    answer(phone, "Mustang", "Roll for me")
    for page in (phone, tv):
        expect(page.locator(".news")).to_contain_text("The computer threw")
    answer(phone, "Camaro", "1", "2")
    shows(tv, "Camaro: move 3.")
    expect(tv.locator(".news")).not_to_contain_text("computer")
    tap(phone, "History")
    expect(phone.locator('[data-move="1"]')).to_contain_text("The computer threw")


def test_a_tap_too_many_does_nothing_to_what_comes_under_the_finger(serve, visit):
    table = serve("play", "speed", "Mia", "Tom")
    phone = visit(table.remote)
    phone.clock.install()
    phone.reload()
    quick_taps(phone, button(phone, "3"), 3)
    asks(phone, "Tom, throw 2 dice")
    expect(phone.locator(".slot .die")).to_have_count(0)

    answer(phone, "Tom", "1", "2")
    quick_taps(phone, button(phone, "Undo"), 2)
    shows(phone, "Took back Tom's 1 2")

    tap(phone, "Nitro")
    quick_taps(phone, button(phone, "Yes"), 2)  # More lies beneath it.
    asks(phone, "Tom, throw 3 dice")
    settled(phone)
    expect(phone.locator("dialog")).to_be_hidden()
    assert facts("steps") == [6, 0]


def test_a_seated_phone_answers_for_another_only_on_purpose(serve, visit):
    table = serve("play", "ideas", "Mia", "Tom")
    tom = visit(table.remote)
    take_seat(tom, "Tom")
    asks(tom, "It is Mia's turn")
    shows(tom, "Not your turn")
    look("not-your-turn", tom)
    expect(tom.locator(".keys")).to_have_count(0)
    secret, seen = tom.evaluate("localStorage.phone"), table.snapshot()["id"]
    assert table.answer(seen, "Mia", "6", phone=secret)[1]["error"] == "It is Mia's turn."

    tap(tom, "Answer for Mia", "1")
    answer(tom, "Tom, throw 1 die", "2")
    asks(tom, "It is Mia's turn")


def test_a_months_first_die_is_shown_back_and_two_choices_have_two_buttons(serve, visit):
    table = serve("play", "ideas", "Mia", "--set=develop_turns=0")
    phone, tv = visit(table.remote), visit(table.watch)
    answer(phone, "Mia", "6")
    look("title", phone)
    phone.get_by_role("textbox").fill("Castle")
    tap(phone, "That is its name")
    asks(phone, "submit or develop?")
    look("two-choices", phone)
    answer(phone, "submit or develop?", "Develop it first", "1", "1", "2")
    asks(phone, "again or keep?")
    expect(phone.locator(".controls button")).to_have_text(["Throw again", "Keep it"])
    tap(phone, "Keep it", "1", "3")
    asks(phone, "now the Staff Pick die")
    expect(phone.locator(".slot .die")).to_have_attribute("aria-label", "3")
    expect(tv.locator(".news .die")).to_have_attribute("aria-label", "3")


def test_downhill_asks_for_two_hidden_tokens_by_their_numbers(serve, visit):
    table = serve(*HIDDEN_BMX, "--set=downhill=1-7", "--set=start_positions=1 1")
    ann, ben, tv = visit(table.remote), visit(table.remote), visit(table.watch)
    shows(ann, "Who are you?")
    look("who-are-you", ann)
    press(ann, ann.locator(".controls").get_by_role("button", name="Ann"))
    asks(ann, "Ann, you are downhill: choose 2 tokens")
    table.program.send("look Ann")
    hand = re.findall(r"= (\d)", table.program.next("notice", "Ann's tokens")["message"])
    expect(ann.locator(".keys button")).to_have_text(hand)
    for page in (ben, tv):
        asks(page, "Choosing in secret: Ann and Ben")
        assert "tokens:" not in page.content()
        expect(page.locator(".keys")).to_have_count(0)
    press(ann, ann.locator(".keys button").first)
    expect(ann.locator(".slot").first).to_have_text(hand[0])
    look("hidden-tokens", ann)
    press(ann, ann.locator(".keys button").last)
    shows(ann, f"You have chosen {hand[0]} and {hand[-1]}.")
    for page in (ben, tv):
        assert "You have chosen" not in page.content()
    tap(ben, "History")
    expect(ben.locator(".moves li")).to_have_text([re.compile(r"^\s*3Ann\s*A hidden choice\s*$")])


def test_one_phone_is_passed_on_for_hidden_tokens(serve, visit):
    phone = visit(serve(*HIDDEN_BMX).remote)
    for name in ("Ann", "Ben"):
        press(phone, phone.locator(".controls").get_by_role("button", name=name))
        asks(phone, f"{name}, choose a token")
        press(phone, phone.locator(".keys button").first)
        if name == "Ann":
            shows(phone, "You have chosen")
            look("pass-it-on", phone)
            tap(phone, "Pass the phone on")
            shows(phone, "Who are you?")
    shows(phone, "Round 2")


def test_anothers_hidden_choice_is_undone_only_after_a_question(serve, visit):
    table = serve(*HIDDEN_BMX)
    ann, ben = visit(table.remote), visit(table.remote)
    take_seat(ann, "Ann")
    take_seat(ben, "Ben")
    press(ann, ann.locator(".keys button").first)
    shows(ann, "You have chosen")
    tap(ann, "Undo")
    asks(ann, "Ann, choose a token")
    press(ann, ann.locator(".keys button").first)
    shows(ann, "You have chosen")
    expect(ann.get_by_role("button", name="Pass the phone on")).to_have_count(0)
    tap(ben, "Undo")
    shows(ben, "This takes back Ann's hidden choice.")
    tap(ben, "Leave it", "Undo")
    shows(ann, "You have chosen")
    tap(ben, "Take it back")
    asks(ann, "Ann, choose a token")


def test_every_bikes_move_is_in_view(serve, visit):
    table = serve("play", "bmx", "Ann", "Ben", "Cy", "Dee", "--set=slipstream=1")
    phone, tv = visit(table.remote), visit(table.watch)
    for name, token in zip(("Ann", "Ben", "Cy", "Dee"), "5312", strict=True):
        answer(phone, f"{name}, which token", token)
    shows(phone, "Exhaustion")
    words = phone.locator(".news .words")
    assert words.evaluate("(box) => box.scrollHeight <= box.clientHeight + 1")
    expect(words.get_by_text("Dee plays 2")).to_be_in_viewport(ratio=0.99)
    look("four-bikes", phone, tv)


def test_a_token_that_should_be_gone_counts_after_a_question(serve, visit):
    table = serve("play", "bmx", "Ann", "Ben", "--set=slipstream=0")
    table.play("5 2", "5 2")
    phone = visit(table.remote)
    answer(phone, "Ann", "5")
    shows(phone, "cannot give 5")
    look("doubt", phone)
    tap(phone, "It really is so")
    answer(phone, "Ben", "1")
    assert facts("space")[0] == 15


def test_in_a_race_of_bots_any_bot_may_throw_first(serve, visit):
    phone = visit(serve("play", "bmx", "Mia", "--bots-only", "--bots=2").remote)
    tap(phone, "Yellow bot", "Is downhill", "Yellow bot", "Throw for it now", "2", "3")
    shows(phone, "Yellow bot rolls 2 and 3 downhill, moves 5")
    look("bots-only", phone)
    tap(phone, "More", "The race is over", "Mia")
    asks(phone, "Mia wins!")


def test_a_seat_is_not_kept_in_a_game_without_its_player(serve, visit):
    run("play", "speed", "Mia", "Tom", lines=["3 4"])
    table = serve("serve")
    phone = visit(table.remote)
    take_seat(phone, "Tom")
    tap(phone, "More")
    follow(phone, "New game")
    tap(phone, "Remove Tom", "Bots: more")
    start_game(phone)
    answer(phone, "Mia, throw", "1", "2")
    expect(phone.locator(".seat")).to_have_text("Everybody")
    assert table.snapshot(phone.evaluate("localStorage.phone"))["seat"] is None


def test_no_other_tap_counts_while_a_seat_is_being_taken(serve, visit):
    phone = visit(serve(*PLAY).remote)
    press(phone, phone.locator(".seat"))
    other_seat = button(phone, "Mustang").bounding_box()
    with delayed_request(phone, "seat"):
        tap(phone, "Camaro")
        phone.mouse.click(other_seat["x"] + 20, other_seat["y"] + 20)
        expect(phone.locator("#sheet-content")).to_have_class("busy")
    expect(phone.locator("dialog[open]")).to_have_count(0)
    expect(phone.locator(".seat")).to_have_text("Camaro")


def test_a_taken_seat_is_refused_and_can_be_given_up(serve, visit):
    table = serve(*PLAY)
    phone, other = visit(table.remote), visit(table.remote)
    take_seat(phone, "Camaro")
    press(other, other.locator(".seat"))
    tap(other, "Camaro (taken)")
    expect(other.get_by_role("alert").filter(has_text="Another phone has")).to_be_in_viewport()
    look("seats", other)
    press(phone, phone.locator(".seat"))
    tap(phone, "Everybody's")
    wait_until(lambda: len(table.snapshot()["free_seats"]) == 2)


def test_two_answers_make_one_move_and_the_second_is_told(serve, visit):
    table = serve(*PLAY)
    first, second = visit(table.remote), visit(table.remote)
    with delayed_request(second, "act"):
        tap(second, "5", "5")
        answer(first, "Mustang", "3", "4")
    expect(second.locator("#error")).to_contain_text("Somebody was quicker")
    look("error", second)
    assert facts("steps") == [7, 0]


def test_the_rest_of_a_throw_that_another_has_entered_counts_for_nobody(serve, visit):
    table = serve(*PLAY)
    phone = visit(table.remote)
    phone.clock.install()
    phone.reload()
    six = button(phone, "6").bounding_box()
    tap(phone, "3")
    phone.clock.pause_at(phone.evaluate("Date.now() / 1000") + 60)
    table.play("3 6")
    expect(phone.locator("#error")).to_contain_text("what you began is not counted")
    phone.clock.run_for(1000)
    phone.mouse.click(six["x"] + 20, six["y"] + 20)
    phone.clock.resume()
    answer(phone, "Camaro", "1", "2")
    shows(phone, "Camaro: move 3.")


def test_back_closes_a_sheet_and_stays_in_the_game(serve, visit):
    phone = visit(serve(*PLAY).remote)
    tap(phone, "More", "Close", "More", "Rules")
    phone.go_back()
    expect(phone.locator("dialog")).to_be_hidden()
    answer(phone, "Mustang", "3", "4")
    phone.go_back()  # No sheet has left an entry behind.
    assert phone.url == "about:blank"


def test_a_phone_catches_up_after_the_network_was_gone(serve, visit):
    table = serve(*PLAY)
    phone = visit(table.remote)
    settled(phone)
    phone.context.set_offline(True)
    tap(phone, "Roll for me")
    shows(phone, "No answer came")
    table.play("3 4")
    phone.context.set_offline(False)
    asks(phone, "Camaro, throw 2 dice")


def test_the_keyboard_alone_will_do(serve, visit):
    phone = visit(serve(*PLAY).remote)
    button(phone, "1").focus()
    for key in ("Enter", "Tab", "Enter"):
        phone.keyboard.press(key)
    asks(phone, "Camaro")
    assert phone.evaluate("document.activeElement.ariaLabel") == "1"
    assert facts("steps") == [3, 0]


def test_the_rules_a_hint_and_the_links_open_only_on_the_phone_that_asked(serve, visit):
    table = serve(*PLAY)
    phone, tv = visit(table.remote), visit(table.watch)
    tap(phone, "More")
    look("more", phone)
    tap(phone, "Close")
    for name, word in (
        ("Rules", "Two sixes"),
        ("Hint", "nitro"),
        ("Links", "/w/"),
        ("Board", "Lap"),
    ):
        tap(phone, "More", name)
        expect(phone.get_by_role("dialog")).to_contain_text(word)
        look(name.lower(), phone)
        assert phone.locator("#sheet-title").inner_text() not in tv.locator("body").inner_text()
        tap(phone, "Close")
    assert len(table.program.all("status")) == 1


def test_the_computer_rolls_for_a_player_until_something_happens(serve, visit):
    phone = visit(serve("play", "ideas", "Mia", "--quick", "--seed=1").remote)
    tap(phone, "More", "Roll for Mia until something happens")
    asks(phone, "what is your idea called?")
    assert 1 <= records(run("show", "--json"))[0]["moves"] <= 3


def test_every_die_can_be_seen_on_a_small_phone_and_on_one_that_lies_on_its_side(serve, visit):
    table = serve("play", "speed", "Mia", "Tom")
    for size in ((375, 553), (740, 330), (667, 320)):
        phone = visit(table.remote, size)
        for die in phone.locator(".keys .die").all():
            expect(die).to_be_in_viewport(ratio=1)
        expect(phone.locator(".keys .die")).to_have_count(6)
        look("small-phone", phone)
