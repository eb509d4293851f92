"""A lasting colour for each track."""

from functools import cache

import cv2
import numpy as np

from segcap.arrays import Array


@cache
def palette() -> Array:
    """RGB for every id. Hues a golden angle apart keep neighbouring ids distinct."""
    hues = np.arange(1 << 16) * 0.618034 % 1 * 180
    colors: Array = cv2.cvtColor(
        np.dstack([hues, hues * 0 + 190, hues * 0 + 240]).astype(np.uint8), cv2.COLOR_HSV2RGB
    )[0]
    colors[0] = 128
    return colors


def color_of(segment_id: int) -> tuple[int, int, int]:
    red, green, blue = palette()[segment_id].tolist()
    return red, green, blue
