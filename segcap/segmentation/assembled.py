"""The default segmenter: DETR's things with their masks, laid over the region head's regions."""

from pathlib import Path

import cv2
import numpy as np

from segcap.arrays import Array, Size, resize_picture
from segcap.runtime.hub import model_folder
from segcap.runtime.network import load_network
from segcap.runtime.recipe import Recipe
from segcap.segmentation import weights
from segcap.segmentation.backbone import Backbone, Encoding, relit
from segcap.segmentation.merge import RegionChances, merge
from segcap.segmentation.proposal import Detection, Proposal
from segcap.settings import Settings

_LEAST_DETECTION = 0.85
_MOST_DETECTIONS = 32
SAM_SIDE = 1024


class AssembledSegmenter:
    def __init__(self, settings: Settings) -> None:
        heads = Path(settings.heads).expanduser() if settings.heads else weights.SHIPPED
        self._classes = weights.region_classes(heads)
        self._backbone = Backbone(settings, heads)
        regions = Recipe("segcap.segmentation.heads:regions", (heads / weights.REGIONS_FILE,))
        self._regions = load_network(regions, settings, fixed_shapes=True)
        masks = Recipe("segcap.segmentation.heads:masks", (heads / weights.MASKS_FILE,), revision=2)
        self._masks = load_network(masks, settings)
        self._sam = None
        if settings.quality == "best":
            folder = model_folder(settings.mask_model, settings.models_path)
            self._sam = load_network(
                Recipe("segcap.segmentation.checkpoints:sam", (folder,)), settings
            )

    def __call__(self, picture: Array, size: Size) -> Proposal:
        encoding = self._backbone(picture)
        [chances] = self._regions(*encoding.maps)
        return merge(
            RegionChances(self._classes, chances, size), self._detections(picture, encoding, size)
        )

    def _detections(self, picture: Array, encoding: Encoding, size: Size) -> list[Detection]:
        known = np.array(list(self._backbone.classes))
        kinds = known[encoding.class_scores[:, known].argmax(1)]
        scores = encoding.class_scores[np.arange(len(kinds)), kinds]
        chosen = np.argsort(-scores)[: min(_MOST_DETECTIONS, (scores > _LEAST_DETECTION).sum())]
        if not len(chosen):
            return []
        corners = weights.with_margin(encoding.boxes[chosen]) * (size * 2)
        near = np.floor(corners[:, :2]).clip(max=np.subtract(size, 1))
        windows = np.hstack([near, np.maximum(np.ceil(corners[:, 2:]), near + 1)]).astype(int)
        [masks] = self._masks(
            (windows / (size * 2)).astype(np.float32), kinds[chosen], *encoding.maps
        )
        if self._sam:
            square = relit(resize_picture(picture, (SAM_SIDE, SAM_SIDE)))
            [whole] = self._sam(np.ascontiguousarray(square), encoding.boxes[chosen] * SAM_SIDE)
        detections = []
        for row, (index, (x0, y0, x1, y1)) in enumerate(zip(chosen, windows, strict=True)):
            window, mask = np.s_[y0:y1, x0:x1], cv2.resize(masks[row], (x1 - x0, y1 - y0))
            if self._sam:
                # SAM2 has the finer edges, and our head knows which of a box's things is meant.
                mask = (mask + cv2.resize(whole[row], size)[window]) / 2
            label = self._backbone.classes[kinds[index]]
            detections.append(Detection(label, float(scores[index]), window, mask))
        return detections
