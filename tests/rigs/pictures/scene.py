"""Dice on a table as a camera might see them, with the truth about each."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from tests.rigs.pictures import die
from tests.rigs.pictures.paint import Array, clouds, log_uniform
from tests.rigs.pictures.surfaces import any_surface, finger

STEEPEST_VIEW = np.radians(27)
COCKED = np.radians((37, 48))


class Placed(NamedTuple):
    x: float
    y: float
    width: float
    face: int
    is_cocked: bool
    in_view: float = 1
    """The share of its pip zone that can be seen."""
    contrast: float = 0
    """Between its pips and its face, in the finished picture's levels."""


class Scene(NamedTuple):
    picture: Array
    dice: list[Placed]


class _Spot(NamedTuple):
    middle: Array
    width: float
    turn: float

    def outline(self) -> Array:
        side = self.width * 0.98
        return cv2.boxPoints((self.middle.tolist(), (side, side), float(np.degrees(self.turn))))


def any_scene(
    rng: Generator,
    size: tuple[int, int],
    width: float,
    count: int,
    *,
    in_grey: bool = False,
    mishaps: float = 0.0,
    is_glossy: bool = False,
) -> Scene:
    """Up to `count` dice about `width` across, each cocked or hidden with the chance `mishaps`."""
    picture = any_surface(rng, size[1], size[0])
    lamp, look = die.any_lamp(rng), die.any_look(rng, in_grey=in_grey)
    is_one_set, shadow = rng.random() < 0.3, rng.uniform(0.1, 0.75) * (rng.random() < 0.92)
    below_lens, lean = rng.uniform(0.2, 0.8, 2) * size, rng.uniform(0, 1) / size[0]
    if is_diagram := rng.random() < 0.08:
        lamp, shadow, lean, is_one_set = lamp._replace(ambient=1), 0, 0, rng.random() < 0.7
        look = look._replace(sphere=rng.choice([look.sphere, 1.75]))
    is_packed = is_one_set and rng.random() < 0.45
    variety = 0 if is_packed else 0.08 if is_one_set else 0.3
    spots = _scatter(rng, size, width, count, variety, mishaps, 0.85 if is_packed else 0.35)
    spots.sort(key=lambda spot: -np.hypot(*(spot.middle - below_lens)))
    sprites, truths = [], []
    for spot in spots:
        tilt = (spot.middle - below_lens) * lean
        tilt *= min(1, STEEPEST_VIEW / (np.hypot(*tilt) + 1e-9))
        if is_cocked := rng.random() < mishaps * 0.3:
            towards = spot.turn + rng.normal(0, 0.25)
            tilt = rng.uniform(*COCKED) * np.array([np.cos(towards), np.sin(towards)])
        look = look if is_one_set else die.any_look(rng, in_grey=in_grey)
        look = die.glossy_look(rng) if is_glossy else look
        if is_diagram:
            look = look._replace(gloss=0, glare=0, vein=None)
        face = int(rng.integers(1, 7))
        sprites.append(die.render(rng, look, face, spot.width, die.pose(spot.turn, tilt), lamp))
        truths.append(
            Placed(float(spot.middle[0]), float(spot.middle[1]), spot.width, face, is_cocked)
        )
    for sprite, spot in zip(sprites, spots, strict=True):
        cast_shadow(picture, sprite, spot.middle, spot.width, lamp, shadow)
    owners = np.full(picture.shape[:2], -1, np.int8)
    for number, (sprite, spot) in enumerate(zip(sprites, spots, strict=True)):
        there, here = lay(picture, sprite, spot.middle)
        owners[there][sprite.cover[here] > 0.5] = number
    for spot in spots:
        if rng.random() < mishaps * 0.5:
            tip = spot.middle + rng.normal(0, 0.15 * spot.width, 2)
            owners[finger(rng, picture, tip, spot.width * rng.uniform(0.7, 1.2))] = -1
    photo = _photographed(rng, picture, width, in_grey)
    for number, (sprite, spot) in enumerate(zip(sprites, spots, strict=True)):
        there, here = _overlap(picture, sprite.cover, spot.middle)
        zone = sprite.pip_zone[here] * (owners[there] == number)
        share = np.count_nonzero(zone) / np.count_nonzero(sprite.pip_zone)
        face_colour, pips = (photo[there][zone == part] for part in (1, 2))
        step = face_colour.mean(axis=0) - pips.mean(axis=0) if pips.size and face_colour.size else 0
        contrast = float(np.abs(step).max())
        truths[number] = truths[number]._replace(in_view=float(share), contrast=contrast)
    return Scene(photo, truths)


