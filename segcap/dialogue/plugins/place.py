"""The kind of place: a linear classifier of 15-Scene's classes on the segmenter's DINOv2."""

import json
from pathlib import Path
from typing import ClassVar

import cv2
import numpy as np
from safetensors import safe_open
from scipy.special import softmax

from segcap.arrays import Array, resize_picture
from segcap.runtime.network import Network
from segcap.segmentation.backbone import load_features
from segcap.settings import Settings

SHIPPED = Path(__file__).with_name("places.safetensors")
_SIZE = (336, 280)
_LEAST_CHANCE = 0.5  # most places are none of the fifteen


def place_features(network: Network, picture: Array) -> Array:
    """In grey, as the training photos are."""
    gray = cv2.cvtColor(resize_picture(picture, _SIZE), cv2.COLOR_RGB2GRAY)
    [patches] = network(cv2.cvtColor(gray, cv2.COLOR_GRAY2RGB))
    means: Array = patches[0].mean((1, 2)).reshape(2, -1)
    unit: Array = (means / np.linalg.norm(means, axis=1, keepdims=True)).ravel()
    return unit


class Place:
    questions: ClassVar[str] = (
        r"^where (am i|are we)$|\b(what|which) ((kind|sort|type) of )?(place|room|scene|location)\b"
        r"|^what is this (place|room)$"
    )
    label: ClassVar[str] = ""

    def __init__(self, settings: Settings) -> None:
        self._network = load_features(settings)
        with safe_open(SHIPPED, "numpy") as file:
            self.names: list[str] = json.loads(file.metadata()["names"])
            self._weights, self._bias = file.get_tensor("weights"), file.get_tensor("bias")

    def chances(self, picture: Array) -> Array:
        found: Array = softmax(self._weights @ place_features(self._network, picture) + self._bias)
        return found

    def __call__(self, picture: Array) -> tuple[str, float]:
        chances = self.chances(picture)
        return self.names[chances.argmax()], float(chances.max() * (chances.max() > _LEAST_CHANCE))
