"""The drawn pictures that the networks learn from, drawn once and kept in a folder."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from typing import TypeVar

import cv2
import numpy as np

from tests.rigs.pictures.paint import log_uniform
from tests.rigs.pictures.scene import DrawnDie, DrawnScene, any_scene
from tests.rigs.pictures.table import SIMPLE, LabelledDie, LabelledPicture, any_table
from tools.training.cache import CACHE_FOLDER, read, write
from tools.training.photos import empty_part, training_photos

_FIRST_SEED = 1_000_000
"""Tests and benchmarks draw from seeds below this."""

_Scene = TypeVar("_Scene")
_photos = cache(training_photos)


def host_scenes() -> list[LabelledPicture]:
    return _cached_scenes(_for_host, 24_000)


def simple_scenes() -> list[LabelledPicture]:
    """Plain tables in even light. Among the other scenes, these are too rare to be learnt well."""
    return _cached_scenes(_simple, 6000)


def tray_scenes() -> list[DrawnScene]:
    return _cached_scenes(_for_tray, 16_000)


def label(die: DrawnDie | LabelledDie) -> int | None:
    """Its face, 7 if it cannot be read, or None if that is a matter of opinion."""
    if die.in_view > 0.97 and die.contrast < 14:
        return None
    if die.in_view > 0.97:
        return 7 if die.is_cocked else die.face
    return 7 if 0.3 < die.in_view < 0.85 else None


def _for_host(number: int) -> LabelledPicture:
    rng = np.random.default_rng([_FIRST_SEED + number, 0])
    return any_table(rng, empty_part(rng, _photos()) if rng.random() < 0.2 else None)


def _simple(number: int) -> LabelledPicture:
    return any_table(np.random.default_rng([_FIRST_SEED + number, 2]), None, SIMPLE)


def _for_tray(number: int) -> DrawnScene:
    rng = np.random.default_rng([_FIRST_SEED + number, 1])
    width, count = log_uniform(rng, 28, 85), int(rng.integers(4, 12))
    if rng.random() < 0.12:
        width, count = log_uniform(rng, 8, 24), int(rng.choice([0, 2, 4, 8]))
    return any_scene(rng, (320, 240), width, count, in_grey=True, mishap_chance=0.1)


def _cached_scenes(draw: Callable[[int], _Scene], count: int) -> list[_Scene]:
    kept = CACHE_FOLDER / f"{draw.__name__.strip('_')}-{count}.pickle"
    if kept.exists():
        return list(read(kept))
    with ProcessPoolExecutor(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        scenes = list(pool.map(draw, range(count), chunksize=50))
    write(kept, scenes)
    return scenes
