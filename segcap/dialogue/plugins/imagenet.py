"""An ImageNet classifier from timm, as a PyTorch module."""

from pathlib import Path

import numpy as np
import timm
from torch import Tensor, nn

from segcap.runtime.blueprint import Blueprint, standardised


class _Classifier(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.body = timm.create_model(f"local-dir:{folder}", pretrained=True)

    def forward(self, picture: Tensor) -> tuple[Tensor]:
        return (self.body(standardised(picture)),)


def classifier(folder: Path) -> Blueprint:
    return Blueprint(_Classifier(folder), [np.zeros((256, 256, 3), np.uint8)], [(256, 256, 3)])
