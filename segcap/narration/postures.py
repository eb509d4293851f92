"""Sitting down, standing up and lying down, from how a person's outline changes."""

from typing import NamedTuple

from segcap.arrays import Rect
from segcap.narration.events import Kind
from segcap.scene import Picture, SceneSegment

_UPRIGHT, _FLAT = 2.3, 0.6  # height over width
_DROP = 0.17  # of a standing person's height


class Outline(NamedTuple):
    rect: Rect
    slimness: float
    distance: float | None
    said: str  # the language model's word for the posture, if it is sure

    @classmethod
    def of(cls, segment: SceneSegment, rect: Rect, picture: Picture) -> "Outline":
        x0, y0, x1, y1 = segment.box
        slimness = ((y1 - y0 + 1) / (x1 - x0 + 1)) ** (-1 if picture.rotation % 180 else 1)
        return cls(rect, slimness, segment.distance, segment.attributes.posture)

    @property
    def height(self) -> float:
        return self.rect[3] - self.rect[1]

    @property
    def is_upright(self) -> bool:
        return self.said == "standing" or (self.slimness > _UPRIGHT and self.said != "sitting")


def change(before: Outline, after: Outline) -> Kind | None:
    """`lowers` may be sitting or crouching. Walking away and raised arms are no change."""
    tall = max(before.height, after.height)
    drop = (after.rect[1] - before.rect[1]) / tall
    if before.distance and after.distance and abs(after.distance - before.distance) > 0.8:
        return None
    if after.slimness < _FLAT and before.slimness > 1 and drop > 2 * _DROP:
        # A head above a table is wide and low too, but it has not grown longer.
        is_longer = after.rect[2] - after.rect[0] > 1.5 * (before.rect[2] - before.rect[0])
        return "lies" if is_longer else None
    if abs(after.rect[3] - before.rect[3]) > 0.12 * tall and before.slimness > _FLAT:
        return None
    if drop > _DROP and before.slimness > 1.2 * after.slimness and after.slimness < _UPRIGHT:
        return "lowers" if before.is_upright or before.slimness > 1.6 else None
    if drop < -_DROP and not before.is_upright and after.slimness > max(1.2 * before.slimness, 1.6):
        return "stands"
    return None
