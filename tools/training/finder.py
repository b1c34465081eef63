"""Teaches the host's finder where dice are, and how wide."""

from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, interpolate, smooth_l1_loss

from adapters.camera.closeup import cut_out
from adapters.camera.finder import STRIDE, USUAL_WIDTH, WEIGHTS, DiceFinder, planes_of
from tests.rigs.pictures.paint import Array, log_uniform
from tests.rigs.pictures.table import LabelledPicture
from tools.training.cache import CACHE_FOLDER
from tools.training.fitting import export, fit, layer, load, run_quickly
from tools.training.photos import training_photos, well_boxed, with_whole_boxes
from tools.training.pretrained import mobilenet_stages
from tools.training.scenes import host_scenes, simple_scenes
from tools.training.variations import any_axes, by_a_worse_camera, in_other_colours

FIRST_FINDER = CACHE_FOLDER / "first_finder.onnx"
UNREFINED_FINDER = CACHE_FOLDER / "unrefined_finder.onnx"
FIRST_STEPS, STEPS, REFINING_STEPS = 1200, 16_000, 6000
RATE, REFINING_RATE = 2e-3, 1.5e-4
BATCH, TILE = 16, 192
_SHAPE = (1, 3, TILE, TILE)
_NARROWEST, _WIDEST = 10, 140
_SHARE_OF_PHOTOS = 0.4
_DEPTH = 48


class FinderNetwork(nn.Module):
    """For each cell: the logit of a die's middle, the way to that middle, and the die's size."""

    def __init__(self) -> None:
        super().__init__()
        self.stages = nn.ModuleList(mobilenet_stages())
        self.narrowing = nn.ModuleList(nn.Conv2d(depth, _DEPTH, 1) for depth in (64, 96, 128))
        self.middle = nn.Sequential(*layer(_DEPTH, _DEPTH))
        self.head = nn.Sequential(*layer(_DEPTH, _DEPTH), nn.Conv2d(_DEPTH, 4, 1))
        self.head[-1].bias.data = torch.tensor([-4.0, 0, 0, 0])

    def forward(self, planes: Tensor) -> Tensor:
        levels = []
        for stage, narrow in zip(self.stages, self.narrowing, strict=True):
            planes = stage(planes)
            levels.append(narrow(planes))
        fine, middle, coarse = levels
        middle = self.middle(middle + interpolate(coarse, scale_factor=2))
        return self.head(fine + interpolate(middle, scale_factor=2))


def train_first() -> None:
    """Train a finder briefly. It draws the boxes that some photos lack, and its mistakes teach."""
    sources = list(well_boxed(training_photos()).values())
    _save(_fitted(FinderNetwork(), sources, host_scenes(), FIRST_STEPS, RATE), FIRST_FINDER)


def train() -> None:
    sources = list(with_whole_boxes(training_photos(), DiceFinder(FIRST_FINDER)).values())
    _save(_fitted(FinderNetwork(), sources, host_scenes(), STEPS, RATE), UNREFINED_FINDER)


def refine() -> None:
    """Train the finder a little further, with the simple scenes and more of the hard photos."""
    network = FinderNetwork()
    load(network, _SHAPE, UNREFINED_FINDER)
    photos = with_whole_boxes(training_photos(), DiceFinder(UNREFINED_FINDER))
    sources = [*photos.values(), photos["none"], photos["nemecek"]]
    scenes = host_scenes() + 2 * simple_scenes()
    _save(_fitted(network, sources, scenes, REFINING_STEPS, REFINING_RATE), WEIGHTS)


def _save(network: FinderNetwork, file: Path) -> None:
    export(network, _SHAPE, file, {2: "height", 3: "width"})


