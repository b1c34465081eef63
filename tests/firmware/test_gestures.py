"""The keypad's logic on a clock of the test's own."""

from random import Random

import pytest

from firmware.gestures import GestureDetector

SCAN_MS = 10


class KeyPresser:
    """Presses keys on a `GestureDetector`, and keeps what it sends."""

    def __init__(self):
        self.gestures = GestureDetector()
        self.sent = []

    def hold(self, keys, milliseconds):
        for _ in range(milliseconds // SCAN_MS):
            if gesture := self.gestures.update(keys, SCAN_MS):
                self.sent.append(gesture[1])
        return self

    def tap(self, keys, gap=100):
        for key in keys:
            self.hold(key, 60).hold("", gap)
        return self

    def rest(self):
        return self.hold("", 1100)


@pytest.mark.parametrize(
    ("keys", "sent"),
    [
        ("34#", ["3,4"]),
        ("666#", ["6,6,6"]),
        ("35*34#", ["3,4"]),
        ("34", []),
        ("A", ["action"]),
        ("B", ["other"]),
        ("D", []),
        ("#", []),
        ("3A4#", []),
        ("AB", []),
        ("34#34#34#", ["3,4"]),
    ],
)
def test_taps(keys, sent):
    assert KeyPresser().tap(keys).rest().sent == sent


@pytest.mark.parametrize(
    ("key", "sent"), [("D", "undo"), ("C", "redo"), ("0", "rematch"), ("*", "auto")]
)
def test_a_long_press_counts_once_however_long(key, sent):
    hand = KeyPresser().hold(key, 900).rest()
    assert hand.sent == []
    assert hand.tap("*").hold(key, 30_000).rest().sent == [sent]


def test_a_held_face_is_one_die():
    assert KeyPresser().hold("3", 5000).hold("", 100).tap("4").hold("#", 5000).rest().sent == [
        "3,4"
    ]


def test_a_palm_on_the_keypad_does_nothing_and_a_throw_works_after_a_rest():
    hand = KeyPresser().tap("3").hold("#D", 500).hold("D", 3000).hold("", 100).tap("34#")
    assert (hand.sent, hand.gestures.note) == ([], "mashed")
    assert hand.rest().tap("34#").sent == ["3,4"]


def test_a_stray_digit_does_not_become_a_nitro_die():
    assert KeyPresser().tap("5").hold("", 10_000).tap("34#").sent == ["3,4"]


def test_mashing_sends_one_thing_at_most_and_never_undoes():
    for seed in range(200):
        rng, hand = Random(seed), KeyPresser()
        for _ in range(100):
            hand.tap(rng.choice("123A456B789C*0#D"), gap=rng.randrange(20, 280))
        assert len(hand.rest().sent) <= 1
        assert "undo" not in hand.sent


@pytest.mark.parametrize(
    ("keys", "sent"), [("#", ["enter"]), ("2#", ["2"]), ("10#", ["10"]), ("##", ["enter"])]
)
def test_when_no_dice_are_wanted_the_keys_answer_a_choice(keys, sent):
    hand = KeyPresser()
    hand.gestures.wants_dice = False
    assert hand.tap(keys).rest().sent == sent


def test_a_die_that_was_thrown_with_the_last_needs_no_pause():
    hand = KeyPresser().tap("3#")
    hand.gestures.follows_on = True
    assert hand.tap("6#").rest().sent == ["3", "6"]
