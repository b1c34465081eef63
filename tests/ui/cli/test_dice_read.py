import os

import cv2
import numpy as np
import pytest
from PIL import Image

from tests.rigs.pictures.film import Film
from tests.support.processes import records, run


@pytest.fixture
def photo(tmp_path):
    cv2.imwrite(
        path := str(tmp_path / "throw.jpg"), Film(1, (640, 480), 90).place(5, 3).rest(1).frames[0]
    )
    return path


@pytest.mark.parametrize("reader", ["host", "tray"])
def test_a_line_for_each_file_in_order_and_a_reason_for_each_bad_one(photo, tmp_path, reader):
    (tmp_path / "notes.jpg").write_text("3 5")
    (tmp_path / "empty.png").touch()
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "throw.jpg").read_bytes()[:3000])
    Image.new("L", (64, 48)).save(tmp_path / "black.png")
    Image.new("1", (8000, 6251)).save(tmp_path / "large.png")
    Image.new("1", (20_000, 20_000)).save(tmp_path / "huge.png")
    reasons = {
        "notes.jpg": "no picture",
        "empty.png": "no picture",
        "cut.jpg": "damaged",
        "black.png": "black",
        "large.png": "over 50 megapixels",
        "huge.png": "over 50 megapixels",
        "./absent.jpg": "No such file",
        ".": "folder",
    }
    done = run("dice", "read", *reasons, photo, "--reader", reader, "--json", cwd=tmp_path)
    *declined, read = records(done)
    assert (done.returncode, done.err) == (0, "")
    assert (read["file"], read["faces"], "reason" in read) == (photo, [3, 5], False)
    for record, (file, reason) in zip(declined, reasons.items(), strict=True):
        assert (record["file"], record["faces"]) == (file, None)
        assert reason in record["reason"]


def test_another_number_of_dice_is_declined(photo):
    assert run("dice", "read", photo, "--expect", "3").out == f"{photo}: I see two dice, not 3.\n"
    assert run("dice", "read", photo, "--expect", "2").out == f"{photo}: 3 5\n"


def test_photos_as_cameras_and_editors_save_them(photo, tmp_path):
    with Image.open(photo) as image:
        deep = Image.fromarray(np.asarray(image.convert("L"), np.uint16) * 257)
        turned = Image.Exif()
        turned[0x0112] = 6
        image.transpose(Image.Transpose.ROTATE_90).save(tmp_path / "phone.jpg", exif=turned)
        image.resize((4000, 3000)).save(tmp_path / "sharp.jpeg")
        image.convert("CMYK").save(tmp_path / "print.jpg")
        image.convert("RGBA").save(tmp_path / "alpha.png")
        image.convert("P").save(tmp_path / "palette.gif")
        image.save(tmp_path / "Würfel 骰子.webp")
        deep.save(tmp_path / "deep.png")
    files = sorted(str(path) for path in tmp_path.glob("*.*"))
    assert [r["faces"] for r in records(run("dice", "read", *files, "--json"))] == [[3, 5]] * 8


def test_annotating_overwrites_nothing_and_is_the_only_thing_that_writes(photo, tmp_path):
    run("dice", "read", photo, cwd=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["throw.jpg"]
    done = run("dice", "read", photo, photo, "--annotate", str(tmp_path), "--json")
    saved = [record["annotated"] for record in records(done)]
    assert saved == [str(tmp_path / "throw.seen.png"), str(tmp_path / "throw.seen-2.png")]
    marked = (cv2.imread(saved[0]) != cv2.imread(photo)).any(axis=2).mean()
    assert 0.003 < marked < 0.05
    refused = run("dice", "read", photo, "--annotate", photo)
    assert (refused.returncode, "cannot be made a folder" in refused.err) == (2, True)


def test_a_files_name_stays_text(photo, tmp_path):
    (tmp_path / "throw.jpg").rename(name := tmp_path / os.fsdecode(b"\x1b[2J\xff.jpg"))
    assert run("dice", "read", str(name)).out.endswith("\\x1b[2J\\udcff.jpg: 3 5\n")


def test_without_opencv_one_line_says_how_to_get_it(photo, tmp_path):
    (tmp_path / "cv2.py").write_text("raise ImportError")
    lacking = {"PYTHONPATH": str(tmp_path)}
    done = run("dice", "read", photo, env=lacking)
    assert (done.returncode, done.err.count("\n"), '".[camera]"' in done.err) == (2, 1, True)
    done = run("play", "speed", "A", "B", "--dice=webcam", "--json", lines=["3 4"], env=lacking)
    assert ['".[camera]"' in notice["message"] for notice in records(done, "notice")] == [True]
    assert records(done, "status")[-1]["moves"] == 1