def _fitted(
    network: FinderNetwork,
    sources: list[list[LabelledPicture]],
    scenes: list[LabelledPicture],
    steps: int,
    rate: float,
) -> FinderNetwork:
    rng = np.random.default_rng(1)

    def example() -> tuple[Array, Array]:
        if rng.random() < _SHARE_OF_PHOTOS:
            source = sources[rng.integers(len(sources))]
            return _example(rng, source[rng.integers(len(source))], is_photo=True)
        return _example(rng, scenes[rng.integers(len(scenes))], is_photo=False)

    def loss() -> Tensor:
        examples = [example() for _ in range(BATCH)]
        tiles, truth = (torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True))
        outputs = run_quickly(network, tiles)
        is_middle, weights, place_weights = truth[:, 0], truth[:, 4], truth[:, 5:6]
        errors = binary_cross_entropy_with_logits(outputs[:, 0], is_middle, reduction="none")
        # The empty table is easy, so its many cells get less weight.
        errors = errors * (outputs[:, 0].detach().sigmoid() - is_middle).abs().clamp(min=0.05)
        misses = smooth_l1_loss(outputs[:, 1:], truth[:, 1:4], beta=0.05, reduction="none")
        return ((errors * weights).sum() + (misses * place_weights).sum()) / (3 * BATCH)

    fit(network, loss, steps, rate, rng=rng, mistakes=[])
    return network


def _example(rng: Generator, labelled: LabelledPicture, *, is_photo: bool) -> tuple[Array, Array]:
    """Return a tile of the picture, and the truth about its cells."""
    size = np.array(labelled.picture.shape[1::-1])
    step, middle = log_uniform(rng, 0.7, 1.6), size * rng.uniform(0.35, 0.65, 2)
    if is_photo:
        step, middle = log_uniform(rng, 0.6, 4), size * rng.uniform(0.1, 0.9, 2)
        if labelled.dice and rng.random() < 0.75:
            x, y, width = labelled.dice[rng.integers(len(labelled.dice))].place
            step = max(width / log_uniform(rng, 13, 2.2 * _WIDEST), 0.5)
            middle = np.array([x, y]) + rng.uniform(-0.4, 0.4, 2) * TILE * step
    axes = any_axes(rng, step, is_from_above=labelled.is_from_above or rng.random() < 0.15)
    tile = in_other_colours(rng, cut_out(labelled.picture, middle, axes, TILE))
    if is_photo:
        tile = by_a_worse_camera(rng, tile, 30)
    return planes_of(tile)[0], _truth(labelled, middle, axes, step)


def _truth(labelled: LabelledPicture, middle: Array, axes: Array, step: float) -> Array:
    """For each cell: the four outputs, the weight of the first, and the weight of the others."""
    cells = TILE // STRIDE
    truth = np.zeros((6, cells, cells), np.float32)
    truth[4] = 0.35
    rows, columns = (np.mgrid[:cells, :cells] + 0.5) * STRIDE
    nearest, to_tile = np.full((cells, cells), np.inf), np.linalg.inv(axes)
    for die in labelled.dice:
        x, y = to_tile @ (np.array(die.place[:2]) - middle) + TILE / 2
        width = die.place.width / step
        away = np.hypot(x - columns, y - rows)
        is_near = (away < max(0.42 * width, 9)) & (away < nearest)
        if width > 1.5 * _WIDEST or not is_near.any():  # So wide a die is for a smaller copy.
            continue
        nearest[is_near], truth[:, is_near] = away[is_near], 0
        is_middle = is_near & (away < max(0.2 * width, 5.7))
        is_wanted = _NARROWEST < width < 1.25 * _WIDEST and die.in_view > 0.45 and die.contrast > 10
        if is_wanted and is_middle.any():
            truth[0, is_middle], truth[4, is_middle] = 1, is_middle.sum() ** -0.7
            truth[1, is_near] = (x - columns[is_near]) / width
            truth[2, is_near] = (y - rows[is_near]) / width
            truth[3, is_near] = np.log(width / USUAL_WIDTH)
            truth[5, is_near] = 1 / is_near.sum()
    return truth
