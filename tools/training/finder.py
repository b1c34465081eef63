"""Teaches the host's finder where the dice of one size are."""

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, smooth_l1_loss

from adapters.camera.finder import STRIDE, USUAL_WIDTH, planes_of
from adapters.camera.onnx_network import FOLDER
from tests.rigs.pictures.paint import Array
from tests.rigs.pictures.scene import DrawnScene
from tools.training.fitting import export, fit, layer
from tools.training.scenes import host_scenes

STEPS, BATCH, TILE = 9000, 24, 96


def train() -> None:
    rng, scenes = np.random.default_rng(1), host_scenes()
    network = nn.Sequential(
        *layer(3, 8, 2),
        *layer(8, 16, 2),
        *layer(16, 16),
        *layer(16, 16, dilation=2),
        *layer(16, 16),
        nn.Conv2d(16, 4, 1),
    )

    def loss() -> Tensor:
        examples = [_example(rng, scenes[n]) for n in rng.integers(len(scenes), size=BATCH)]
        tiles, truth = (torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True))
        outputs = network(tiles.contiguous(memory_format=torch.channels_last))
        heat, counts, is_near = truth[:, 0], truth[:, 4], truth[:, 5:6]
        errors = binary_cross_entropy_with_logits(outputs[:, 0], heat, reduction="none")
        # The empty table is easy, so its many cells get less weight.
        errors = errors * (outputs[:, 0].detach().sigmoid() - heat).abs().sqrt().clamp(min=0.1)
        misses = smooth_l1_loss(outputs[:, 1:], truth[:, 1:4], beta=0.1, reduction="none")
        misses = misses * is_near * torch.tensor([0.3, 0.3, 1.0])[:, None, None]
        return ((errors * counts).sum() + misses.sum()) / (4 * BATCH)

    fit(network, loss, STEPS, 1e-2)
    export(network, (1, 3, TILE, TILE), FOLDER / "finder.onnx", any_size=True)


def _example(rng: np.random.Generator, scene: DrawnScene) -> tuple[Array, Array]:
    """A tile, and for each cell: heat, offsets, size, whether it counts, whether a die is near."""
    shrink = 2 if rng.random() < 0.85 else 4
    half = cv2.resize(
        scene.picture, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA
    )
    half = cv2.copyMakeBorder(half, 4, 44, 4, 44, cv2.BORDER_CONSTANT, value=(112, 112, 112))
    left, top = rng.integers(0, 25 if shrink == 2 else 5, 2)
    tile = half[top : top + TILE, left : left + TILE][..., rng.permutation(3)]
    if is_transposed := rng.random() < 0.5:
        tile = tile.transpose(1, 0, 2)
    cells = TILE // STRIDE
    truth = np.zeros((6, cells, cells), np.float32)
    truth[4] = 1
    rows, columns = np.mgrid[:cells, :cells]
    for die in scene.dice:
        x, y = (np.array(die[:2]) + 0.5) / shrink + 4 - (left, top)
        x, y, width = (y, x, die.width / shrink) if is_transposed else (x, y, die.width / shrink)
        right, down = x / STRIDE - columns, y / STRIDE - rows
        away = np.hypot(right, down)
        is_wanted = 9.5 < width < 23.5 and die.in_view > 0.45 and 0 < min(x, y) < max(x, y) < TILE
        if is_wanted:
            truth[0] = np.maximum(
                truth[0], np.where(away < 1.3, np.clip(1.7 - away * 1.15, 0, 1), 0)
            )
            near = away < 1.1
            truth[1:4, near] = (
                right[near],
                down[near],
                np.full(near.sum(), np.log(width / USUAL_WIDTH)),
            )
            truth[5, near] = 1
        elif 7 < width < 32:
            truth[4, away < 1.8] = 0
    return planes_of(np.ascontiguousarray(tile))[0], truth
