"""Colours and textures. A picture is BGR, in floats from 0 to 1."""

from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[Any]

_LUMA = np.array([0.114, 0.587, 0.299], np.float32)


def luma(colour: Array) -> float:
    return float(colour @ _LUMA)


def log_uniform(rng: Generator, least: float, most: float) -> float:
    return float(least * (most / least) ** rng.random())


def sometimes(rng: Generator, chance: float, value: float) -> float:
    """Return `value` with the given chance, and otherwise 0."""
    return value if rng.random() < chance else 0.0


def neutral(rng: Generator, least: float, most: float) -> Array:
    return (rng.uniform(least, most) * rng.uniform(0.92, 1.05, 3)).astype(np.float32)


def any_colour(rng: Generator) -> Array:
    hsv = [rng.uniform(0, 360), rng.uniform(0.35, 1), rng.uniform(0.2, 0.95)]
    return np.asarray(cv2.cvtColor(np.array([[hsv]], np.float32), cv2.COLOR_HSV2BGR)[0, 0])


def clouds(rng: Generator, height: int, width: int, grain: float, stretch: float = 1) -> Array:
    """Smooth noise about zero, with features `grain` pixels across, in streaks if stretched."""
    reach = float(np.hypot(height, width))
    coarse = rng.standard_normal((int(reach / grain) + 4, int(reach / grain / stretch) + 4), "f")
    angle = rng.uniform(0, np.pi)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    turn /= [[grain * stretch], [grain]]
    shift = np.array(coarse.shape[::-1]) / 2 - turn @ [width / 2, height / 2]
    flags = cv2.WARP_INVERSE_MAP | (
        cv2.INTER_CUBIC if height * width < 40_000 else cv2.INTER_LINEAR
    )
    return cv2.warpAffine(coarse, np.c_[turn, shift], (width, height), flags=flags)


def ramp(values: Array, zero: float, one: float) -> Array:
    return np.asarray(np.clip((values - zero) * (1 / (one - zero)), 0, 1))


def mixed(under: Array, over: Array, share: Array) -> Array:
    return np.asarray(under + (over - under) * share[..., None])
