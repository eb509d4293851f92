"""What an encoder is shown of a picture's regions, for each kind of pooling."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from segcap.arrays import WHOLE, Array, Rect, as_rect, resize_map, resize_picture, size_of
from segcap.captioning.family.design import Design
from segcap.runtime.hub import model_folder
from segcap.runtime.network import Network, load_network
from segcap.runtime.recipe import Recipe
from segcap.settings import Settings

_ENCODER = "segcap.captioning.family.encoder"


@dataclass(frozen=True)
class Area:
    """A box in shares of the picture. Its `mask`, at any size, covers just that box."""

    box: Rect = WHOLE
    mask: Array | None = None

    @classmethod
    def of(cls, mask: Array) -> "Area":
        x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
        box = np.divide((x, y, x + width, y + height), size_of(mask) * 2)
        return cls(as_rect(box), mask[y : y + height, x : x + width].copy())

    def moved(self, shares: Array) -> "Area":
        """Each edge moved by its share of the box's own size."""
        sides = np.tile(np.subtract(self.box[2:], self.box[:2]), 2)
        return Area(as_rect((self.box + shares * sides).clip(0, 1)), self.mask)


def _crop(picture: Array, area: Area, side: int) -> Array:
    width, height = size_of(picture)
    x0, y0, x1, y1 = np.multiply(area.box, (width, height) * 2).round().astype(int)
    x0, y0 = min(x0, width - 1), min(y0, height - 1)
    crop = resize_picture(picture[y0 : max(y1, y0 + 1), x0 : max(x1, x0 + 1)], (side, side))
    if area.mask is None:
        return crop
    masked: Array = crop * resize_map(area.mask.view(np.uint8), (side, side))[..., None]
    return masked


def view(design: Design, picture: Array, areas: Sequence[Area]) -> tuple[Array, Array]:
    """The encoder's inputs: one picture with all the boxes, or else a crop for each."""
    if design.pooling == "roi":
        pictures = [resize_picture(picture, (design.side, design.side))]
        boxes = [(0, *area.box) for area in areas]
    else:
        shown = [area if design.pooling == "crop" else Area(area.box) for area in areas]
        pictures = [_crop(picture, area, design.side) for area in shown]
        boxes = [(index, *Area().box) for index in range(len(areas))]
    return np.stack(pictures), np.array(boxes, np.float32)


def load_encoder(design: Design, checkpoint: Path | None, settings: Settings) -> Network:
    """A pretrained encoder is exported once, for all the checkpoints that use it."""
    if checkpoint and design.own_encoder:
        return load_network(Recipe(f"{_ENCODER}:own", (checkpoint,)), settings)
    name = design.encoder if "/" in design.encoder else f"timm/{design.encoder}"
    folder = model_folder(name, settings.models_path)
    return load_network(Recipe(f"{_ENCODER}:{design.pooling}", (folder,)), settings)
