"""Putting things right on a phone."""

from playwright.sync_api import expect

from tests.support.races import PLAY
from tests.ui.web.browsing import (
    LARGE_TV,
    PHONE,
    TV,
    answer,
    asks,
    button,
    facts,
    look,
    open_move,
    settled,
    shows,
    tap,
)


def test_an_older_throw_is_changed_by_taps_and_only_after_a_yes(serve, visit):
    table = serve(*PLAY)
    table.play("3 4", "1 2", "2 2", "5 5")
    phone = visit(table.remote)
    tap(phone, "History")
    look("history", phone)
    tap(phone, "Close")
    for last_tap, steps in (("Leave it", [11, 13]), ("Put it right", [10, 13])):
        open_move(phone, 1)
        look("move", phone)
        tap(phone, "Extra die", "1", "2", "3")
        shows(phone, "Put Mustang 10 past the line")
        tap(phone, last_tap)
        settled(phone)
        assert facts("steps") == steps
    assert facts("nitro") == [False, True]


def test_all_that_would_follow_comes_before_the_yes_and_what_is_set_aside_has_a_button(
    serve, visit
):
    table = serve("play", "speed", "Mia", "Tom", "--set=order=fixed", "--laps=9")
    table.play("6 6", "1 2", "1", "2 2", "3", "1 1", "4", "2 1", "5", "1 3")
    phone = visit(table.remote)
    open_move(phone, 1)
    tap(phone, "5", "6")
    shows(phone, "These no longer fit")
    look("long-preview", phone)
    yes = button(phone, "Put it right")
    expect(yes).not_to_be_in_viewport()
    last_line = phone.locator(".sentences li").last
    assert yes.bounding_box()["y"] > last_line.bounding_box()["y"]
    assert phone.locator("dialog .moves li").count() == 8
    tap(phone, "Put it right")

    answer(phone, "Mia, throw 2 dice", "1", "1")
    tap(phone, "Play the moves that were set aside")
    asks(phone, "Mia, throw 2 dice")
    assert facts("steps") == [13, 9]


def test_a_preview_is_shown_again_if_the_game_has_moved_on(serve, visit):
    table = serve(*PLAY)
    table.play("3 4")
    phone = visit(table.remote)
    open_move(phone, 1)
    tap(phone, "1", "1")
    shows(phone, "This would follow")
    table.play("2 3")
    tap(phone, "Put it right")
    shows(phone, "The game has moved on")
    assert facts("steps") == [7, 5]
    tap(phone, "Put it right")
    shows(phone, "Corrected")
    assert facts("steps") == [2, 5]


def test_an_older_throw_is_given_to_the_car_that_is_tapped(serve, visit):
    table = serve("play", "speed", "Mia", "Tom", "Ana", "--set=order=fixed")
    table.play("1 2", "2 2", "5 5", "1 1")
    phone = visit(table.remote)
    open_move(phone, 1)
    expect(phone.locator("dialog button.player")).to_have_text(["Tom", "Ana"])
    tap(phone, "Ana", "Put it right")
    shows(phone, "Corrected")
    assert facts("steps") == [12, 4, 3]


def test_a_persons_throw_can_be_changed_after_the_bot_has_thrown(serve, visit):
    phone = visit(serve("play", "speed", "Mia", "--bots=1", "--seed=1", dice="rng").remote)
    answer(phone, "Mia", "5", "6")
    shows(phone, "Bot: move")
    bot = facts("steps")[1]
    open_move(phone, 1)
    tap(phone, "5", "5", "Put it right")
    shows(phone, "Corrected")
    assert facts("steps") == [10, bot]


def test_a_car_that_is_dragged_past_the_line_stays_in_its_race(serve, visit):
    table = serve("play", "speed", "Mia", "Tom", "--lap-length=10", "--laps=3")
    table.play("4 5", "1 2")  # Tom shows where 3 past the line is.
    phone = visit(table.remote)
    tap(phone, "Move")
    settled(phone)
    cars = (phone.locator(f'dialog [data-piece="{name}"] .initial') for name in ("Mia", "Tom"))
    (x, y), goal = ((box["x"] + 4, box["y"] + 4) for box in (car.bounding_box() for car in cars))
    phone.mouse.move(x, y)
    phone.mouse.down()
    phone.mouse.move(*goal, steps=4)
    phone.mouse.up()
    shows(phone, "Mia stands 3 past the line, 1 lap ahead of Tom, in lap 2.")
    assert facts("steps") == [9, 3]
    tap(phone, "It stands there")
    settled(phone)
    assert facts("steps") == [13, 3]


def test_with_eight_cars_the_track_and_its_buttons_are_in_view_together(serve, visit):
    phone = visit(serve("play", "speed", *(f"Driver {n}" for n in range(8))).remote)
    tap(phone, "Move")
    for width, height in (PHONE, TV, LARGE_TV):
        phone.set_viewport_size({"width": width, "height": height})
        for part in ("[data-place]", ".nudging"):
            expect(phone.locator(f"dialog {part}")).to_be_in_viewport(ratio=0.99)
        look("place-eight", phone)


def test_a_bike_is_not_put_on_a_full_space(serve, visit):
    phone = visit(serve("play", "bmx", "Ann", "Ben", "Cy").remote)
    tap(phone, "Cy", "Move it on the track", "Forward one")
    shows(phone, "That space is full")
    expect(button(phone, "It stands there")).to_be_disabled()
    tap(phone, "Forward one", "It stands there")
    shows(phone, "Cy stands on space 1.")


def test_the_last_throw_can_be_put_right_after_a_rematch(serve, visit):
    table = serve("play", "speed", "Mia", "Tom", "--laps=1", "--lap-length=7")
    phone, tv = visit(table.remote), visit(table.watch)
    tap(phone, "3", "4", "1", "1")
    answer(phone, "Mia wins!", "Rematch")
    asks(tv, "Tom, throw")
    tap(phone, "History", "Back to the game before this rematch")
    asks(tv, "Mia wins!")
    open_move(phone, 2)
    tap(phone, "5", "5")
    shows(phone, "Tom wins in turn 1")
    tap(phone, "Put it right")
    asks(tv, "Tom wins!")


def test_a_fix_from_the_terminal_can_be_answered_on_a_phone(serve, visit, terminal):
    console = terminal(*PLAY, "--port=0", "--dice=typed")
    console.shows("Play: http://")
    phone = visit(next(word for word in console.text.split() if "/r/" in word))
    console.enter("3 4", "Mustang: move 7.")
    console.enter("fix 1 1 1", "Make this fix?")
    asks(phone, "Make this fix?")
    look("yes-or-no", phone)
    tap(phone, "Yes")
    console.shows("Corrected")
