import json
import os
import subprocess
import zlib

import pytest

from adapters.simulator.board import FIRMWARE
from firmware import wire

ROLL = ["ROLL", "b1", "7", "9f3c-8", "3,4"]
ODD = ["HELLO", "a b@c*d%e", "Zoë\x03\n", ""]


def test_a_frame_is_body_and_crc32():
    assert wire.encode("HI", 1) == b"@HI 1*%08x\n" % zlib.crc32(b"HI 1")


def test_any_field_travels_as_printable_ascii():
    line = wire.encode(*ODD)
    assert b"a%20b%40c%2Ad%25e" in line
    assert line[:-1].decode("ascii").isprintable()
    assert wire.Decoder().feed(line) == [ODD]


def test_frames_are_found_at_every_split_and_with_either_line_end():
    stream = wire.encode(*ROLL) + wire.encode("HI", 1).replace(b"\n", b"\r\n")
    for cut in range(len(stream)):
        decoder = wire.Decoder()
        assert decoder.feed(stream[:cut]) + decoder.feed(stream[cut:]) == [ROLL, ["HI", "1"]]


@pytest.mark.parametrize(
    "noise",
    [
        b"\xff\xfe\x00",
        b"Traceback:\r\n>>> ",
        b"@" + b"x" * 99_999,
        b"@ROLL b1 6 9f",
        b"@*00000000\n",
    ],
    ids=range(5),
)
def test_noise_is_skipped(noise):
    assert wire.Decoder().feed(noise + wire.encode(*ROLL)) == [ROLL]


def test_no_flipped_bit_gives_another_frame():
    line = wire.encode(*ROLL)
    for bit in range(len(line) * 8):
        damaged = bytearray(line)
        damaged[bit // 8] ^= 1 << bit % 8
        assert wire.Decoder().feed(bytes(damaged)) == []


def test_240_bytes_are_the_limit():
    longest = wire.encode("x" * 229)
    assert (len(longest), wire.Decoder().feed(longest)) == (240, [["x" * 229]])
    assert wire.Decoder().feed(b"@%s*%08x\n" % (b"x" * 230, zlib.crc32(b"x" * 230))) == []
    with pytest.raises(ValueError, match="too long"):
        wire.encode("x" * 230)


def test_micropython_encodes_and_decodes_alike(micropython):
    bad_escapes = b"".join(b"@%s*%08x\n" % (b, zlib.crc32(b)) for b in (b"A %zz", b"A %", b"A %FF"))
    script = (
        "import json; from firmware import wire\n"
        f"print(json.dumps([wire.encode(*{ODD!r}).decode(),"
        f" wire.Decoder().feed({bad_escapes + wire.encode(*ODD)!r})]))"
    )
    env = os.environ | {"MICROPYPATH": str(FIRMWARE.parent)}
    output = subprocess.check_output([micropython, "-c", script], env=env)
    assert json.loads(output) == [wire.encode(*ODD).decode(), [ODD]]
