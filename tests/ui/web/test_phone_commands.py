"""What a phone can do in a game besides answering."""

from playwright.sync_api import expect

from tests.support.processes import run
from tests.support.races import PLAY
from tests.ui.web.browsing import answer, look, send, shows, take_seat, tap, wait_for_reply


def type_into(phone, button, text):
    tap(phone, "More", button)
    phone.get_by_role("textbox").fill(text)
    look(button.lower().replace(" ", "-"), phone)
    send(phone, "Send")


def test_a_doubtful_token_counts_after_insist(serve, visit):
    table = serve("play", "bmx", "Ann", "Ben", "--set=slipstream=0")
    phone = visit(table.remote)
    for _ in range(2):
        answer(phone, "Ann", "5")
        answer(phone, "Ben", "2")
    answer(phone, "Ann", "4")
    type_into(phone, "Fix the last", "5")  # Her bag has no 5 left.
    expect(phone.locator("#error")).to_contain_text("cannot give 5")
    look("doubt", phone)
    send(phone, "Insist")
    expect(phone.locator("#error")).to_be_hidden()
    answer(phone, "Ben", "1")
    expect(phone.locator("#board li").first).to_contain_text("15")


def test_pilots_are_named_on_the_board_in_forms_and_on_keys(serve, visit):
    squads = ("--squad", "soontirfel, redline", "--squad", "luke, Y-wing")
    table = serve("play", "space-race", "Red", "Blue", *squads, "--gates=1")
    phone, television = visit(table.remote), visit(table.watch)
    expect(television.locator("#board li").first).to_contain_text("Soontir Fel")
    tap(phone, "Gate")
    phone.get_by_role("dialog").get_by_role("combobox").select_option(label="Redline (Red 2)")
    send(phone, "Send")
    shows(television, "Redline (Red 2) is through gate 1")
    type_into(phone, "Type a command", "gate luke")
    answer(phone, "Round 1", "end")
    look("pilots", phone, television)
    answer(phone, "Which is farthest", "Luke Skywalker (Blue 1)", "Send")
    shows(television, "Blue wins!")


def test_nitro_takes_one_tap(serve, visit):
    phone = visit(serve(*PLAY).remote)
    answer(phone, "Mustang, throw 2 dice", "Nitro: Mustang")
    look("nitro", phone)
    answer(phone, "Mustang, throw 3 dice", "1", "2", "4")
    shows(phone, "Mustang: move 7.")


def test_a_command_with_a_number(serve, visit):
    phone = visit(serve("play", "bmx", "Ann", "Ben").remote)
    take_seat(phone, "Ben")
    tap(phone, "Place")
    expect(phone.get_by_role("dialog").get_by_role("combobox")).to_have_value("Ben")
    phone.get_by_label("Space").fill("12")
    look("place", phone)
    send(phone, "Send")
    shows(phone, "Ben stands on space 12")


def test_a_fix_is_made_only_after_a_yes(serve, visit):
    run(*PLAY, lines=["1 2"])
    table = serve("serve")
    phone, tv = visit(table.remote), visit(table.watch)
    type_into(phone, "Fix the last", "1 3")
    look("fix-asked", phone, tv)
    send(phone, "No")
    assert table.snapshot()["table"]["rows"][0]["track"]["at"] == 3
    type_into(phone, "Fix the last", "1 3")
    send(phone, "Yes")
    assert table.snapshot()["table"]["rows"][0]["track"]["at"] == 4
    look("fixed", phone, tv)


def test_a_typed_command_and_one_that_does_not_exist(serve, visit):
    phone = visit(serve(*PLAY).remote)
    type_into(phone, "Type a command", "<b>fly</b>")
    expect(phone.locator("#error")).to_contain_text("<b>fly</b>")
    look("no-command", phone)
    phone.clock.run_for(15_000)
    expect(phone.locator("#error")).to_be_hidden()
    type_into(phone, "Type a command", "nitro")
    shows(phone, "Mustang, throw 3 dice")


def test_rules_moves_and_hint_open_only_on_the_phone_that_asked(serve, visit):
    table = serve(*PLAY)
    phone, tv = visit(table.remote), visit(table.watch)
    answer(phone, "Mustang", "3", "4", "Send")
    tap(phone, "More")
    look("more", phone)
    tap(phone, "Close")
    for name, word in (("Rules", "two sixes"), ("Moves", "3 4"), ("Hint", "nitro")):
        send(phone, "More", name)
        dialog = phone.get_by_role("dialog")
        look(name.lower(), phone)
        expect(dialog).to_contain_text(word, ignore_case=True)
        assert dialog.locator("h2").inner_text() not in tv.locator("body").inner_text()
        tap(phone, "Close")


def test_a_double_tap_on_undo_takes_back_one_move(serve, visit):
    phone = visit(serve(*PLAY).remote)
    for name, *faces in (("Mustang", "1", "2"), ("Camaro", "1", "3")):
        answer(phone, name, *faces, "Send")
    send(phone, "Undo")
    tap(phone, "Undo")
    wait_for_reply(phone)
    shows(phone, "Took back Camaro's 1 3")
    phone.clock.run_for(1000)
    send(phone, "Undo")
    shows(phone, "Took back Mustang's 1 2")


def test_the_second_half_of_a_double_tap_does_not_answer_for_the_next_player(serve, visit):
    phone = visit(serve(*PLAY).remote)
    answer(phone, "Mustang", "3", "4", "Send")
    five = phone.get_by_role("button", name="5", exact=True)
    five.dispatch_event("click", {"detail": 2})
    assert phone.get_by_role("status").count() == 0
    phone.clock.run_for(1000)
    five.dispatch_event("click", {"detail": 2})
    shows(phone, "So far: 5")


def test_giving_up_a_seat(serve, visit):
    table = serve(*PLAY)
    phone, other = visit(table.remote), visit(table.remote)
    take_seat(phone, "Camaro")
    shows(other, "Camaro (taken)")
    other.get_by_label("Your seat").select_option("Camaro")
    shows(other, "Another phone has Camaro's seat")
    expect(other.get_by_label("Your seat")).to_have_value("")
    phone.get_by_label("Your seat").select_option("")
    expect(other.get_by_label("Your seat")).not_to_contain_text("taken")
    answer(phone, "Mustang", "3", "4", "Send")
    assert table.snapshot()["table"]["taken"] == []
