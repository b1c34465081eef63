"""`make networks`, or `python -m tools.training NAME...` for some of them."""

import sys
from importlib import import_module

import cv2
import torch

NETWORKS = ("finder", "faces", "fine_tune", "tray")
"""In order: `faces` learns from the finder's mistakes, and `fine_tune` goes on from `faces`."""

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(NETWORKS):
        sys.exit(f"The networks are: {', '.join(NETWORKS)}.")
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    for name in sys.argv[1:] or NETWORKS:
        torch.manual_seed(0)
        import_module(f"tools.training.{name}").train()
