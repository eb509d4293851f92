"""Where each part of the present picture was in an earlier frame, and which parts are new."""

from dataclasses import dataclass

import cv2
import numpy as np

from segcap.arrays import Array, resize_map, resize_picture, size_of
from segcap.segmentation.flow import Step, grid, grid_size, sample

_OTHER_COLOR = 80
_OTHER_DEPTH = 0.35  # of the distance


def glimpse(picture: Array, depth: Array | None) -> Array:
    """Colour and depth on the flow's grid."""
    size = grid_size(size_of(picture))
    metres = np.zeros(size[::-1], np.float32) if depth is None else resize_map(depth, size)
    return np.dstack([resize_picture(picture, size), metres])


@dataclass
class Trail:
    stamp: float
    start: Array  # a glimpse of the earlier frame
    offsets: Array | None = None

    def extend(self, step: Step) -> None:
        # Chaining coordinates, not masks, keeps rounding from piling up.
        moved = step.origins - grid(size_of(step.origins))
        self.offsets = moved if self.offsets is None else moved + sample(self.offsets, step.origins)

    def _uncovered(self, offsets: Array, present: Array) -> Array:
        """Flow takes what a mover has uncovered back to the mover, leaving a ghost there."""
        was = _nearest(self.start, grid(size_of(offsets)) + offsets)
        red, green, blue, depth = cv2.split(cv2.absdiff(present, was))
        nearer = np.minimum(present[..., 3], was[..., 3])
        differs = (np.maximum(np.maximum(red, green), blue) > _OTHER_COLOR) | (nearer > 0) & (
            depth > _OTHER_DEPTH * nearer
        )
        # An edge that is a cell out differs too, but only in a thin line.
        wide: Array = cv2.morphologyEx(
            differs.view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)
        )
        return wide

    def carry(self, slots: Array, present: Array) -> Array:
        """The earlier frame's `slots` as they lie now; 0 where the picture is new."""
        if self.offsets is None:
            return slots
        size = size_of(slots)
        offsets = self.offsets * np.divide(size, size_of(self.offsets), dtype=np.float32)
        carried = _nearest(slots, grid(size) + cv2.resize(offsets, size))
        carried *= 1 - resize_map(self._uncovered(self.offsets, present), size)
        return carried

    def new_share(self) -> float:
        """The share of the present picture that lay outside the earlier one."""
        if self.offsets is None:
            return 0.0
        size = size_of(self.offsets)
        origins = (grid(size) + self.offsets)[::4, ::4]
        return float(((origins < -0.5) | (origins > size)).any(-1).mean())


def _nearest(values: Array, where: Array) -> Array:
    return np.asarray(cv2.remap(values, where, None, cv2.INTER_NEAREST))
