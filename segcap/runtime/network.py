"""Runs a network on arrays: in OpenVINO on a CPU, in PyTorch on CUDA."""

import ctypes
from functools import lru_cache
from typing import Any, Protocol

from segcap.arrays import Array
from segcap.errors import SetupError
from segcap.runtime.cache import exported
from segcap.runtime.recipe import Recipe
from segcap.settings import Settings

_SHAPES_KEPT = 5


class Network(Protocol):
    """Arrays in, arrays out. The outputs are valid until the next call."""

    def __call__(self, *inputs: Array) -> list[Array]: ...


def torch_device(settings: Settings) -> str:
    """`cuda` or `cpu`. PyTorch is not imported where there is no NVIDIA driver."""
    if settings.device == "cpu":
        return "cpu"
    try:
        ctypes.CDLL("libcuda.so.1")
    except OSError:
        available = False
    else:
        import torch

        available = torch.cuda.is_available()
    if settings.device == "cuda" and not available:
        raise SetupError("device is 'cuda', but PyTorch finds no CUDA device on this machine.")
    return "cuda" if available else "cpu"


def load_network(recipe: Recipe, settings: Settings, *, fixed_shapes: bool = False) -> Network:
    """With `fixed_shapes`, the network is compiled for each input size that it meets."""
    if torch_device(settings) == "cuda":
        return TorchNetwork(recipe, "cuda")
    return OpenVinoNetwork(recipe, settings, fixed_shapes)


class OpenVinoNetwork:
    def __init__(self, recipe: Recipe, settings: Settings, fixed_shapes: bool) -> None:
        path = exported(recipe, settings.precision == "int8", settings.models_path)
        from segcap.runtime.compiled import Compiled  # it alone needs OpenVINO

        options: dict[str, Any] = {
            "PERFORMANCE_HINT": "LATENCY",
            # Pinned workers cannot move out of the way of the per-frame nodes.
            "ENABLE_CPU_PINNING": False,
            # Kernels are kept for each shape met, and by default thousands of them.
            "CPU_RUNTIME_CACHE_CAPACITY": "300",
        }
        if settings.precision == "fp32":
            options["INFERENCE_PRECISION_HINT"] = "f32"
        self._fixed_shapes = fixed_shapes
        self._compiled = lru_cache(_SHAPES_KEPT)(
            lambda shapes: Compiled(path, shapes, options, settings.threads)
        )

    def __call__(self, *inputs: Array) -> list[Array]:
        shapes = tuple(value.shape for value in inputs) if self._fixed_shapes else ()
        return self._compiled(shapes)(inputs)


class TorchNetwork:
    def __init__(self, recipe: Recipe, device: str) -> None:
        self._module = recipe.build().module.eval().to(device)
        self._device = device

    def __call__(self, *inputs: Array) -> list[Array]:
        import torch

        with torch.inference_mode():
            outputs = self._module(*(torch.tensor(value, device=self._device) for value in inputs))
        return [output.cpu().numpy() for output in outputs]
