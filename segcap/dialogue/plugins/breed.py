"""A dog's breed: ImageNet's breed classes, from a timm model."""

from typing import ClassVar

import numpy as np
from scipy.special import softmax

from segcap.arrays import Array, resize_picture
from segcap.runtime.hub import model_folder
from segcap.runtime.network import load_network
from segcap.runtime.recipe import Recipe
from segcap.settings import Settings

_MODEL = "timm/resnet50.a1_in1k"
_BREEDS = np.r_[151:269, 273:276]  # without the wolves
_SIZE = (256, 256)
_LEAST_CHANCE = 0.4


class Breed:
    questions: ClassVar[str] = r"\bbreed\b|\b(kind|sort|type) of (dog|puppy)\b"
    label: ClassVar[str] = "dog"

    def __init__(self, settings: Settings) -> None:
        from timm.data.imagenet_info import ImageNetInfo

        folder = model_folder(_MODEL, settings.models_path)
        self._network = load_network(
            Recipe("segcap.dialogue.plugins.imagenet:classifier", (folder,)), settings
        )
        classes = ImageNetInfo("imagenet-1k")
        self.names = [classes.index_to_description(int(index)).split(",")[0] for index in _BREEDS]

    def chances(self, picture: Array) -> Array:
        [scores] = self._network(np.ascontiguousarray(resize_picture(picture, _SIZE)))
        found: Array = softmax(scores[0, _BREEDS])
        return found

    def __call__(self, picture: Array) -> tuple[str, float]:
        chances = self.chances(picture)
        return self.names[chances.argmax()], float(chances.max() * (chances.max() > _LEAST_CHANCE))
