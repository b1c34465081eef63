"""`make networks`, or `python -m tools.training ROUND...` for some rounds of the training."""

import sys
from collections.abc import Callable
from multiprocessing import Process

import cv2
import torch

from tools.training import faces, finder, tray
from tools.training.cache import progress_file
from tools.training.scenes import simple_scenes

ROUNDS = {
    "first": {"first finder": finder.train_first},
    "main": {"finder": finder.train, "faces": faces.train},
    "refine": {"refined finder": finder.refine, "refined faces": faces.refine},
    "tray": {"tray": tray.train},
}
"""The networks of one round are trained side by side.

No two trainings may share a name, because each saves its progress under its name.
"""


def _train_on_one_core(train: Callable[[], None]) -> None:
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    train()


def _train_together(networks: dict[str, Callable[[], None]]) -> None:
    processes = [
        Process(target=_train_on_one_core, args=(train,), name=name)
        for name, train in networks.items()
    ]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    if failed := [process.name for process in processes if process.exitcode]:
        sys.exit(f"Training has failed for: {', '.join(failed)}.")


if __name__ == "__main__":
    names = sys.argv[1:] or ["first", "main", "refine"]
    if not set(names) <= set(ROUNDS):
        sys.exit(f"The rounds are: {', '.join(ROUNDS)}.")
    for name in names:
        if name == "refine":
            simple_scenes()  # They are drawn here, or else both networks would draw them at once.
        _train_together(ROUNDS[name])
    for name in names:  # All is done, so the next run starts afresh.
        for training in ROUNDS[name]:
            progress_file(training).unlink(missing_ok=True)
