"""The Space Race, where anybody reports anything at any time."""

import pytest
from playwright.sync_api import expect

from tests.ui.web.browsing import answer, asks, facts, look, open_move, settled, shows, tap, tick

RACE = ("play", "space-race", "Mia", "Tom")
ONE_EACH = (*RACE, "--set=ships_per_player=1")


@pytest.fixture
def phones(serve, visit):
    def two(*arguments, lines=()):
        table = serve(*arguments)
        table.play(*lines)
        return visit(table.remote), visit(table.remote)

    return two


def visible_controls(phone):
    return phone.locator(".controls button:visible, .controls input:visible").count()


def test_a_gate_takes_two_taps_and_damage_with_a_crit_takes_three(serve, visit):
    phone = visit(serve(*ONE_EACH).remote)
    tap(phone, "Tom")
    look("ship", phone)
    tap(phone, "Gate 1")
    shows(phone, "Tom: gate 1.")
    tap(phone, "Mia", "Damage")
    look("damage", phone)
    tap(phone, "2 hits, 1 crit")
    shows(phone, "takes 1 faceup card")
    assert (facts("gates"), facts("faceup")) == ([0, 1], [1, 0])


def test_a_scrape_counts_although_an_attack_has_moved_on(phones):
    mia, tom = phones(*RACE, lines=["gate Mia 1", "attack Mia 1 Tom 1 2"])
    tap(tom, "Tom 2")
    answer(mia, "3 attack dice", "hit", "blank", "blank")
    tap(tom, "Scrape")
    shows(tom, "Tom 2 scrapes a gate")
    assert facts("shields") == [2, 2, 2, 1]


def test_anothers_report_leaves_half_entered_dice(phones):
    mia, tom = phones(*RACE, lines=["gate Mia 1", "attack Mia 1 Tom 1 2"])
    answer(mia, "3 attack dice", "hit", "crit")
    tap(tom, "Tom 2", "Gate 1")
    shows(mia, "Tom 2: gate 1.")
    expect(mia.locator(".slot .die")).to_have_count(2)
    look("symbol-dice", mia)
    tap(mia, "focus")
    shows(tom, "1 hit, 1 crit and 1 focus")


def test_anothers_question_leaves_a_half_ticked_activation(phones):
    mia, tom = phones(*ONE_EACH, "--set=detail=full", lines=["white"])
    asks(tom, "Tom, fly")
    tick(tom, "Blue", "Gate 1", "Focus")
    tap(mia, "Mia", "Obstacle")
    tick(mia, "Asteroid")
    look("obstacle", mia)
    tap(mia, "Done")
    asks(tom, "for the asteroid")
    answer(mia, "for the asteroid", "blank")
    answer(tom, "Tom, fly", "Done")
    assert (facts("gates"), facts("focus")) == ([0, 1], [0, 1])


def test_two_who_end_the_round_end_one(phones):
    mia, tom = phones(*ONE_EACH)
    answer(mia, "Round 1", "End the round")
    answer(tom, "Round 2", "End the round")
    expect(tom.locator("dialog .answer")).to_have_text(["End the round"] * 2)
    tap(tom, "It is the same")
    answer(mia, "Round 2", "End the round")
    asks(tom, "Round 3")


def test_two_who_report_one_gate_are_asked(phones):
    mia, tom = phones(*ONE_EACH)
    tap(tom, "Tom")
    tap(mia, "Tom", "Gate 1")
    settled(mia)
    tap(tom, "Gate 1")
    shows(tom, "This has been reported already")
    look("repeat", tom)
    tap(tom, "It is the same", "Tom", "Gate 2")  # Now with the first report in sight.
    expect(tom.locator("dialog .told")).to_contain_text(["Tom: gate 1.", "Tom: gate 2."])
    assert facts("gates") == [0, 1]
    tap(tom, "Count mine too", "Tom", "Gate 3")  # One person's own reports are not questioned.
    shows(mia, "Tom: gate 3.")


def test_a_mine_takes_several_ships(serve, visit):
    phone = visit(serve(*RACE, "--mines=2").remote)
    tap(phone, "Mine 2", "Set off", "Done")
    expect(phone.locator("dialog #error")).to_contain_text("First choose")
    tick(phone, "Mia 2", "Tom 1", "Tom 2")
    assert phone.locator("#error").inner_text() == ""  # At once, since any error goes in the end.
    look("mine", phone)
    tap(phone, "Done")
    shows(phone, "Mine 2 explodes!")
    assert facts("shields") == [2, 1, 1, 1]


