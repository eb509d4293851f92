"""What a segmentation model finds in a picture, and how overlapping masks share their pixels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from segcap.arrays import Array, Size
from segcap.scene import Segment

MOST_SLOTS = 250
_LEAST_KEPT = 0.5  # of a mask, once the others have taken their share


@dataclass(frozen=True)
class Proposal:
    slots: Array  # bytes: 0 for nothing, else 1 + an index into `segments`
    segments: list[Segment]


Proposer = Callable[[Array, Size], Proposal]
"""Segments an upright picture, giving slots of the size asked for."""


@dataclass(frozen=True)
class Detection:
    label: str
    score: float
    window: tuple[slice, slice]
    mask: Array  # the chance that each pixel of the window belongs


def paint(detections: Sequence[Detection], size: Size) -> Array:
    """Give each pixel to its likeliest detection. One that is mostly taken was a duplicate."""
    slots, best = np.zeros(size[::-1], np.uint8), np.zeros(size[::-1], np.float32)
    areas = [int((detection.mask > 0.5).sum()) for detection in detections]
    for slot in sorted(range(len(detections)), key=lambda index: -detections[index].score):
        detection = detections[slot]
        inside, owners = detection.mask > 0.5, slots[detection.window]
        taken = np.bincount(owners[inside], minlength=len(detections) + 1)[1:]
        same = np.array([other.label == detection.label for other in detections])
        twin = taken > _LEAST_KEPT * np.where(same, areas[slot], np.add(areas, areas[slot]) - taken)
        if twin.any():
            continue
        # A small thing is seen in front of, or on, the large one whose mask runs across it.
        claim = detection.mask * np.float32(detection.score * max(areas[slot], 1) ** -0.1)
        won = inside & (claim > best[detection.window])
        if won.sum() > _LEAST_KEPT * areas[slot]:
            owners[won], best[detection.window][won] = slot + 1, claim[won]
    return slots
