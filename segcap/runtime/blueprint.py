"""A network as PyTorch sees it: what is run on CUDA, and exported for a CPU."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
import torch

from segcap.arrays import Array, Size, resize_picture
from segcap.errors import SetupError


@dataclass(frozen=True)
class Blueprint:
    """A module that maps tensors to a tuple of tensors, and how to reduce its precision."""

    module: torch.nn.Module
    example: Sequence[Array]
    shapes: Sequence[Sequence[int]]  # of the inputs; -1 may vary
    int8: Literal["all", "weights", "nothing"] = "nothing"
    calibration: Callable[[], Iterable[Array]] | None = None
    keep_float: Sequence[str] = ()  # patterns of operations that int8 would harm
    is_convolutional: bool = False  # in the main, so its residual sums may be int8 too


def pretrained(model_class: Any, folder: Path, **options: Any) -> Any:
    """Load a transformers model in fp32 for inference."""
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        model = model_class.from_pretrained(folder, dtype=torch.float32, **options)
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0].rstrip(".")
        raise SetupError(f"The model in {folder} cannot be loaded: {cause}.") from error
    return model.eval().requires_grad_(False)


def standardised(picture: torch.Tensor) -> torch.Tensor:
    """An RGB byte image as a batch of one, scaled as ImageNet models expect."""
    mean = torch.tensor([123.675, 116.28, 103.53], device=picture.device).view(1, 3, 1, 1)
    deviation = torch.tensor([58.395, 57.12, 57.375], device=picture.device).view(1, 3, 1, 1)
    return (picture[None].permute(0, 3, 1, 2).float() - mean) / deviation


def calibration_pictures(size: Size, count: int) -> list[Array]:
    """Seeded crops of the photos in scikit-image's wheel, so every machine exports alike."""
    from skimage import data

    garage, other_eye, _ = data.stereo_motorcycle()
    photos = [garage, data.astronaut(), other_eye, data.coffee(), data.chelsea(), data.rocket()]
    random = np.random.default_rng(0)
    pictures = []
    for index in range(count):
        photo = photos[index % len(photos)]
        share = random.uniform(0.6, 1)
        top, left = (random.uniform(0, 1 - share, 2) * photo.shape[:2]).astype(int)
        height, width = (share * np.array(photo.shape[:2])).astype(int)
        crop = photo[top : top + height, left : left + width]
        pictures.append(np.ascontiguousarray(resize_picture(crop, size)))
    return pictures
