"""The pictures that the networks learn from, drawn once and kept in a folder."""

import pickle
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import cv2
import numpy as np

from tests.rigs.pictures.paint import log_uniform
from tests.rigs.pictures.scene import DrawnDie, DrawnScene, any_scene

CACHE_FOLDER = Path(".tools/scenes")
HOST_SIDE = 224
_FIRST_SEED = 1_000_000
"""Tests and benchmarks draw from seeds below this."""


def host_scenes() -> list[DrawnScene]:
    return cached_scenes(for_host, 24_000)


def glossy_scenes() -> list[DrawnScene]:
    return cached_scenes(small_and_glossy, 8000)


def tray_scenes() -> list[DrawnScene]:
    return cached_scenes(for_tray, 16_000)


def for_host(number: int) -> DrawnScene:
    """Mostly dice of the size that one level of the pyramid looks for."""
    rng = np.random.default_rng([_FIRST_SEED + number, 0])
    kind = rng.random()
    width, count = log_uniform(rng, 20, 44), int(rng.integers(4, 13))
    if kind < 0.16:
        width, count = log_uniform(rng, 50, 230), int(rng.integers(1, 6))
    elif kind < 0.28:
        width, count = log_uniform(rng, 7, 16), int(rng.choice([0, 0, 1, 2, 3, 6]))
    size = HOST_SIDE, HOST_SIDE
    scene = any_scene(rng, size, width, count, in_grey=rng.random() < 0.35, mishap_chance=0.1)
    if scene.picture.ndim == 2:
        return scene._replace(picture=cv2.cvtColor(scene.picture, cv2.COLOR_GRAY2BGR))
    return scene


def small_and_glossy(number: int) -> DrawnScene:
    rng = np.random.default_rng([_FIRST_SEED + number, 2])
    size, width = (HOST_SIDE, HOST_SIDE), log_uniform(rng, 21, 33)
    return any_scene(rng, size, width, 14, mishap_chance=0.04, is_glossy=True)


def for_tray(number: int) -> DrawnScene:
    rng = np.random.default_rng([_FIRST_SEED + number, 1])
    width, count = log_uniform(rng, 28, 85), int(rng.integers(4, 12))
    if rng.random() < 0.12:
        width, count = log_uniform(rng, 8, 24), int(rng.choice([0, 2, 4, 8]))
    return any_scene(rng, (320, 240), width, count, in_grey=True, mishap_chance=0.1)


def cached_scenes(draw: Callable[[int], DrawnScene], count: int) -> list[DrawnScene]:
    kept = CACHE_FOLDER / f"{draw.__name__}-{count}.pickle"
    if not kept.exists():
        with ProcessPoolExecutor(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
            scenes = list(pool.map(draw, range(count), chunksize=50))
        CACHE_FOLDER.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(pickle.dumps(scenes))
    return list(pickle.loads(kept.read_bytes()))


def label(die: DrawnDie) -> int | None:
    """Its face, 7 if it cannot be read, or None if that is a matter of opinion."""
    if die.in_view > 0.97 and die.contrast < 14:
        return None
    if die.in_view > 0.97:
        return 7 if die.is_cocked else die.face
    return 7 if 0.3 < die.in_view < 0.85 else None
