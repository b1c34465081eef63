"""Trains the host's face network further, at a low rate, on small, glossy and worn dice."""

import onnx
import torch
from torch import nn

from adapters.camera.onnx_network import FOLDER
from tools.training.faces import train_network
from tools.training.scenes import glossy_scenes, host_scenes

STEPS = 9000


def train() -> None:
    train_network(_as_exported(), glossy_scenes() + host_scenes()[:16_000], STEPS, 5e-4)


def _as_exported() -> nn.Sequential:
    """Exporting has folded each normalisation into its convolution."""
    graph = onnx.load(FOLDER / "faces.onnx").graph
    stored = {t.name: torch.tensor(onnx.numpy_helper.to_array(t)) for t in graph.initializer}
    layers: list[nn.Module] = []
    for node in graph.node:
        if node.op_type not in ("Conv", "Gemm"):
            continue
        weight, bias = (stored[name] for name in node.input[1:])
        if node.op_type == "Conv":
            stride = next(option.ints[0] for option in node.attribute if option.name == "strides")
            layer = nn.Conv2d(weight.shape[1], len(weight), 3, stride, 1)
            layers += [layer, nn.ReLU(inplace=True)]
        else:
            layer = nn.Linear(weight.shape[1], len(weight))
            layers += [nn.AdaptiveAvgPool2d(1), nn.Flatten(), layer]
        layer.load_state_dict({"weight": weight, "bias": bias})
    return nn.Sequential(*layers)
