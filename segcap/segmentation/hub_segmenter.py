"""Any transformers panoptic checkpoint (OneFormer, Mask2Former, EoMT) in place of our segmenter."""

import json
from collections.abc import Mapping
from typing import Any

import cv2
import numpy as np
from scipy.special import expit

from segcap import taxonomy
from segcap.arrays import Array, Size, resize_picture
from segcap.runtime.hub import model_folder
from segcap.runtime.network import load_network
from segcap.runtime.recipe import Recipe
from segcap.scene import Segment
from segcap.segmentation.proposal import Detection, Proposal, paint
from segcap.settings import Settings

_LEAST_SCORE, _SURE_SCORE = 0.5, 0.8
_MOST_QUERIES = 100


def input_side(config: Mapping[str, Any]) -> int:
    """EoMT is a plain ViT, tied to one size. The others take any."""
    return int(config.get("image_size", 640))


class HubSegmenter:
    def __init__(self, settings: Settings) -> None:
        folder = model_folder(settings.segmenter, settings.models_path)
        self._network = load_network(
            Recipe("segcap.segmentation.checkpoints:panoptic", (folder,)), settings
        )
        config = json.loads((folder / "config.json").read_bytes())
        self._side = input_side(config)
        self._names = {int(index): name for index, name in config.get("id2label", {}).items()}

    def __call__(self, picture: Array, size: Size) -> Proposal:
        chances, masks = self._network(
            np.ascontiguousarray(resize_picture(picture, (self._side, self._side)))
        )
        kinds, scores = chances[:, :-1].argmax(1), chances[:, :-1].max(1)
        detections = [
            Detection(
                taxonomy.find(self._names.get(int(kinds[query]), taxonomy.UNNAMED)).name,
                float(scores[query]),
                np.s_[:, :],
                expit(cv2.resize(masks[query], size)),
            )
            for query in np.argsort(-scores)[:_MOST_QUERIES]
            if scores[query] > _LEAST_SCORE
        ]
        segments = [
            Segment(0, d.label, taxonomy.find(d.label).is_thing, d.score, d.score > _SURE_SCORE)
            for d in detections
        ]
        return Proposal(paint(detections, size), segments)
