"""The two frozen networks of the default segmenter, DETR and DINOv2, as PyTorch modules."""

from functools import partial
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from transformers import DetrForObjectDetection, Dinov2Model

from segcap.runtime.blueprint import Blueprint, calibration_pictures, pretrained, standardised

TAP_CHANNELS = (16, 48, 96, 64)
"""Channels kept of ResNet's first three stages and of DETR's encoder."""
_MIDDLE_LAYER = 8


class TappedDetr(nn.Module):
    """DETR, giving its inner feature maps too: they cost nothing and hold the edges."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.detr = pretrained(DetrForObjectDetection, folder)
        self._stages: list[Tensor] = []
        self.detr.model.backbone.register_forward_hook(self._keep_stages)

    def _keep_stages(self, _module: nn.Module, _inputs: Any, stages: Any) -> None:
        self._stages = [features for features, _mask in stages]

    def forward(self, picture: Tensor) -> tuple[Tensor, ...]:
        found = self.detr(standardised(picture))
        *early, last = self._stages
        memory = found.encoder_last_hidden_state.transpose(1, 2)
        memory = memory.reshape(1, memory.shape[1], last.shape[2], last.shape[3])
        return found.logits[0].softmax(-1), found.pred_boxes[0], *early, memory


class Detector(nn.Module):
    """Class scores, boxes, and the feature maps projected to a few channels each."""

    def __init__(self, folder: Path, projections: Path) -> None:
        super().__init__()
        self.tapped = TappedDetr(folder)
        weights = load_file(projections)
        self.projections = nn.ModuleList(
            nn.Conv2d(weights[f"{index}.weight"].shape[1], channels, 1)
            for index, channels in enumerate(TAP_CHANNELS)
        )
        self.projections.load_state_dict(weights)

    def forward(self, picture: Tensor) -> tuple[Tensor, ...]:
        scores, boxes, *taps = self.tapped(picture)
        return scores, boxes, *(fit(tap) for fit, tap in zip(self.projections, taps, strict=True))


class Features(nn.Module):
    """DINOv2's patch features from a middle layer and the last, as one map."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.dino = pretrained(Dinov2Model, folder)

    def forward(self, picture: Tensor) -> tuple[Tensor]:
        found = self.dino(standardised(picture), output_hidden_states=True)
        middle = self.dino.layernorm(found.hidden_states[_MIDDLE_LAYER])
        patches = torch.cat([middle, found.last_hidden_state], -1)[:, 1:].transpose(1, 2)
        side = self.dino.config.patch_size
        rows, columns = picture.shape[0] // side, picture.shape[1] // side
        return (patches.reshape(1, 2 * self.dino.config.hidden_size, rows, columns),)


def detector(folder: Path, projections: Path) -> Blueprint:
    pictures = partial(calibration_pictures, (640, 480))
    return Blueprint(
        Detector(folder, projections),
        pictures(1),
        [(-1, -1, 3)],
        int8="all",
        calibration=partial(pictures, 18),
        # These are little of the work, and int8 there moves the boxes.
        keep_float=[
            ".*(_attn|bbox_predictor|class_labels|position_embedding|layer_?norm).*",
            r".*coder\.layers\.\d+/.*",
        ],
        is_convolutional=True,
    )


def features(folder: Path) -> Blueprint:
    pictures = partial(calibration_pictures, (448, 336))
    return Blueprint(
        Features(folder), pictures(1), [(-1, -1, 3)], int8="all", calibration=partial(pictures, 12)
    )