def lay(picture: Array, sprite: die.Sprite, middle: Array) -> tuple[tuple[slice, ...], ...]:
    there, here = _overlap(picture, sprite.cover, middle)
    picture[there] = picture[there] * (1 - sprite.cover[here][..., None]) + sprite.colour[here]
    return there, here


def cast_shadow(
    picture: Array, sprite: die.Sprite, middle: Array, width: float, lamp: die.Lamp, depth: float
) -> None:
    small = cv2.resize(sprite.cover, (24, 24), interpolation=cv2.INTER_AREA)
    side = len(sprite.cover) * 3 // 2
    soft = cv2.GaussianBlur(np.pad(small, 6), (0, 0), 0.8 + 2 * lamp.ambient)
    shade = cv2.resize(soft, (side, side))
    there, here = _overlap(picture, shade, middle - lamp.direction[:2] * width * 0.3)
    picture[there] *= 1 - depth * shade[here][..., None]


def _overlap(picture: Array, patch: Array, middle: Array) -> tuple[tuple[slice, ...], ...]:
    there, here = [], []
    for size, at in zip(picture.shape[:2], middle[::-1], strict=True):
        start = round(at) - len(patch) // 2
        first = min(max(start, 0), size)
        last = max(min(start + len(patch), size), first)
        there.append(slice(first, last))
        here.append(slice(first - start, last - start) if last > first else slice(0, 0))
    return tuple(there), tuple(here)


def _scatter(
    rng: Generator,
    size: tuple[int, int],
    width: float,
    count: int,
    variety: float,
    mishaps: float,
    crowding: float,
) -> list[_Spot]:
    spots: list[_Spot] = []
    for _ in range(count * 4):
        across = width * log_uniform(rng, 1 / (1 + variety), 1 + variety)
        margin = 0 if rng.random() < mishaps else min(0.62 * across, min(size) / 2)
        middle = rng.uniform(margin, np.subtract(size, margin)).round()
        is_square_on = rng.random() < 0.1
        spot = _Spot(
            middle, across, rng.integers(4) * np.pi / 2 if is_square_on else rng.uniform(0, 7)
        )
        if spots and rng.random() < crowding:
            spot = _touching(rng, spot, spots[rng.integers(len(spots))], crowding)
        is_inside = (spot.middle >= margin).all() and (spot.middle + margin <= size).all()
        if len(spots) < count and is_inside and not any(_collide(spot, other) for other in spots):
            spots.append(spot)
    return spots


def _touching(rng: Generator, spot: _Spot, other: _Spot, squareness: float) -> _Spot:
    angle = rng.uniform(0, 2 * np.pi)
    if rng.random() < squareness:
        spot = spot._replace(turn=other.turn + rng.integers(4) * np.pi / 2)
        angle = other.turn + rng.integers(4) * np.pi / 2 + rng.normal(0, 0.15) * rng.integers(2)
    step = np.array([np.cos(angle), np.sin(angle)]) * (spot.width + other.width) / 2
    for stride in np.arange(1, 1.5, 0.03):
        spot = spot._replace(middle=(other.middle + stride * step).round())
        if not _collide(spot, other):
            break
    return spot


def _collide(one: _Spot, other: _Spot) -> bool:
    if np.hypot(*(one.middle - other.middle)) > 0.71 * (one.width + other.width):
        return False
    return cv2.intersectConvexConvex(one.outline(), other.outline())[0] > 0


def _photographed(rng: Generator, picture: Array, width: float, in_grey: bool) -> Array:
    """Uneven light, exposure, flare, focus, sharpening, noise and compression."""
    rows, columns = picture.shape[:2]
    light = 1 + rng.uniform(0, 0.22) * clouds(rng, rows, columns, rng.uniform(0.3, 1) * columns)
    picture = picture * (np.maximum(light, 0.3) * log_uniform(rng, 0.55, 1.35))[..., None]
    if rng.random() < 0.25:
        picture += np.maximum(light - 1, 0)[..., None] * rng.uniform(0, 0.8) + rng.uniform(0, 0.1)
    if in_grey:
        picture = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    if rng.random() < 0.8:
        picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + width * 0.035 * rng.random() ** 2)
    if rng.random() < 0.35:
        picture += (picture - cv2.GaussianBlur(picture, (0, 0), 1.3)) * rng.uniform(0.3, 1.2)
    picture += rng.standard_normal(picture.shape, "f") * log_uniform(rng, 0.002, 0.035)
    frame = cv2.convertScaleAbs(np.maximum(picture, 0), alpha=255)
    if rng.random() < 0.7:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(50, 96))]
        return np.asarray(
            cv2.imdecode(cv2.imencode(".jpg", frame, quality)[1], cv2.IMREAD_UNCHANGED)
        )
    return frame
