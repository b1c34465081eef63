"""Teaches the host what a close-up shows, and how steeply its die is tilted.

The answers are 0 for no die, a face from 1 to 6, and 7 for a die that cannot be read.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, smooth_l1_loss

from adapters.camera.closeup import SHOWN, SIDE, closeup_planes, cut_out
from adapters.camera.face_reader import ANSWERS, NO_DIE, WEIGHTS
from adapters.camera.finder import DiceFinder
from tests.rigs.pictures.paint import Array
from tests.rigs.pictures.table import LabelledDie
from tools.training.cache import CACHE_FOLDER
from tools.training.face_examples import Example, Pool, refining_pools, training_pools
from tools.training.finder import UNREFINED_FINDER
from tools.training.fitting import export, fit, layer, load, run_quickly
from tools.training.pretrained import resnet_stages
from tools.training.scenes import label
from tools.training.variations import any_axes, by_a_worse_camera, in_other_colours

UNREFINED_FACES = CACHE_FOLDER / "unrefined_faces.onnx"
STEPS, REFINING_STEPS = 13_000, 3800
RATE, REFINING_RATE = 1.5e-3, 1.5e-4
BATCH = 64
_SHAPE = (1, 3, SIDE, SIDE)
_HARD_EXAMPLES = 4000
_UNKNOWN_TILT = _UNKNOWN_ANSWER = -1
_STEEP = np.radians(36)


def train() -> None:
    pools = training_pools()
    network = _new_network()
    _fit(network, pools, STEPS, RATE, hard_share=0.09)
    export(network, _SHAPE, UNREFINED_FACES, {0: "closeups"})


def refine() -> None:
    """Train the network a little further, on what the trained finder really gives it."""
    network = _new_network()
    load(network, _SHAPE, UNREFINED_FACES)
    pools = refining_pools(DiceFinder(UNREFINED_FINDER))
    _fit(network, pools, REFINING_STEPS, REFINING_RATE, hard_share=0.015)
    export(network, _SHAPE, WEIGHTS, {0: "closeups"})


def _new_network() -> nn.Module:
    return nn.Sequential(
        resnet_stages(), *layer(256, 96), nn.Flatten(), nn.Linear(96 * 25, ANSWERS + 1)
    )


def _fit(network: nn.Module, pools: list[Pool], steps: int, rate: float, hard_share: float) -> None:
    rng = np.random.default_rng(2)
    # Examples are referred to by number, because numbers can be saved with the progress.
    examples = [one for pool in pools for one in pool.examples]
    ends = accumulate((len(pool.examples) for pool in pools), initial=0)
    numbers_by_pool: list[Sequence[int]] = [range(start, end) for start, end in pairwise(ends)]
    # Most places without a die are easy, so those that the network has got wrong are shown again.
    # They form one more pool.
    hard = [n for numbers in numbers_by_pool for n in numbers[:9] if not examples[n].die]
    numbers_by_pool.append(hard)
    shares = np.array([*(pool.share for pool in pools), hard_share])
    may_be_worsened = [*(not pool.is_drawn for pool in pools), False]

    def loss() -> Tensor:
        chosen, views = [], []
        for pool in rng.choice(len(shares), BATCH, p=shares / shares.sum()):
            numbers = numbers_by_pool[pool]
            chosen.append(numbers[rng.integers(len(numbers))])
            views.append(_view(rng, examples[chosen[-1]], may_be_worsened=may_be_worsened[pool]))
        closeups, answers, tilts = zip(*views, strict=True)
        outputs = run_quickly(network, torch.from_numpy(closeup_planes(list(closeups))))
        chances = outputs[:, :ANSWERS].softmax(dim=1).tolist()
        for number, chance in zip(chosen, chances, strict=True):
            if examples[number].die is None and chance[NO_DIE] < 0.7:
                hard.append(number)
        del hard[:-_HARD_EXAMPLES]
        tilt = torch.tensor(tilts, dtype=torch.float32)
        misses = smooth_l1_loss(outputs[:, ANSWERS], tilt, beta=0.1, reduction="none")
        errors = cross_entropy(
            outputs[:, :ANSWERS], torch.tensor(answers), ignore_index=_UNKNOWN_ANSWER
        )
        return errors + (misses * (tilt != _UNKNOWN_TILT)).mean()

    fit(network, loss, steps, rate, rng=rng, mistakes=hard)


def _view(rng: Generator, example: Example, *, may_be_worsened: bool) -> tuple[Array, int, float]:
    """Return some close-up of the example, the right answer, and the die's tilt."""
    labelled, (x, y, width), die = example
    # The finder sometimes misjudges a die's width by much.
    misjudged = rng.normal(0, 0.09) if rng.random() < 0.85 else rng.uniform(-0.35, 0.45)
    step = width * np.exp(misjudged) * SHOWN / SIDE
    axes = any_axes(rng, step, is_from_above=labelled.is_from_above)
    answer = _answer(die, axes) if die else NO_DIE
    picture = cut_out(labelled.picture, rng.normal((x, y), 0.05 * width), axes, SIDE)
    picture = in_other_colours(rng, picture)
    if may_be_worsened and width > 34:
        if rng.random() < 0.3:
            small = round(rng.uniform(23, 40) * SHOWN)
            picture = cv2.resize(picture, (small, small), interpolation=cv2.INTER_AREA)
        picture = by_a_worse_camera(rng, picture, len(picture) / SHOWN)
        picture = cv2.resize(picture, (SIDE, SIDE))
    if die is None or die.tilt is None or die.in_view <= 0.97:
        return picture, answer, _UNKNOWN_TILT
    return picture, answer, float(np.hypot(*die.tilt))


def _answer(die: LabelledDie, axes: Array) -> int:
    """Return the right answer, if the close-up can tell.

    A die that is cocked up or down the picture looks like a level one that is seen at a slant.
    """
    if die.tilt is not None and np.hypot(*die.tilt) > _STEEP:
        right, down = np.linalg.solve(axes, die.tilt)
        from_up = abs(np.degrees(np.arctan2(right, -down)))
        if not (50 < from_up < 130 if die.is_cocked else from_up < 45):
            return _UNKNOWN_ANSWER
    return label(die) or _UNKNOWN_ANSWER
