"""Names for the kinds of array that stages exchange, and resizing that suits each."""

from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Size: TypeAlias = tuple[int, int]
"""Width and height."""
Box: TypeAlias = tuple[int, int, int, int]
"""x0, y0, x1, y1; the far edges are exclusive."""
Vector: TypeAlias = tuple[float, float, float]
Rect: TypeAlias = tuple[float, float, float, float]
"""A box in shares of a picture's width and height."""
WHOLE: Rect = (0.0, 0.0, 1.0, 1.0)


def size_of(image: Array) -> Size:
    return image.shape[1], image.shape[0]


def as_rect(corners: Array) -> Rect:
    x0, y0, x1, y1 = corners.tolist()
    return x0, y0, x1, y1


def window(rect: Rect, size: Size) -> tuple[slice, slice]:
    """The rows and columns of `rect` in a picture of `size`."""
    x0, y0, x1, y1 = (round(share * side) for share, side in zip(rect, size * 2, strict=True))
    return slice(y0, max(y1, y0 + 1)), slice(x0, max(x1, x0 + 1))


def fit_within(size: Size, long_side: int) -> Size:
    """`size` scaled so that its longer side is `long_side`."""
    scale = long_side / max(size)
    return max(2, round(size[0] * scale)), max(2, round(size[1] * scale))


def resize_picture(image: Array, size: Size) -> Array:
    """Resize without aliasing. Halving first is several times faster than one area resize."""
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        image = cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2))
    return image if size_of(image) == size else cv2.resize(image, size)


def resize_map(values: Array, size: Size) -> Array:
    """Resize ids or depth, whose neighbouring values must never be blended."""
    if size_of(values) == size:
        return values
    return cv2.resize(values, size, interpolation=cv2.INTER_NEAREST_EXACT)


def slot_areas(slots: Array) -> Array:
    """How many pixels of a byte image have each value."""
    areas: Array = cv2.calcHist([slots], [0], None, [256], [0, 256]).ravel()
    return areas


def turn(image: Array, degrees: int) -> Array:
    """Rotate clockwise by a multiple of 90 degrees."""
    return np.ascontiguousarray(np.rot90(image, -degrees // 90))
