"""Joins detections and regions so that each pixel has one owner, and says how sure each is."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from skimage.measure import label as connected_parts

from segcap import taxonomy
from segcap.arrays import Array, Size
from segcap.scene import Segment
from segcap.segmentation import confidence
from segcap.segmentation.proposal import MOST_SLOTS, Detection, Proposal, paint

_LEAST_THING = 0.45
_FULL_SUPPORT = 0.3
_LEAST_REGION = 0.35
_LEAST_CORE = 0.0008  # of the picture, once a part's rim is taken off
_LEAST_OWN_SCENERY = 0.015  # of the picture; a smaller patch of floor joins the largest


class RegionChances:
    """The region head's output, enlarged a class at a time as it is needed."""

    def __init__(self, classes: list[str], chances: Array, size: Size) -> None:
        self.classes, self.size, self._chances = classes, size, chances
        self._enlarged: dict[int, Array] = {}

    def of(self, index: int) -> Array:
        if index not in self._enlarged:
            self._enlarged[index] = cv2.resize(self._chances[index], self.size)
        return self._enlarged[index]

    def winners(self) -> tuple[Array, Array]:
        """Each pixel's likeliest class, and its chance."""
        winner, best = np.zeros(self.size[::-1], np.uint8), np.zeros(self.size[::-1], np.float32)
        for index in np.flatnonzero(
            (self._chances == self._chances.max(0)).sum((1, 2)) > 1
        ).tolist():
            np.copyto(winner, index, where=self.of(index) > best)
            np.maximum(best, self.of(index), out=best)
        return winner, best

    def under(self, detection: Detection) -> Array:
        """The region head's chance of a detection's class, over its window."""
        return self.of(self.classes.index(taxonomy.region_class(detection.label)))[detection.window]


def _second_opinion(detection: Detection, chance: Array) -> Detection:
    support = cv2.mean(chance, (detection.mask > 0.5).view(np.uint8))[0]
    # A bed's mask runs over its pillows, which the region head tells apart.
    is_known = confidence.is_known_to_both(detection.label)
    mask = detection.mask * np.minimum(chance / _FULL_SUPPORT, 1) if is_known else detection.mask
    return replace(detection, score=confidence.of_thing(detection, support), mask=mask)


def _things(regions: RegionChances, detections: Sequence[Detection]) -> tuple[Array, list[Segment]]:
    judged = (_second_opinion(detection, regions.under(detection)) for detection in detections)
    kept = [detection for detection in judged if detection.score > _LEAST_THING]
    segments = [Segment(0, d.label, True, d.score, d.score > confidence.SURE) for d in kept]
    return paint(kept, regions.size), segments


def merge(regions: RegionChances, detections: Sequence[Detection]) -> Proposal:
    slots, segments = _things(regions, detections)
    winner, chance = regions.winners()
    parts, count = connected_parts((winner + 1) * (slots == 0), connectivity=1, return_num=True)
    parts = parts.astype(np.uint16)
    rim = np.ones((5, 5), np.uint8)
    is_core = cv2.morphologyEx(parts, cv2.MORPH_GRADIENT, rim) == 0

    sampled, fourth = parts[::2, ::2].ravel(), np.s_[::2, ::2]
    areas = np.bincount(sampled, minlength=count + 1)
    cores, sums = (
        np.bincount(sampled, values[fourth].ravel(), count + 1) for values in (is_core, chance)
    )
    class_of = np.zeros(count + 1, np.uint8)
    class_of[sampled] = winner[fourth].ravel()
    # Each part's border with each thing.
    beside = cv2.dilate(slots, rim)[fourth].ravel()
    borders = np.bincount(
        sampled.astype(int) * (len(segments) + 1) + beside,
        minlength=(count + 1) * (len(segments) + 1),
    )
    borders = borders.reshape(count + 1, -1)[:, 1:]
    thing_classes = np.array([taxonomy.region_class(segment.label) for segment in segments], str)
    thing_areas = np.bincount(slots[fourth].ravel(), minlength=len(segments) + 1)[1:]

    slot_of = np.zeros(count + 1, np.uint8)
    largest: dict[str, int] = {}
    for part in (
        1 + np.argsort(-areas[1:])[: min(MOST_SLOTS - len(segments), np.count_nonzero(areas[1:]))]
    ).tolist():
        label, share = taxonomy.find(regions.classes[class_of[part]]), areas[part] / len(sampled)
        kin = borders[part] * (thing_classes == label.name) * (thing_areas > areas[part])
        if kin.any():
            # The rest of a sofa belongs to it. The halo of a person or a cup is nobody's.
            slot_of[part] = 0 if label.name in ("person", taxonomy.UNNAMED) else 1 + kin.argmax()
        elif label.is_scenery and label.name in largest and share < _LEAST_OWN_SCENERY:
            slot_of[part] = largest[label.name]
        elif cores[part] > _LEAST_CORE * len(sampled):
            score = confidence.of_region(label, sums[part] / areas[part], share)
            if score > (confidence.SURE if label.name == "person" else _LEAST_REGION):
                segments.append(Segment(0, label.name, False, score, score > confidence.SURE))
                slot_of[part] = len(segments)
                largest.setdefault(label.name, len(segments))
    return Proposal(slots + slot_of.take(parts), segments)
