"""Tells a picture that shows something from a dark or covered lens, on which networks invent."""

import cv2
import numpy as np

from segcap.arrays import Array, fit_within, resize_picture, size_of
from segcap.scene import Sight

_DARK_LEVEL = 14
_LEAST_DETAIL = 1.5


def judge_sight(picture: Array) -> Sight:
    # Shrinking averages the sensor's noise away, and leaves what is really there.
    small = resize_picture(picture, fit_within(size_of(picture), 40)).max(-1).astype(np.float32)
    detail = np.sort(np.abs(small - cv2.blur(small, (5, 5))), axis=None)
    highlight = np.sort(small, axis=None)[-1 - small.size // 200]
    if highlight < _DARK_LEVEL:
        return "dark"
    if detail[-1 - detail.size // 100] < _LEAST_DETAIL + 0.01 * highlight:
        return "dark" if highlight < 3 * _DARK_LEVEL else "blank"
    return "clear"
