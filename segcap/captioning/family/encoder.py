"""The family's encoder in PyTorch: pictures and boxes to a grid of features for each box."""

import math
from pathlib import Path
from typing import Any, cast

import numpy as np
import timm
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional
from torchvision.ops import roi_align

from segcap.arrays import Array
from segcap.captioning.family.checkpoint import read_card
from segcap.captioning.family.design import Pooling
from segcap.errors import InputError
from segcap.runtime.blueprint import Blueprint

_BINS = 2
_LEVELS = (-4, -3, -2, -1)  # the last has forgotten the colours that the first still holds


class Encoder(nn.Module):
    def __init__(self, name: str, pooling: Pooling, *, pretrained: bool) -> None:
        super().__init__()
        source = f"local-dir:{name}" if Path(name).is_dir() else name.split("/")[-1].split(".")[0]
        maps = {} if pooling == "whole" else {"features_only": True, "out_indices": _LEVELS}
        try:
            self.body: Any = timm.create_model(source, pretrained, **cast(Any, maps))
        except (RuntimeError, KeyError, TypeError) as error:
            raise InputError(f"timm cannot make an encoder of '{name}': {error}.") from error
        self._pooling = pooling
        scaling: Any = self.body.pretrained_cfg
        self.mean: Tensor
        self.deviation: Tensor
        self.register_buffer("mean", torch.tensor(scaling["mean"]) * 255, persistent=False)
        self.register_buffer("deviation", torch.tensor(scaling["std"]) * 255, persistent=False)

    def forward(self, pictures: Tensor, boxes: Tensor) -> tuple[Tensor]:
        """A box is its picture's index, then its corners as shares of that picture."""
        scaled = ((pictures.float() - self.mean) / self.deviation).permute(0, 3, 1, 2)
        if self._pooling == "whole":
            vectors = self.body.forward_head(self.body.forward_features(scaled), pre_logits=True)
            return (_standard(vectors.float())[boxes[:, 0].long(), None],)
        found = self.body(scaled)
        if self._pooling == "crop":
            means = torch.cat([_standard(level.float().mean((2, 3))) for level in found], -1)
            return (means[boxes[:, 0].long(), None],)
        levels = []
        for level in found:
            corners = torch.cat([boxes[:, :1], boxes[:, 1:] * level.shape[-1]], 1)
            pooled = roi_align(level.float(), corners, _BINS, 1.0, 3, aligned=True)
            levels.append(_standard(pooled.flatten(2).transpose(1, 2)))
        # Pooling hides a box's size and place, which tell a hat from its wearer.
        place = (boxes[:, None, 1:] * 8 - 4).expand(-1, _BINS**2, -1)
        return (torch.cat([*levels, place], -1),)


def _standard(features: Tensor) -> Tensor:
    centred = features - features.mean(-1, keepdim=True)
    return functional.normalize(centred, dim=-1) * math.sqrt(features.shape[-1])


def _blueprint(encoder: Encoder) -> Blueprint:
    example: list[Array] = [
        np.zeros((1, 224, 224, 3), np.uint8),
        np.array([[0, 0, 0, 1, 1]] * 2, np.float32),
    ]
    return Blueprint(encoder, example, [(-1, -1, -1, 3), (-1, 5)])


def roi(folder: Path) -> Blueprint:
    return _blueprint(Encoder(str(folder), "roi", pretrained=True))


def crop(folder: Path) -> Blueprint:
    return _blueprint(Encoder(str(folder), "crop", pretrained=True))


def whole(folder: Path) -> Blueprint:
    return _blueprint(Encoder(str(folder), "whole", pretrained=True))


def own(checkpoint: Path) -> Blueprint:
    design = read_card(checkpoint).design
    encoder = Encoder(design.encoder, design.pooling, pretrained=False)
    nn.ModuleDict({"encoder": encoder}).load_state_dict(load_file(checkpoint), strict=False)
    return _blueprint(encoder)
