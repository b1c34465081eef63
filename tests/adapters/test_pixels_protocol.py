"""The published example frames, and how single rolls become throws."""

import pytest
from bleak.backends.device import BLEDevice

from adapters.ble.pixels_protocol import (
    CHARACTERISTICS,
    INFORMATION_SERVICE,
    MessageDecoder,
    PixelsDieInfo,
    blink,
    die_from_advertisement,
)
from adapters.ble.scanning import recognise
from adapters.ble.throw_collector import (
    FORGET_SECONDS,
    LONGEST_ROLL,
    SETTLE_SECONDS,
    ThrowCollector,
)
from adapters.device import Request

D6, OLD_D6 = PixelsDieInfo(1, 2, 6, 1730937600), PixelsDieInfo(1, 2, 6, 1700179200)
CHUNKED = (
    "02 0f000100032c67000100010001 0001 0a785634120108150200"
    f"20{'00' * 31} 20526564{'00' * 28} 0dddccbbaa0010000000200000 0550000503"
)


def decoded(die, frames):
    decoder = MessageDecoder(die)
    found = [one for frame in frames.split(",") for one in decoder.decode(bytes.fromhex(frame))]
    return [one.face or one.what for one in found if one.what != "rolling"]


@pytest.mark.parametrize(
    ("die", "frames", "expected"),
    [
        (D6, "030300,030302,030104", [5]),
        (OLD_D6, "030300,030302,030104", [2]),
        (PixelsDieInfo(1, 8, 21, 1700179200), "030300,030104", [5]),
        (PixelsDieInfo(1, 0, 8, 0), "030300,030107", [8]),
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
    assert decoded(die, frames) == expected


@pytest.mark.parametrize(
    ("frame", "die"),
    [
        (
            "02060102ddccbbaa78563412001000ad566501015000",
            PixelsDieInfo(0x12345678, 2, 6, 1700179200),
        ),
        (CHUNKED, PixelsDieInfo(0x12345678, 8, 21, 1730937600)),
        ("02060102ddccbbaa78563412001000ad56650101", D6),
        ("0200000000", D6),
    ],
)
def test_a_die_names_itself_or_else_its_advertisement_stands(frame, die):
    decoder = MessageDecoder(D6)
    assert [one.what for one in decoder.decode(bytes.fromhex(frame))] == ["name"]
    assert decoder.die == die


def test_an_advertisement_needs_all_its_parts():
    manufacturer_data, data = (
        {0xFFFF: bytes.fromhex("06210504d0")},
        bytes.fromhex("7856341200032c67"),
    )
    assert die_from_advertisement(
        manufacturer_data, {INFORMATION_SERVICE: data}, CHARACTERISTICS
    ) == PixelsDieInfo(0x12345678, 2, 6, 1730937600)
    assert die_from_advertisement(manufacturer_data, {}, CHARACTERISTICS) is None
    assert die_from_advertisement(manufacturer_data, {INFORMATION_SERVICE: data}, []) is None
    assert blink("harm").hex() == "1d03dc050000ff00ffffffff0001"


class Thrower:
    """Throws dice at a `ThrowCollector`, on a clock of its own."""

    def __init__(self):
        self.collector, self.request, self.now = (
            ThrowCollector("pixels"),
            Request("p-1", 2, 3, 6),
            100.0,
        )

    def throw(self, **faces):
        for die in faces:
            self.collector.rolling(die, self.request, self.now)
        for die, face in faces.items():
            if face:
                self.collector.landed(die, face, 6, self.now)
            elif face == 0:
                self.collector.cocked(die, self.now)
        return self

    def wait(self, seconds=SETTLE_SECONDS):
        self.now += seconds
        self.signals = self.collector.poll(self.request, self.now)
        return [getattr(signal, "faces", None) or signal.text for signal in self.signals]


def test_a_throw_waits_for_the_die_that_still_rolls():
    thrower = Thrower().throw(a=3, b=None)
    assert thrower.wait(2) == []
    assert thrower.throw(b=4).wait() == [(3, 4)]
    assert thrower.throw(a=3, b=None).wait(LONGEST_ROLL) == ["I have 3. Throw 1 more die."]


def test_a_die_that_is_knocked_over_counts_as_it_ends():
    assert Thrower().throw(a=3, b=4).throw(a=5).wait() == [(4, 5)]


def test_a_stray_roll_is_no_part_of_the_next_throw():
    thrower = Thrower()
    thrower.throw(a=6).wait()
    assert thrower.throw(a=1, b=2).wait() == [(1, 2)]
    thrower.throw(a=6).wait()
    thrower.wait(FORGET_SECONDS)
    assert thrower.throw(a=1).wait() == ["I have 1. Throw 1 more die."]
    thrower.request = thrower.request._replace(prompt="p-2")
    assert thrower.throw(a=2).wait() == ["I have 2. Throw 1 more die."]


def test_a_cocked_die_is_thrown_again_and_stays_the_extra_one():
    thrower = Thrower()
    assert thrower.throw(a=3, b=4, c=0).wait() == [
        "A die is cocked. I have 3 and 4. Throw 1 more die."
    ]
    assert thrower.throw(c=5).wait() == [(3, 4, 5)]


def test_a_throw_belongs_to_the_prompt_that_was_open_when_it_left_the_hand():
    thrower = Thrower().throw(a=3, b=4)
    thrower.request = thrower.request._replace(prompt="p-2")
    thrower.wait()
    assert thrower.signals[0].sender.prompt == "p-1"


@pytest.mark.parametrize("address", ["AA:BB:CC:DD:EE:01", "12345678-9ABC-DEF0-1234-56789ABCDEF0"])
def test_an_address_is_opaque_text(address):
    tray = recognise(BLEDevice(address, None, None), None, {0xFFFF: b"dice:tray-1a"}, {}, [])
    assert (tray.id, tray.is_called(address.lower()), tray.is_called("1a")) == (
        "tray-1a",
        True,
        True,
    )


def test_too_many_dice_for_the_rest_of_a_throw_buy_no_new_one():
    thrower = Thrower()
    thrower.request = Request("p-1", 3, 3, 6)
    thrower.throw(a=6, b=6).wait()
    assert thrower.throw(a=1, b=2).wait() == ["I have 6 and 6. Throw 1 more die."]
    assert thrower.throw(a=3).wait() == [(6, 6, 3)]
