"""What the server takes from a phone that is the camera, and what it refuses."""

import json
import os
import ssl
import stat
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from http.client import HTTPSConnection
from pathlib import Path
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
from bs4 import BeautifulSoup
from cryptography import x509

from companion.ui.web.camera import certificate
from tests.rigs.long_timeouts.fixtures import long_timeouts  # noqa: F401
from tests.rigs.pictures.camera_pipe import CameraPipe
from tests.rigs.pictures.film import Film
from tests.support.processes import PATIENCE, wait_until
from tests.support.races import PLAY

ELSEWHERE = {"Host": "192.0.2.7"}
"""The header of a request from a phone. The request itself goes to this computer."""


def jpeg_of(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()


EMPTY = jpeg_of(Film().rest(1).frames[0])


def send(served, jpeg=EMPTY, base=None, query="phone=a"):
    status, body = served.request("POST", f"{base or served.base}/camera/frame?{query}", jpeg)
    return status, json.loads(body)


def send_until(served, jpeg, advice, **more):
    wait_until(lambda: advice in send(served, jpeg, **more)[1].get("advice", ""))


def secure_link(served):
    page = served.request("GET", f"{served.base}/camera", **ELSEWHERE)[1]
    return urlsplit(BeautifulSoup(page, "html.parser").select_one("a.main")["href"])


def certificate_at(port):
    return ssl.get_server_certificate(("127.0.0.1", port))


def test_frames_need_the_tables_own_token(serve):
    served = serve("serve")
    (play, watch), (other_play, _) = served.links_of(1), served.links_of(2)
    for link in (other_play, watch.replace("/w/", "/r/"), "/r/guessed"):
        assert send(served, base=f"{link}/tables/1")[0] == 403
    assert served.request("GET", f"{play}/tables/1/area")[0] == 403
    assert send(served, base=f"{play}/tables/1")[0] == 200


def test_a_bad_frame_is_named_and_the_next_is_read(serve):
    served = serve(*PLAY)
    assert send(served, query="")[0] == 400
    too_large = served.request(
        "POST", f"{served.base}/camera/frame?phone=a", **{"Content-Length": "600000"}
    )
    assert (too_large[0], "over 512 KB" in too_large[1]) == (413, True)
    png = cv2.imencode(".png", np.zeros((9, 9), np.uint8))[1].tobytes()
    for bad, reason in (
        (b"", "no JPEG"),
        (jpeg_of(np.zeros((3000, 3000), np.uint8)), "over 1,920 pixels"),
        (EMPTY[:900], "no JPEG"),
        (jpeg_of(np.zeros((1, 1), np.uint8)), "Too dark"),
        (png, "no JPEG"),
    ):
        send_until(served, bad, reason)
    send_until(served, EMPTY, "Ready for a throw")


def test_a_flood_of_frames_is_refused_and_leaves_the_taps_alone(serve):
    served = serve(*PLAY)
    wait_until(lambda: any(send(served, b"")[0] == 429 for _ in range(100)))
    assert served.answer(served.snapshot()["id"], "Mustang", "3", "4") == (200, {})


def test_dice_count_only_after_aiming_and_no_picture_is_stored(serve, tmp_path):
    served, film = serve(*PLAY), Film(1, (640, 480), 70)
    lying = jpeg_of(film.place(2, 2).rest(1).frames[-1])
    # A reply is about an earlier picture, so each step waits for other words than the step before.
    send_until(served, lying, "I see 2 and 2", query="phone=a&aiming=true")
    send_until(served, EMPTY, "I see no dice", query="phone=a&aiming=true")
    thrown = jpeg_of(film.place(3, 6).rest(1).frames[-1])
    wait_until(lambda: send(served, lying) and "camera is on" in str(served.program.seen))
    send_until(served, lying, "I see 2 and 2")
    wait_until(lambda: send(served, thrown) and served.program.all("status")[-1]["moves"])
    assert [row["steps"] for row in served.program.all("status")[-1]["rows"]] == [9, 0]
    assert not [
        file for file in tmp_path.rglob("*") if file.is_file() and b"JFIF" in file.read_bytes()
    ]


def test_each_table_has_its_own_phone_and_other_dice_replace_it(serve):
    served = serve("serve")
    second = f"{served.root}/tables/2"
    assert send(served, base=second)[1]["code"] == "no_game"
    served.post(f"{second}/settings", action="dice", source=["typed", ""])
    assert [send(served)[0], send(served, base=second, query="phone=b")[0]] == [200, 200]
    assert "Another phone" in send(served, query="phone=b")[1]["error"]
    served.post(f"{served.base}/settings", action="dice", source=["typed", ""])
    assert "no longer" in send(served)[1]["error"]
    assert send(served, base=second, query="phone=b")[0] == 200


@pytest.mark.parametrize("command", [PLAY, ["serve"]])
def test_a_phone_takes_the_place_of_a_webcam(serve, tmp_path, command):
    os.mkfifo(pipe := tmp_path / "camera")
    served, frame = serve(*command, dice=f"webcam:{pipe}"), Film().rest(1).frames[0]
    if command == ["serve"]:
        served.post(f"{served.base}/settings", action="dice", source=["webcam", str(pipe)])
    with CameraPipe(pipe) as stream, ThreadPoolExecutor() as phone:
        wait_until(lambda: stream.send(frame) or "camera is on" in str(served.program.seen))
        started = phone.submit(send_until, served, EMPTY, "Ready for a throw")
        with pytest.raises(BrokenPipeError):
            wait_until(lambda: stream.send(frame))
        started.result()


def test_the_certificate_is_made_when_first_needed_and_kept(serve, db):
    served, file = serve(*PLAY, "--lan"), Path(f"{db}.certificate")
    assert not file.exists()
    link = secure_link(served)
    first = certificate_at(link.port)
    assert (link.scheme, link.hostname, stat.S_IMODE(file.stat().st_mode)) == (
        "https",
        "192.0.2.7",
        0o600,
    )
    made = x509.load_pem_x509_certificate(first.encode())
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=825)
    names = made.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    assert urlsplit(served.remote).hostname in [str(name.value) for name in names]

    trusting = ssl.create_default_context(cadata=first)
    trusting.check_hostname = False
    for origin, status in (("https://192.0.2.7", 200), ("http://192.0.2.7", 403)):
        connection = HTTPSConnection("127.0.0.1", link.port, timeout=PATIENCE, context=trusting)
        connection.request(
            "POST", f"{link.path}/frame?phone=a", EMPTY, ELSEWHERE | {"Origin": origin}
        )
        assert connection.getresponse().status == status
        connection.close()

    served.program.kill()
    assert certificate_at(secure_link(serve("serve", "--lan")).port) == first


@pytest.mark.parametrize("fault", ["cut", "expired"])
def test_a_damaged_or_expired_certificate_is_made_anew(tmp_path, monkeypatch, fault):
    file = tmp_path / "certificate"
    with monkeypatch.context() as patched:
        patched.setattr(certificate, "_LIFETIME", timedelta(days=3 if fault == "expired" else 99))
        certificate.keep_certificate(file, ["küche.local"])
    file.write_bytes(first := file.read_bytes()[: 300 if fault == "cut" else None])
    certificate.keep_certificate(file, ["küche.local"])
    assert file.read_bytes() != first
    ssl.create_default_context(ssl.Purpose.CLIENT_AUTH).load_cert_chain(file)


def test_a_certificate_that_cannot_be_saved_is_named(serve, db):
    served = serve(*PLAY, "--lan")
    Path(f"{db}.certificate").mkdir()
    status, text = served.request("GET", f"{served.base}/camera", **ELSEWHERE)
    assert (status, "cannot be saved" in text) == (409, True)
