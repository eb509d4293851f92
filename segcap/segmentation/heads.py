"""The two small networks that we train: regions for every pixel, and a mask for every box."""

from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from segcap.runtime.blueprint import Blueprint
from segcap.segmentation.encoders import TAP_CHANNELS

_FINE, _MEDIUM, _COARSE, _MEMORY = TAP_CHANNELS
_DINO = 768
_COCO_IDS = 92


def _block(
    inputs: int, outputs: int, kernel: int = 3, dilation: int = 1, groups: int = 1
) -> nn.Module:
    padding = dilation * (kernel // 2)
    convolution = nn.Conv2d(inputs, outputs, kernel, 1, padding, dilation, groups, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


def _like(values: Tensor, other: Tensor) -> Tensor:
    return functional.interpolate(values, other.shape[2:], mode="bilinear")


def _semantic(coarse: Tensor, memory: Tensor, dino: Tensor) -> Tensor:
    return torch.cat([dino, _like(coarse, dino), _like(memory, dino)], 1)


def _crops(maps: Tensor, boxes: Tensor, side: int) -> Tensor:
    """RoIAlign with one sample a cell. OpenVINO's own takes five times as long."""
    count, _, height, _ = maps.shape
    steps = (torch.arange(side, device=boxes.device) + 0.5) / side
    x, y = (
        boxes[:, at, None] + steps * (boxes[:, at + 2] - boxes[:, at])[:, None] for at in (1, 2)
    )
    # The pictures of a batch lie one below another, and no sample may reach into the next.
    y = (y.clamp(0.5 / height, 1 - 0.5 / height) + boxes[:, :1]) / count
    grid = torch.stack([x[:, None].expand(-1, side, -1), y[..., None].expand(-1, -1, side)], -1)
    sampled = functional.grid_sample(
        maps.float().transpose(0, 1).flatten(1, 2)[None],
        2 * grid.flatten(0, 1)[None] - 1,
        padding_mode="border",
        align_corners=False,
    )
    return sampled[0].reshape(maps.shape[1], -1, side, side).transpose(0, 1)


class RegionHead(nn.Module):
    """Classifies DINOv2's patches in context, then sharpens the edges with ResNet's early maps."""

    def __init__(self, classes: int, width: int = 256) -> None:
        super().__init__()
        self.drop = nn.Dropout2d(0.15)
        self.embed = _block(_DINO + _COARSE + _MEMORY, width, 1)
        self.room = nn.Conv2d(width, width, 1)
        self.context = nn.ModuleList(
            nn.Sequential(_block(width, width, 3, reach, width), _block(width, width, 1))
            for reach in (1, 3)
        )
        self.classify = nn.Conv2d(width, classes, 1)
        self.narrow = nn.Conv2d(width, 32, 1)
        self.sharpen = nn.Sequential(
            _block(32 + _MEDIUM + _FINE, 48, 1), _block(48, 48), nn.Conv2d(48, classes, 1)
        )

    def forward(self, fine: Tensor, medium: Tensor, *deep: Tensor) -> Tensor:
        hidden = self.embed(self.drop(_semantic(*deep)))
        hidden = hidden + self.room(self.drop(hidden.mean((2, 3), keepdim=True)))
        for layer in self.context:
            hidden = hidden + layer(hidden)
        hidden = self.drop(hidden)
        edges = torch.cat([_like(self.narrow(hidden), medium), medium, _like(fine, medium)], 1)
        logits: Tensor = _like(self.classify(hidden), medium) + self.sharpen(edges)
        return logits


class MaskHead(nn.Module):
    """Draws the object in a box at 14, 28 and then 56 cells a side, from ever finer maps."""

    def __init__(self, width: int = 64) -> None:
        super().__init__()
        self.embed = nn.Sequential(nn.Dropout2d(0.1), _block(_DINO + _COARSE + _MEMORY, width, 1))
        self.kind = nn.Embedding(_COCO_IDS, width)
        nn.init.zeros_(self.kind.weight)
        self.place = nn.Parameter(torch.zeros(1, width, 14, 14))
        self.first = _block(width + _MEDIUM, width, 1)
        self.guess = nn.Sequential(_block(width, width), nn.Conv2d(width, 1, 1))
        self.compare = nn.Sequential(_block(3 * width, width, 1), _block(width, width, 3, 2))
        self.narrow = _block(width, 24)
        self.second = nn.Sequential(
            _block(24 + _MEDIUM + _FINE, 32, 1), _block(32, 32), _block(32, 16, 1)
        )
        self.third = nn.Sequential(_block(16 + _FINE, 16, 1), _block(16, 16), nn.Conv2d(16, 1, 1))

    def forward(
        self, boxes: Tensor, kinds: Tensor, fine: Tensor, medium: Tensor, *deep: Tensor
    ) -> tuple[Tensor, Tensor]:
        """A box is its picture's index and corners in 0..1. Gives final and first logits."""

        def doubled(values: Tensor) -> Tensor:
            return functional.interpolate(values, scale_factor=2.0, mode="bilinear")

        medium_crop, fine_crop = _crops(medium, boxes, 28), _crops(fine, boxes, 56)
        hidden = _crops(self.embed(_semantic(*deep)), boxes, 14)
        hidden = self.first(torch.cat([hidden, functional.avg_pool2d(medium_crop, 2)], 1))
        hidden = hidden + self.place + self.kind(kinds)[:, :, None, None]
        # Each cell is compared with the object's own mean look, which tells it from its neighbours.
        guess = self.guess(hidden)
        weight = guess.sigmoid() ** 2
        look = (hidden * weight).sum((2, 3), True) / (weight.sum((2, 3), True) + 1e-3)
        hidden = self.narrow(
            self.compare(torch.cat([hidden, (hidden - look).abs(), hidden * weight], 1))
        )
        hidden = self.second(
            torch.cat([doubled(hidden), medium_crop, functional.avg_pool2d(fine_crop, 2)], 1)
        )
        return self.third(torch.cat([doubled(hidden), fine_crop], 1))[:, 0], guess[:, 0]


class _Regions(nn.Module):
    def __init__(self, head: RegionHead) -> None:
        super().__init__()
        self.head = head

    def forward(
        self, fine: Tensor, medium: Tensor, coarse: Tensor, memory: Tensor, dino: Tensor
    ) -> tuple[Tensor]:
        return (self.head(fine, medium, coarse, memory, dino)[0].softmax(0),)


class _Masks(nn.Module):
    def __init__(self, head: MaskHead) -> None:
        super().__init__()
        self.head = head

    def forward(
        self,
        boxes: Tensor,
        kinds: Tensor,
        fine: Tensor,
        medium: Tensor,
        coarse: Tensor,
        memory: Tensor,
        dino: Tensor,
    ) -> tuple[Tensor]:
        indexed = functional.pad(boxes, (1, 0))
        return (self.head(indexed, kinds, fine, medium, coarse, memory, dino)[0].sigmoid(),)


_MAP_CHANNELS = (*TAP_CHANNELS, _DINO)
_MAP_SHAPES = [(1, channels, -1, -1) for channels in _MAP_CHANNELS]
_EXAMPLE_MAPS = [
    np.zeros((1, channels, 3 * side, 4 * side), np.float32)
    for channels, side in zip(_MAP_CHANNELS, (40, 20, 10, 5, 8), strict=True)
]


def regions(weights: Path) -> Blueprint:
    state = load_file(weights)
    head = RegionHead(len(state["classify.bias"]))
    head.load_state_dict(state)
    return Blueprint(_Regions(head), _EXAMPLE_MAPS, _MAP_SHAPES)


def masks(weights: Path) -> Blueprint:
    head = MaskHead()
    head.load_state_dict(load_file(weights))
    boxes = np.array([[0.1, 0.2, 0.6, 0.7]] * 3, np.float32)
    return Blueprint(
        _Masks(head), [boxes, np.ones(3, np.int64), *_EXAMPLE_MAPS], [(-1, 4), (-1,), *_MAP_SHAPES]
    )
