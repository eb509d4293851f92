"""A keyframe's segments before they have tracks: every pixel has at most one owner."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.ndimage import find_objects

from segcap.arrays import Array, Size, fit_within, size_of, slot_areas
from segcap.scene import Segment

WORKING_SIDE = 320


@dataclass(frozen=True)
class Panoptic:
    slots: Array  # bytes at working size: 0 for nothing, else 1 + an index into `segments`
    segments: tuple[Segment, ...]
    looks: Array  # a unit vector for each segment's appearance
    distances: tuple[float, ...]  # rough, for deciding what is captioned first


def working_size(size: Size) -> Size:
    return fit_within(size, WORKING_SIDE)


def measured(slots: Array, segments: Sequence[Segment], picture: Size) -> list[Segment]:
    """The segments that show in `slots`, with their areas, and boxes in the picture's pixels."""
    across, down = np.divide(picture, size_of(slots)).tolist()
    areas = (slot_areas(slots)[1:] / slots.size).tolist()
    shown = []
    for segment, window, area in zip(
        segments, find_objects(slots, len(segments)), areas, strict=False
    ):
        if window:
            rows, columns = window
            box = (
                round(columns.start * across),
                round(rows.start * down),
                round(columns.stop * across),
                round(rows.stop * down),
            )
            shown.append(replace(segment, box=box, area=area))
    return shown