def test_an_attack_has_no_target_by_default_and_its_range_has_few_buttons(serve, visit):
    table = serve(*RACE, "--set=edition=2.5")
    table.play("gate Mia 1")
    phone = visit(table.remote)
    tap(phone, "Mia 1", "Attack")
    expect(phone.locator("dialog .keys button")).to_have_text(["Tom 1", "Tom 2", "Mia 2"])
    tap(phone, "Tom 2")
    asks(phone, "which range?")
    assert visible_controls(phone) == 5
    look("range", phone)
    tick(phone, "Range 1", "Range 3")
    tap(phone, "More choices")
    tick(phone, "Obstructed", "Ordnance 4")
    tap(phone, "Done")
    shows(phone, "at range 3: 4 dice against 3")


def test_an_activation_has_few_buttons_and_all_the_others_under_more(serve, visit):
    phone = visit(serve(*ONE_EACH, "--set=detail=full").remote)
    asks(phone, "Mia, fly")
    assert visible_controls(phone) == 10
    look("activation", phone)
    tick(phone, "Gate 1")
    tap(phone, "More choices")
    tick(phone, "A second gate", "Calculate", "Special boost")
    look("activation-more", phone)
    tap(phone, "Done")
    answer(phone, "Tom, fly", "Done")
    asks(phone, "Mia, attack whom?")
    look("engagement", phone)
    assert [facts(key)[0] for key in ("gates", "calculate", "strain")] == [2, 1, 1]


def test_a_report_is_given_to_another_ship_changed_or_left_out(serve, visit):
    table = serve(*ONE_EACH)
    table.play("gate Mia", "damage Tom 2", "scrape Mia")
    phone = visit(table.remote)
    for number, change in ((1, "Tom"), (2, "1 hit"), (3, "It did not happen")):
        open_move(phone, number)
        tap(phone, change, "Put it right")
        settled(phone)
    assert (facts("gates"), facts("shields")) == ([0, 1], [2, 1])


def test_any_number_can_be_changed_without_typing(serve, visit):
    phone = visit(serve(*ONE_EACH, "--squad=soontirfel").remote)
    shows(phone, "Soontir Fel (Mia)")
    tap(phone, "Mia", "Change a number")
    tick(phone, "Hull")
    expect(phone.get_by_role("spinbutton")).to_have_value("3")
    tick(phone, "Ion")
    tap(phone, "To: more", "To: more")
    look("change-a-number", phone)
    tap(phone, "Done")
    shows(phone, "ion set to 2")


def test_the_history_and_its_changes_are_told_in_the_words_of_the_buttons(serve, visit):
    table = serve(*ONE_EACH, "--set=detail=full")
    table.play("blue gate focus", "white gate", "none", "damage Tom 2")
    phone = visit(table.remote)
    tap(phone, "History")
    answers = ["No attack", "White and Gate 1", "Blue, Gate 1 and Focus"]
    expect(phone.locator("dialog .answer")).to_have_text(answers)
    tap(phone, "Close")
    open_move(phone, 4)
    tap(phone, "1 hit", "Put it right")
    shows(phone, "Corrected move 4.")
    tap(phone, "Undo")
    shows(phone, "Took back the correction.")
    tap(phone, "Undo")
    shows(phone, "Took back this: Tom")


def test_a_destroyed_ships_gate_is_set_apart(serve, visit):
    table = serve(*ONE_EACH)
    table.play("damage Tom 6")
    phone = visit(table.remote)
    tap(phone, "Tom")
    expect(phone.locator("dialog .large")).not_to_contain_text("Gate")
    tap(phone, "Gate 1, in its last move")
    shows(phone, "Tom: gate 1.")


def test_all_of_the_setting_up_is_in_view(serve, visit):
    table = serve(*RACE, "Zoë", "--mines=2")
    pages = visit(table.remote), visit(table.watch)
    look("setting-up", *pages)
    for page in pages:
        expect(page.get_by_text("4. Place the ships")).to_be_in_viewport(ratio=0.99)
