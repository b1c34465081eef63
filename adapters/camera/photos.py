"""Photos from files, and pictures of what was seen in them."""

import warnings
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike
from PIL import Image, ImageOps, UnidentifiedImageError

from adapters.camera.reader import LONGER_SIDE, scaled
from firmware.vision.dice import SeenDie

MOST_PIXELS = 50_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM", "AVIF")
"""Pillow opens more formats, but runs other programs for some of them."""
_TOO_LARGE = "The picture has over 50 megapixels: make it smaller."
_GREEN, _AMBER, _RED = (60, 200, 0), (0, 190, 255), (40, 40, 240)


class NoPhoto(Exception):
    """A file cannot be read as a photo. The message says why."""


def open_photo(path: Path) -> MatLike:
    """Return the photo upright, in BGR, or raise `NoPhoto`. A huge one is refused undecoded."""
    try:
        if path.is_dir():
            raise NoPhoto("That is a folder: name the photos in it.")
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise NoPhoto(_TOO_LARGE)
            image.draft(None, (2 * LONGER_SIDE, 2 * LONGER_SIDE))
            return _in_bgr(ImageOps.exif_transpose(image))
    except NoPhoto:
        raise
    except Image.DecompressionBombError:
        raise NoPhoto(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise NoPhoto("That is no picture that can be read here: save it as JPEG or PNG.") from None
    except Exception as error:  # Each format's decoder has errors of its own.
        if isinstance(error, OSError) and error.errno:
            raise NoPhoto(f"The file cannot be opened: {error.strerror}.") from None
        raise NoPhoto(f"The picture is damaged ({error}).") from None


def annotated(frame: MatLike, dice: list[SeenDie]) -> bytes:
    """A PNG with a ring around each die: green if it is sure, amber if not, red if unreadable."""
    picture = scaled(frame, LONGER_SIDE, LONGER_SIDE).copy()
    if picture.ndim == 2:
        picture = cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)
    for die in dice:
        colour = _GREEN if die.is_sure else _AMBER if die.face else _RED
        x, y, radius = 2 * die.x, 2 * die.y, round(1.4 * die.width)
        cv2.circle(picture, (x, y), radius, colour, 2, cv2.LINE_AA)
        corner = max(x - radius, 0), max(y - radius, 22)
        cv2.rectangle(picture, corner, (corner[0] + 18, corner[1] - 22), colour, -1)
        where, font = (corner[0] + 2, corner[1] - 4), cv2.FONT_HERSHEY_SIMPLEX
        cv2.putText(picture, str(die.face or "?"), where, font, 0.7, (0, 0, 0), 2, cv2.LINE_AA)
    return cv2.imencode(".png", picture)[1].tobytes()


def _in_bgr(image: Image.Image) -> MatLike:
    if image.mode[0] in "IF":  # Converting would clip more than 8 bits of grey.
        levels = np.nan_to_num(np.asarray(image, np.float32))
        image = Image.fromarray(cv2.convertScaleAbs(levels, alpha=255 / (levels.max() or 1)))
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "grey")
        image = Image.alpha_composite(paper, image.convert("RGBA"))
    return cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)
