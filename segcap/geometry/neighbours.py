"""Which segments meet in the picture, and whether they meet in depth too."""

from typing import Any

import cv2
import numpy as np

from segcap.arrays import Array
from segcap.cloud.points import depth_noise

_REACH_SHARE = 1 / 40  # of the picture's longer side: enough to cross two rims
_LEAST_VOTES = 3


def neighbours(slots: Array, depth: Array, count: int, *, metric: bool) -> tuple[Array, Array]:
    """Two tables of slots by slots: which touch, and which (row) is hidden by which (column)."""
    slots, depth = np.ascontiguousarray(slots[::2, ::2]), depth[::2, ::2]
    # A mask's rim often lies on its neighbour, and would seem to touch it.
    slots = slots * (cv2.morphologyEx(slots, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) == 0)
    reach = max(3, round(max(slots.shape) * _REACH_SHARE))
    shifts: list[tuple[Any, Any]] = [
        (np.s_[reach:], np.s_[:-reach]),
        (np.s_[:, reach:], np.s_[:, :-reach]),
    ]
    borders = [
        (one, other, (slots[one] != slots[other]) & (np.minimum(slots[one], slots[other]) > 0))
        for one, other in shifts
    ]
    first, second, first_depth, second_depth = (
        np.concatenate([values[ends[side]][ends[2]] for ends in borders])
        for values in (slots, depth)
        for side in (0, 1)
    )
    read = (first_depth > 0) & (second_depth > 0)
    if metric:
        step = 0.04 * first_depth + 2 * depth_noise(first_depth)
    else:
        step = 0.12 * np.ptp(np.quantile(depth[depth > 0], (0.1, 0.9))) if read.any() else 0

    def votes(where: Array) -> Array:
        pairs = first[where & read].astype(int) * (count + 1) + second[where & read]
        return np.bincount(pairs, minlength=(count + 1) ** 2).reshape(count + 1, -1)[1:, 1:]

    level = votes(np.abs(first_depth - second_depth) <= step)
    level = level + level.T
    farther = votes(first_depth > second_depth + step) + votes(second_depth > first_depth + step).T
    return level >= _LEAST_VOTES, farther >= np.maximum(_LEAST_VOTES, 2 * (level + farther.T))
