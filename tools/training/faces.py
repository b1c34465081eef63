"""Teaches the host to tell a close-up's face: 1 to 6, 0 for no die, or 7 for an unreadable one."""

from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from adapters.camera.closeup import SIDE, closeup
from adapters.camera.finder import DiceFinder, DieLocation, pyramid_of
from adapters.camera.onnx_network import FOLDER
from tests.rigs.pictures.paint import Array, log_uniform
from tests.rigs.pictures.scene import DrawnScene
from tools.training.fitting import export, fit, layer
from tools.training.scenes import HOST_SIDE, host_scenes, label

STEPS, BATCH = 22000, 96

Example = tuple[int, DieLocation, int]
"""A scene's number, a place in it, and what is there."""


def train() -> None:
    network = nn.Sequential(
        *layer(3, 24, 2),
        *layer(24, 32),
        *layer(32, 48, 2),
        *layer(48, 48),
        *layer(48, 64, 2),
        *layer(64, 64),
        nn.AdaptiveAvgPool2d(1),
        nn.Flatten(),
        nn.Linear(64, 8),
    )
    train_network(network, host_scenes(), STEPS, 4e-3)


def train_network(network: nn.Module, scenes: list[DrawnScene], steps: int, rate: float) -> None:
    rng = np.random.default_rng(2)
    pyramids = [pyramid_of(scene.picture) for scene in scenes]
    dice, blanks = _examples(rng, scenes, pyramids)

    def view(example: Example) -> Array:
        number, (x, y, width, _), _ = example
        dx, dy = rng.normal(0, 0.05 * width, 2)
        place = DieLocation(x + dx, y + dy, width * np.exp(rng.normal(0, 0.09)))
        squash = np.exp(rng.normal(0, 0.05)) * rng.choice([-1, 1])
        return closeup(pyramids[number], place, rng.uniform(0, 7), squash)[rng.permutation(3)]

    def loss() -> Tensor:
        examples = [dice[n] for n in rng.integers(len(dice), size=BATCH * 5 // 6)]
        examples += [blanks[n] for n in rng.integers(len(blanks), size=BATCH // 6)]
        views = torch.from_numpy(np.stack([view(example) for example in examples]))
        outputs = network(views.contiguous(memory_format=torch.channels_last))
        return cross_entropy(outputs, torch.tensor([example[2] for example in examples]))

    fit(network, loss, steps, rate)
    export(network, (1, 3, SIDE, SIDE), FOLDER / "faces.onnx", any_size=False)


def _examples(
    rng: np.random.Generator, scenes: list[DrawnScene], pyramids: list[list[Array]]
) -> tuple[list[Example], list[Example]]:
    """Every die; and what the finder wrongly takes for one, with some places at random."""
    finder, dice, blanks = DiceFinder(), [], []
    for number, scene in enumerate(scenes):
        for die in scene.dice:
            if die.width > 17 and (truth := label(die)):
                example = number, DieLocation(die.x + 0.5, die.y + 0.5, die.width), truth
                dice += [example] * (3 if die.is_cocked else 1)
        places = finder.find(pyramids[number])
        if rng.random() < 0.5:
            x, y = rng.uniform(0, HOST_SIDE, 2)
            places.append(DieLocation(x, y, log_uniform(rng, 20, 150)))
        if scene.dice:  # A tray with dice in it can look like a die with pips.
            x, y, width = scene.dice[0][:3]
            dx, dy = rng.normal(0, width, 2)
            places.append(DieLocation(x + dx, y + dy, width * log_uniform(rng, 2.5, 10)))
        for place in filter(partial(_is_blank, scene), places):
            if _is_on_a_cocked_die(scene, place):
                dice += [(number, place, 7)] * 2
            else:
                blanks.append((number, place, 0))
    print(f"{len(dice)} dice, {len(blanks)} blanks", flush=True)
    return dice, blanks


def _is_on_a_cocked_die(scene: DrawnScene, place: DieLocation) -> bool:
    return any(
        die.is_cocked
        and 0.6 < place.width / die.width < 1.6
        and np.hypot(die.x - place.x, die.y - place.y) < 0.9 * die.width
        for die in scene.dice
    )


def _is_blank(scene: DrawnScene, place: DieLocation) -> bool:
    return not any(
        0.5 < place.width / die.width < 2
        and np.hypot(die.x - place.x, die.y - place.y) < 0.45 * max(die.width, place.width)
        for die in scene.dice
    )
