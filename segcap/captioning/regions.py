"""Where in the frame's patch grid a segment's visual tokens are read from."""

import cv2
import numpy as np
from scipy.ndimage import distance_transform_edt

from segcap.arrays import Array


def align(mask: Array, patches: int, tokens: int, cells: int) -> tuple[Array, Array]:
    """RoIAlign's taps for a mask: patch indices and weights, `tokens`² x `cells`² x 4.

    A tap that falls outside the mask moves to the nearest point inside, so that the model sees
    nothing of the neighbours.
    """
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    nearest = distance_transform_edt(
        ~mask[top : top + height, left : left + width], return_distances=False, return_indices=True
    )
    steps = (np.arange(tokens * cells) + 0.5) / (tokens * cells)
    rows, columns = nearest[:, (steps * height).astype(int)[:, None], (steps * width).astype(int)]
    y = ((rows + top + 0.5) / mask.shape[0] * patches - 0.5).clip(0, patches - 1.001)
    x = ((columns + left + 0.5) / mask.shape[1] * patches - 0.5).clip(0, patches - 1.001)
    (down, row), (across, column) = np.modf(y), np.modf(x)
    corners = (row * patches + column)[..., None] + [0, 1, patches, patches + 1]
    weights = np.dstack(
        [(1 - down) * (1 - across), (1 - down) * across, down * (1 - across), down * across]
    )

    def by_token(values: Array) -> Array:
        return (
            values.reshape(tokens, cells, tokens, cells, 4)
            .swapaxes(1, 2)
            .reshape(tokens**2, cells**2, 4)
        )

    return by_token(corners).astype(np.int32), by_token(weights).astype(np.float32)
