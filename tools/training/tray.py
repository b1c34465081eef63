"""Teaches the tray's network on the firmware's own guesses, and stores it in whole numbers."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, smooth_l1_loss

from adapters.simulator.board import FIRMWARE, find_micropython
from firmware.vision import network as tray
from firmware.vision.patch import SIDE
from tests.rigs.pictures.paint import Array
from tests.rigs.pictures.scene import DrawnScene
from tools.training.fitting import fit
from tools.training.scenes import label, tray_scenes

STEPS, BATCH = 44000, 192
_GUESS = np.dtype([("header", "<u2", 8), ("patch", "u1", (SIDE, SIDE))])
_FACE_SHADE, _SHADES_TO_A_UNIT = 160, 48
_IGNORED = -1


def train() -> None:
    rng, scenes = np.random.default_rng(3), tray_scenes()
    guesses = _guesses(scenes)
    truths = np.array([_truth(scenes[header[0]], header[1:] / 16) for header in guesses["header"]])
    kinds, widths = truths[:, 0].astype(int), truths[:, 1]
    print("guesses of each kind:", np.bincount(kinds + 1)[1:], flush=True)
    is_whole = (kinds > 1) & (kinds < 7)
    pools = [
        np.flatnonzero(pool)
        for pool in (kinds == 0, kinds == 7, truths[:, 2], kinds == 1, is_whole)
    ]
    # What is rare and hard, such as a cocked die or a lone crumb, is shown more often.
    mistakes = [int(pools[0][0])]
    layers: list[nn.Module] = []
    depth = 1
    for kernel, stride, channels in tray.LAYERS:
        layers += [nn.Conv2d(depth, channels, kernel, stride), nn.BatchNorm2d(channels), nn.ReLU()]
        depth = channels
    network = nn.Sequential(*layers[:-2])

    def batch(size: int) -> tuple[Array, Tensor]:
        shares = zip(pools, (size // 4, size // 6, size // 12, size // 12, size // 3), strict=True)
        chosen = np.concatenate([pool[rng.integers(len(pool), size=n)] for pool, n in shares])
        again = rng.integers(len(mistakes) // 2, len(mistakes), size // 12)
        chosen = np.r_[chosen, [mistakes[n] for n in again]]
        patches = guesses["patch"][chosen]
        # These keep the two pips on the diagonal.
        patches = patches.transpose(0, 2, 1) if rng.random() < 0.5 else patches
        patches = patches[:, ::-1, ::-1] if rng.random() < 0.5 else patches
        inputs = (patches[:, None].astype("f") - _FACE_SHADE) / _SHADES_TO_A_UNIT
        return chosen, torch.from_numpy(inputs)

    def loss() -> Tensor:
        chosen, inputs = batch(BATCH)
        outputs = network(inputs * (1 + 0.12 * torch.randn(BATCH, 1, 1, 1))).flatten(1)
        logits, wanted = outputs[:, : tray.WIDTH], torch.from_numpy(widths[chosen]).float()
        best = logits.argmax(dim=1).numpy()
        is_misread = (best > 0) & (best < 7) & (best != kinds[chosen])
        mistakes.extend(chosen[: -BATCH // 12][is_misread[: -BATCH // 12]].tolist())
        misses = smooth_l1_loss(outputs[:, tray.WIDTH] + 3.5, wanted, reduction="none")
        misses = torch.where(wanted > 0, misses, 0)
        return cross_entropy(logits, torch.from_numpy(kinds[chosen])) + 0.3 * misses.mean()

    fit(network, loss, STEPS, 6e-3, rng=rng, mistakes=mistakes)
    with torch.no_grad():
        Path(tray.WEIGHTS).write_bytes(_in_whole_numbers(network, batch(8000)[1]))


def _guesses(scenes: list[DrawnScene]) -> Array:
    with TemporaryDirectory() as folder:
        frames, guesses = Path(folder, "frames"), Path(folder, "guesses")
        frames.write_bytes(b"".join(scene.picture.tobytes() for scene in scenes))
        script = Path(__file__).with_name("guesses.py")
        subprocess.run(
            [find_micropython() or "micropython", script, frames, guesses],
            env={"MICROPYPATH": f"{FIRMWARE.parent}:.frozen"},
            check=True,
        )
        return np.fromfile(guesses, _GUESS)


def _truth(scene: DrawnScene, guess: Array) -> tuple[int, float, bool]:
    """What the patch shows, the die's width in spans, and whether it only looks like a face."""
    first, second, middle, span = guess[0:2], guess[2:4], guess[4:6], guess[6]
    for die in scene.dice:
        reach = max(np.hypot(*(pip - die[:2])) for pip in (first, second)) / die.width
        off_centre, width = np.hypot(*(middle - die[:2])) / die.width, die.width / span
        if reach < 0.5 and width > 1.1:
            kind = label(die)
            if die.in_view < 0.3 or width > 8 or kind is None:
                return _IGNORED, 0, False
            is_aligned = off_centre < 0.07 and width < (7 if kind == 1 else 5.5)
            is_lone_pip = bool((first == second).all())
            could_be = kind in ((1, 3, 5) if is_lone_pip else (2, 3, 4, 5, 6))
            if could_be and is_aligned:
                return kind, width, False
            if could_be and off_centre < 0.1:
                return _IGNORED, 0, False
            return tray.PART_OF_A_DIE, width, kind == 7 and is_aligned
    for die in scene.dice:
        off_centre = np.hypot(*(middle - die[:2])) / die.width
        if die.is_cocked and off_centre < 0.9 and die.width < 8 * span:  # Its side.
            return tray.PART_OF_A_DIE, die.width / span, 0.63 < off_centre < 0.78
    return tray.NO_DIE, 0, False


def _in_whole_numbers(network: nn.Sequential, samples: Tensor) -> bytes:
    """A value is stored as `value * scale + zero`, with a scale for each channel."""
    stored, scales, zero = b"", np.array([_SHADES_TO_A_UNIT], float), _FACE_SHADE
    for start in range(0, len(network), 3):
        block = network[start : start + 3]
        samples = block(samples)
        weights, biases = block[0].weight.double().numpy(), block[0].bias.double().numpy()
        if len(block) > 1:
            norm = block[1]
            gain = (norm.weight / (norm.running_var + norm.eps).sqrt()).numpy()
            weights = weights * gain[:, None, None, None]
            biases = (biases - norm.running_mean.numpy()) * gain + norm.bias.numpy()
            after = 255 / np.maximum(samples.amax(dim=(0, 2, 3)).numpy() * 0.85, 0.5)
            biases = biases * after
        else:
            after = np.array([tray.STEPS_TO_A_LOGIT] * tray.WIDTH + [32], float)
            biases = biases * after + np.array([128] * tray.WIDTH + [3.5 * 32])
        weights = weights * after[:, None, None, None] / scales[:, None, None]
        for row, bias in zip(weights.transpose(0, 2, 3, 1), biases, strict=True):
            shift = int(np.clip(np.floor(np.log2(127 / (np.abs(row).max() + 1e-9))), 0, 13))
            whole = np.round(row.ravel() * 2**shift).astype(int)
            start_at = round((bias + 0.5) * 2**shift) - zero * int(whole.sum())
            stored += (
                bytes([shift]) + (start_at + 2**23).to_bytes(3) + bytes((whole + 128).tolist())
            )
        scales, zero = after, 0
    return stored
