"""What the training of all three networks shares."""

import warnings
from collections.abc import Callable
from itertools import pairwise
from multiprocessing import current_process
from pathlib import Path
from statistics import fmean

import onnx
import torch
from numpy.random import Generator
from torch import Tensor, nn

from tools.training.cache import progress_file, read, write

_STEPS_BETWEEN_SAVES = 200


def layer(inputs: int, outputs: int) -> list[nn.Module]:
    convolution = nn.Conv2d(inputs, outputs, 3, padding=1, bias=False)
    return [convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]


def fit(
    network: nn.Module,
    loss_of_a_batch: Callable[[], Tensor],
    steps: int,
    rate: float,
    *,
    rng: Generator,
    mistakes: list[int],
) -> None:
    """Train the network. If an earlier run was stopped, go on from the progress that it saved.

    The progress is saved under the name of this process. It includes `rng`, PyTorch's own random
    generator, and `mistakes`, which holds the numbers of the examples that are to be shown again.
    If `loss_of_a_batch` keeps any other state, a stop will change the result.
    """
    torch.set_flush_denormal(True)
    network.to(memory_format=torch.channels_last).train()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.1)
    parts, name, done = (network, optimiser, schedule), current_process().name, 0
    if progress_file(name).exists():
        done, states, mistakes[:], rng.bit_generator.state, torch_rng = read(progress_file(name))
        torch.set_rng_state(torch_rng)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
        print(f"{name}: {done} of {steps} steps were done before", flush=True)
    losses = []
    for step in range(done + 1, steps + 1):
        loss = loss_of_a_batch()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % _STEPS_BETWEEN_SAVES == 0 or step == steps:
            states = [part.state_dict() for part in parts]
            progress = step, states, mistakes, rng.bit_generator.state, torch.get_rng_state()
            write(progress_file(name), progress)
            print(f"{name}: step {step} of {steps}: loss {fmean(losses):.4f}", flush=True)
            losses.clear()
    network.to(memory_format=torch.contiguous_format).eval()


def run_quickly(network: nn.Module, planes: Tensor) -> Tensor:
    """Run the network in 16-bit numbers, which halves the time, if the processor has them."""
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
        return network(planes.contiguous(memory_format=torch.channels_last)).float()


def export(
    network: nn.Module, shape: tuple[int, ...], path: Path, free_axes: dict[int, str]
) -> None:
    """Save the network for ONNX Runtime. Its input has `shape`, but for the free axes."""
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            (torch.zeros(shape),),
            path,
            input_names=["planes"],
            dynamic_axes={"planes": free_axes},
            opset_version=17,
            dynamo=False,
        )
    model = onnx.load(path)
    _halve_weights(model.graph)
    onnx.save(model, path)


def load(network: nn.Module, shape: tuple[int, ...], path: Path) -> None:
    """Give a new network the weights that `export` has saved, to train it further.

    Exporting merges a normalisation into the convolution before it, so the network loses those too.
    """
    for parent in list(network.modules()):
        for (_, before), (name, child) in pairwise(list(parent.named_children())):
            if isinstance(before, nn.Conv2d) and isinstance(child, nn.BatchNorm2d):
                setattr(parent, name, nn.Identity())
                zeros = torch.zeros(before.out_channels)
                before.bias = nn.Parameter(zeros, before.weight.requires_grad)
    layers: list[nn.Module] = []
    hooks = [
        module.register_forward_hook(lambda module, *_: layers.append(module))
        for module in network.modules()
        if isinstance(module, nn.Conv2d | nn.Linear | nn.BatchNorm2d)
    ]
    network.eval()(torch.zeros(shape))  # The file has the layers in the order in which they run.
    for hook in hooks:
        hook.remove()
    graph = onnx.load(path).graph
    stored = {
        tensor.name.removesuffix(".halved"): onnx.numpy_helper.to_array(tensor)
        for tensor in graph.initializer
    }
    nodes = [node for node in graph.node if node.op_type in ("Conv", "Gemm", "BatchNormalization")]
    for module, node in zip(layers, nodes, strict=True):
        for tensor, name in zip(module.state_dict().values(), node.input[1:], strict=False):
            tensor.copy_(torch.tensor(stored[name]))


def _halve_weights(graph: onnx.GraphProto) -> None:
    """Store the kernels in 16 bits, which halves the file. They are widened again on loading."""
    for tensor in graph.initializer:
        if len(tensor.dims) == 4:
            name, halved = tensor.name, onnx.numpy_helper.to_array(tensor).astype("float16")
            tensor.CopyFrom(onnx.numpy_helper.from_array(halved, f"{name}.halved"))
            widen = onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            graph.node.insert(0, widen)
