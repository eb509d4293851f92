"""On a stage, a solid shape of a person's build that walks is taken for one."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from segcap.arrays import Array

_LEAST_SLIMNESS, _MOST_SLIMNESS = 1.8, 7.0
_LEAST_WAY = 0.35  # of its height
_EVEN_SHADE = 0.25  # spread of the logarithm of its brightness over the backdrop's
_KERNEL = np.ones((3, 3), np.uint8)


class _Step(NamedTuple):
    start: float  # the column where it was first seen
    column: float
    height: int


def is_there(shape: Array, picture: Array, backdrop: Array) -> bool:
    """The place that someone has left differs too, but its outline is in the backdrop."""
    outline = cv2.morphologyEx(shape.view(np.uint8), cv2.MORPH_GRADIENT, _KERNEL) > 0
    now, then = (
        cv2.morphologyEx(each, cv2.MORPH_GRADIENT, _KERNEL)[outline].mean()
        for each in (picture, backdrop)
    )
    return bool(now > then)


def _is_solid(shape: Array, picture: Array, backdrop: Array) -> bool:
    """A shadow or a beam only scales the backdrop, and does so evenly."""
    core = cv2.erode(shape.view(np.uint8), _KERNEL, iterations=2) > 0
    shades = np.log((picture[core].sum(1) + 30) / (backdrop[core].sum(1) + 30))
    return bool(core.any() and shades.std() > _EVEN_SHADE)


class Walkers:
    def __init__(self) -> None:
        self._steps: list[_Step] = []

    def step(self, shapes: Sequence[Array], picture: Array, backdrop: Array) -> list[bool]:
        """For each shape, whether it has walked here since earlier keyframes."""
        last, self._steps, walks = self._steps, [], []
        for shape in shapes:
            x, _, width, height = cv2.boundingRect(shape.view(np.uint8))
            column = x + width / 2
            starts = (
                each.start
                for each in last
                if abs(each.column - column) < height and 0.75 < each.height / height < 1.33
            )
            self._steps.append(step := _Step(next(starts, column), column, height))
            walks.append(
                _LEAST_SLIMNESS < height / width < _MOST_SLIMNESS
                and abs(column - step.start) > _LEAST_WAY * height
                and is_there(shape, picture, backdrop)
                and _is_solid(shape, picture, backdrop)
            )
        return walks
