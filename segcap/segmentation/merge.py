"""Joins detections and regions so that each pixel has one owner, and says how sure each is."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from skimage.measure import label as connected_parts

from segcap import taxonomy
from segcap.arrays import Array, Size, resize_map, size_of
from segcap.scene import Segment
from segcap.segmentation.proposal import MOST_SLOTS, Detection, Proposal, paint

_LEAST_THING = 0.8
_SURE_THING = 0.9
_LEAST_REGION = 0.002  # of the picture
_SURE_REGION = 0.7


@dataclass(frozen=True)
class RegionChances:
    classes: list[str]
    chances: Array  # classes by rows by columns

    def winners(self, size: Size) -> tuple[Array, Array]:
        """Each pixel's likeliest class, and its chance."""
        winner, best = np.zeros(size[::-1], np.uint8), np.zeros(size[::-1], np.float32)
        for index in np.flatnonzero((self.chances == self.chances.max(0)).any((1, 2))):
            chance = cv2.resize(self.chances[index], size)
            winner[chance > best] = index
            np.maximum(best, chance, out=best)
        return winner, best


def merge(regions: RegionChances, detections: Sequence[Detection], size: Size) -> Proposal:
    detections = [d for d in detections if d.score > _LEAST_THING]
    slots = paint(detections, size)
    segments = [Segment(0, d.label, True, d.score, d.score > _SURE_THING) for d in detections]
    winner, chance = regions.winners(size)
    parts, count = connected_parts((winner + 1) * (slots == 0), connectivity=1, return_num=True)
    areas = np.bincount(parts.ravel())
    scores = np.bincount(parts.ravel(), chance.ravel()) / np.maximum(areas, 1)
    class_of = np.zeros(count + 1, np.uint8)
    class_of[parts] = winner
    slot_of = np.zeros(count + 1, np.uint8)
    for part in 1 + np.argsort(-areas[1:])[: MOST_SLOTS - len(segments)]:
        if areas[part] < _LEAST_REGION * slots.size:
            break
        label = taxonomy.find(regions.classes[class_of[part]])
        segments.append(Segment(0, label.name, label.is_thing, float(scores[part]), bool(scores[part] > _SURE_REGION)))
        slot_of[part] = len(segments)
    return Proposal(slots + slot_of[parts], segments)
