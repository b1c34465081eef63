"""What the training of all three networks shares."""

import warnings
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn


def layer(inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> list[nn.Module]:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False)
    return [convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]


def fit(network: nn.Module, loss_of_a_batch: Callable[[], Tensor], steps: int, rate: float) -> None:
    torch.set_flush_denormal(True)
    network.to(memory_format=torch.channels_last).train()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.1)
    recent = 0.0
    for step in range(1, steps + 1):
        loss = loss_of_a_batch()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        recent += loss.item()
        if step % 500 == 0:
            print(f"step {step} of {steps}: loss {recent / 500:.4f}", flush=True)
            recent = 0
    network.to(memory_format=torch.contiguous_format).eval()


def export(network: nn.Module, shape: tuple[int, ...], path: Path, *, any_size: bool) -> None:
    axes = {"planes": {2: "height", 3: "width"}} if any_size else None
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            (torch.zeros(shape),),
            path,
            input_names=["planes"],
            dynamic_axes=axes,
            opset_version=13,
            dynamo=False,
        )
