from adapters.device import Panel, Presence, Request, Throw
from adapters.framed_protocol import PATIENCE, FramedProtocol
from firmware.wire import Decoder, encode

HELLO = encode("HELLO", 1, "b1", "tray", "keys")
ROLL = encode("ROLL", "b1", 1, "p-1", "3,4")


def sent(host):
    return [" ".join(frame) for frame in Decoder().feed(host.output())]


def throws(signals):
    return [signal.faces for signal in signals if isinstance(signal, Throw)]


def greeted():
    host = FramedProtocol("port")
    host.ask(Request("p-1", 2, 3, 6))
    host.receive(HELLO, 0)
    assert sent(host) == ["ASK p-1 2 3 6", "HI 1"]
    return host


def test_a_roll_from_before_the_greeting_or_another_boot_is_ignored():
    host = FramedProtocol("port")
    assert throws(host.receive(ROLL + HELLO + encode("ROLL", "b0", 1, "p-1", "3,4"), 0)) == []


def test_a_resend_is_one_throw_and_is_acknowledged_again_only_once_settled():
    host = greeted()
    (throw,) = host.receive(ROLL + ROLL, 0)
    assert sent(host) == []
    host.settle(throw.sender, "saved")
    assert host.receive(ROLL, 0) == []
    assert sent(host).count("ACK b1 1 saved") == 2


def test_unknown_types_and_extra_fields_are_ignored():
    data = encode("DANCE", 1) + encode("ROLL", "b1") + encode("ROLL", "b1", 1, "p-1", "3,4", "new")
    assert throws(greeted().receive(data, 0)) == [(3, 4)]


def test_faces_that_are_no_numbers_still_get_a_verdict():
    assert throws(greeted().receive(encode("ROLL", "b1", 1, "p-1", "a,-1"), 0)) == [()]


def test_our_own_echo_is_no_sign_of_life_but_any_other_frame_is():
    host = greeted()
    assert host.receive(encode("HI", 1), PATIENCE + 1) == [
        Presence(False, "No dice tray answers on port.")
    ]
    assert host.receive(b"", PATIENCE + 2) == []
    assert [signal.connected for signal in host.receive(encode("DANCE"), PATIENCE + 3)] == [True]


def test_a_tray_that_is_silent_at_first_is_greeted_until_it_answers():
    host = FramedProtocol("port")
    for second in range(20):
        host.receive(b"", second)
        assert sent(host) == ["HI 1"]
    assert host.receive(HELLO, 20)[0].connected


def test_another_protocol_is_named_and_not_played_with():
    (signal,) = FramedProtocol("port").receive(encode("HELLO", 2, "b1", "tray", "keys") + ROLL, 0)
    assert "protocol 2" in signal.text


def test_a_display_is_sent_what_fits_and_never_more_than_a_board_buffers():
    host = FramedProtocol("port")
    host.receive(encode("HELLO", 1, "b1", "tray", "keys,display"), 0)
    host.show(Panel(("9", *["% % % % % % % %"] * 8), ("Next", "and some more")))
    pieces = [host.output(), host.output()]
    assert max(map(len, pieces)) == 240
    assert [frame[:2] for frame in Decoder().feed(b"".join(pieces))][1:] == [
        ["NEWS", "9"],
        ["NEXT", "Next"],
    ]


def test_a_tray_with_no_display_is_sent_none():
    host = greeted()
    host.show(Panel(("9",), ("Next",)))
    assert sent(host) == []
