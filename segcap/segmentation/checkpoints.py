"""Other people's segmenters as PyTorch modules: panoptic checkpoints, and SAM2."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from torch import Tensor, nn

from segcap.errors import SetupError
from segcap.runtime.blueprint import Blueprint, calibration_pictures, pretrained, standardised
from segcap.segmentation.assembled import SAM_SIDE
from segcap.segmentation.hub_segmenter import input_side

_TASK = "the task is panoptic"


class Panoptic(nn.Module):
    """Class chances and mask logits for each query."""

    def __init__(self, model: Any, task: Tensor | None) -> None:
        super().__init__()
        self.model = model
        self.task: Tensor | None
        self.register_buffer("task", task)

    def forward(self, picture: Tensor) -> tuple[Tensor, Tensor]:
        extra = {} if self.task is None else {"task_inputs": self.task}
        found = self.model(pixel_values=standardised(picture), **extra)
        if "pred_masks" in found:  # DETR's names
            return found.logits[0].softmax(-1), found.pred_masks[0]
        return found.class_queries_logits[0].softmax(-1), found.masks_queries_logits[0]


class Sam(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.model = pretrained(transformers.Sam2Model, folder)

    def forward(self, picture: Tensor, boxes: Tensor) -> tuple[Tensor]:
        found = self.model(standardised(picture), input_boxes=boxes[None], multimask_output=False)
        return (found.pred_masks[0, :, 0].sigmoid(),)


def _task_tokens(folder: Path, length: int) -> Tensor:
    """OneFormer is told its task in words, padded with zeros."""
    tokens = transformers.AutoTokenizer.from_pretrained(folder)(_TASK).input_ids[:length]
    return torch.tensor([tokens + [0] * (length - len(tokens))])


def panoptic(folder: Path) -> Blueprint:
    config = transformers.AutoConfig.from_pretrained(folder)
    if not any(
        name.endswith("Segmentation") and "Semantic" not in name
        for name in config.architectures or ()
    ):
        raise SetupError(f"The model in {folder} is not a panoptic segmenter.")
    model = pretrained(getattr(transformers, config.architectures[0]), folder)
    task = _task_tokens(folder, config.task_seq_len) if config.model_type == "oneformer" else None
    side = input_side(config.to_dict())
    return Blueprint(
        Panoptic(model, task), calibration_pictures((side, side), 1), [(side, side, 3)]
    )


def sam(folder: Path) -> Blueprint:
    boxes = np.array([[100, 200, 600, 700]] * 3, np.float32)
    example = [*calibration_pictures((SAM_SIDE, SAM_SIDE), 1), boxes]
    return Blueprint(Sam(folder), example, [(SAM_SIDE, SAM_SIDE, 3), (-1, 4)])
