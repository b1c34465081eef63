"""The published example frames, and how single rolls become throws."""

import pytest
from bleak.backends.device import BLEDevice

from adapters.ble.pixels_protocol import INFORMATION, PIPES, Die, Listener, advertised, blink
from adapters.ble.scanning import recognise
from adapters.device import Request
from adapters.handful import FORGET_SECONDS, LONGEST_ROLL, SETTLE_SECONDS, Handful

D6, OLD_D6 = Die(1, 2, 6, 1730937600), Die(1, 2, 6, 1700179200)
CHUNKED = (
    "02 0f000100032c67000100010001 0001 0a785634120108150200"
    f"20{'00' * 31} 20526564{'00' * 28} 0dddccbbaa0010000000200000 0550000503"
)


def heard(die, frames):
    listener = Listener(die)
    found = [one for frame in frames.split(",") for one in listener.hear(bytes.fromhex(frame))]
    return [one.face or one.what for one in found if one.what != "rolling"]


@pytest.mark.parametrize(
    ("die", "frames", "expected"),
    [
        (D6, "030300,030302,030104", [5]),
        (OLD_D6, "030300,030302,030104", [2]),
        (Die(1, 8, 21, 1700179200), "030300,030104", [5]),
        (Die(1, 0, 8, 0), "030300,030107", [8]),
        (D6, "030307,030113", ["cocked"]),
        (D6, "030301,030301,030104,030104", [5]),
        (OLD_D6, "030200,030105", []),
        (D6, "030200,030505", []),
        (D6, "030300,030200,030105", ["caught"]),
        (D6, "030300,030402", ["cocked"]),
        (OLD_D6, "030300,030402", [4]),
        (D6, "030300,0301,,ff0102,030104ffff", [5]),
        (D6, "220f01,225000", ["low battery"]),
    ],
)
def test_what_counts_as_a_roll(die, frames, expected):
    assert heard(die, frames) == expected


@pytest.mark.parametrize(
    ("frame", "die"),
    [
        ("02060102ddccbbaa78563412001000ad566501015000", Die(0x12345678, 2, 6, 1700179200)),
        (CHUNKED, Die(0x12345678, 8, 21, 1730937600)),
        ("02060102ddccbbaa78563412001000ad56650101", D6),
        ("0200000000", D6),
    ],
)
def test_a_die_names_itself_or_else_its_advertisement_stands(frame, die):
    listener = Listener(D6)
    assert [one.what for one in listener.hear(bytes.fromhex(frame))] == ["name"]
    assert listener.die == die


def test_an_advertisement_needs_all_its_parts():
    makers, data = {0xFFFF: bytes.fromhex("06210504d0")}, bytes.fromhex("7856341200032c67")
    assert advertised(makers, {INFORMATION: data}, PIPES) == Die(0x12345678, 2, 6, 1730937600)
    assert advertised(makers, {}, PIPES) is None
    assert advertised(makers, {INFORMATION: data}, []) is None
    assert blink("harm").hex() == "1d03dc050000ff00ffffffff0001"


class Cup:
    def __init__(self):
        self.handful, self.request, self.now = Handful("pixels"), Request("p-1", 2, 3, 6), 100.0

    def throw(self, **faces):
        for die in faces:
            self.handful.rolling(die, self.request, self.now)
        for die, face in faces.items():
            if face:
                self.handful.landed(die, face, 6, self.now)
            elif face == 0:
                self.handful.cocked(die, self.now)
        return self

    def wait(self, seconds=SETTLE_SECONDS):
        self.now += seconds
        self.signals = self.handful.poll(self.request, self.now)
        return [getattr(signal, "faces", None) or signal.text for signal in self.signals]


def test_a_throw_waits_for_the_die_that_still_rolls():
    cup = Cup().throw(a=3, b=None)
    assert cup.wait(2) == []
    assert cup.throw(b=4).wait() == [(3, 4)]
    assert cup.throw(a=3, b=None).wait(LONGEST_ROLL) == ["I have 3. Throw 1 more die."]


def test_a_die_that_is_knocked_over_counts_as_it_ends():
    assert Cup().throw(a=3, b=4).throw(a=5).wait() == [(4, 5)]


def test_a_stray_roll_is_no_part_of_the_next_throw():
    cup = Cup()
    cup.throw(a=6).wait()
    assert cup.throw(a=1, b=2).wait() == [(1, 2)]
    cup.throw(a=6).wait()
    cup.wait(FORGET_SECONDS)
    assert cup.throw(a=1).wait() == ["I have 1. Throw 1 more die."]
    cup.request = cup.request._replace(prompt="p-2")
    assert cup.throw(a=2).wait() == ["I have 2. Throw 1 more die."]


def test_a_cocked_die_is_thrown_again_and_stays_the_extra_one():
    cup = Cup()
    assert cup.throw(a=3, b=4, c=0).wait() == ["A die is cocked. I have 3 and 4. Throw 1 more die."]
    assert cup.throw(c=5).wait() == [(3, 4, 5)]


def test_a_throw_belongs_to_the_prompt_that_was_open_when_it_left_the_hand():
    cup = Cup().throw(a=3, b=4)
    cup.request = cup.request._replace(prompt="p-2")
    cup.wait()
    assert cup.signals[0].sender.prompt == "p-1"


@pytest.mark.parametrize("address", ["AA:BB:CC:DD:EE:01", "12345678-9ABC-DEF0-1234-56789ABCDEF0"])
def test_an_address_is_opaque_text(address):
    tray = recognise(BLEDevice(address, None, None), None, {0xFFFF: b"dice:tray-1a"}, {}, [])
    assert (tray.id, tray.is_called(address.lower()), tray.is_called("1a")) == (
        "tray-1a",
        True,
        True,
    )


def test_too_many_dice_for_the_rest_of_a_throw_buy_no_new_one():
    cup = Cup()
    cup.request = Request("p-1", 3, 3, 6)
    cup.throw(a=6, b=6).wait()
    assert cup.throw(a=1, b=2).wait() == ["I have 6 and 6. Throw 1 more die."]
    assert cup.throw(a=3).wait() == [(6, 6, 3)]
