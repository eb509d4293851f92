"""Turns a picture into detections and feature maps, for the segmenter and for training alike."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from segcap import taxonomy
from segcap.arrays import Array, Size, resize_picture, size_of
from segcap.runtime.hub import model_folder
from segcap.runtime.network import Network, load_network
from segcap.runtime.recipe import Recipe
from segcap.settings import Settings

PROJECTIONS_FILE = "projections.safetensors"
_ENCODERS = "segcap.segmentation.encoders"
# A network is compiled for each shape, so pictures are stretched to the nearest of a few.
_ASPECTS = (9 / 16, 3 / 4, 1, 4 / 3, 16 / 9)
_DETECTOR_PIXELS = {"fast": 576 * 448, "best": 1066 * 800}
_FEATURE_PIXELS = {"fast": 448 * 336, "best": 616 * 462}
_DIM = 150  # highlights below this level mean an underexposed picture


@dataclass(frozen=True)
class Encoding:
    class_scores: Array  # a row for each of DETR's queries; the last column is "nothing"
    boxes: Array  # x0, y0, x1, y1 as shares of the picture
    maps: tuple[Array, ...]  # DETR's four, then DINOv2's; valid until the next picture


def _input_size(size: Size, pixels: int, step: int) -> Size:
    aspect = min(_ASPECTS, key=lambda choice: abs(math.log(choice * size[1] / size[0])))
    height = math.sqrt(pixels / aspect)
    return round(height * aspect / step) * step, round(height / step) * step


def relit(picture: Array) -> Array:
    """Lift a dim picture and take out its cast, as the networks know only well-lit photos."""
    highlights = np.percentile(picture[::8, ::8].reshape(-1, 3), 98, axis=0)
    if highlights.max() >= _DIM:
        return picture
    gain = np.minimum(220 / np.maximum(highlights, 1), 12)
    # Gain lifts the sensor's noise too.
    return cv2.transform(cv2.GaussianBlur(picture, (3, 3), 0), np.diag(gain))


def load_features(settings: Settings) -> Network:
    """DINOv2: a picture to its map of patch features."""
    dino = model_folder(settings.feature_model, settings.models_path)
    return load_network(Recipe(f"{_ENCODERS}:features", (dino,)), settings, fixed_shapes=True)


class Backbone:
    def __init__(self, settings: Settings, heads: Path, detector_pixels: int | None = None) -> None:
        detr = model_folder(settings.detector_model, settings.models_path)
        detector = Recipe(f"{_ENCODERS}:detector", (detr, heads / PROJECTIONS_FILE), revision=3)
        self._detector = load_network(detector, settings, fixed_shapes=True)
        self._features = load_features(settings)
        self._detector_pixels = detector_pixels or _DETECTOR_PIXELS[settings.quality]
        self._feature_pixels = _FEATURE_PIXELS[settings.quality]
        names = json.loads((detr / "config.json").read_bytes())["id2label"]
        found = {int(index): taxonomy.find(name) for index, name in names.items()}
        self.classes = {
            index: label.name
            for index, label in found.items()
            if names[str(index)] in label.dataset_names.get("coco", ())
        }
        """Our label for each of DETR's class ids, which are COCO's."""

    def __call__(self, picture: Array) -> Encoding:
        size = size_of(picture)
        large = relit(resize_picture(picture, _input_size(size, self._detector_pixels, 32)))
        small = cv2.resize(
            large,
            _input_size(size, self._feature_pixels, 14),
            interpolation=cv2.INTER_AREA,
        )
        class_scores, boxes, *taps = self._detector(np.ascontiguousarray(large))
        centres, halves = boxes[:, :2], boxes[:, 2:] / 2
        corners = np.hstack([centres - halves, centres + halves]).clip(0, 1)
        return Encoding(class_scores, corners, (*taps, *self._features(small)))
