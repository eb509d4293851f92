"""The camera's picture with each segment tinted, outlined and captioned."""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from segcap.arrays import Array, fit_within, resize_map, resize_picture, size_of
from segcap.render.palette import color_of, palette
from segcap.scene import SceneSegment

_LEAST_SIDE, _MOST_SIDE = 640, 1920


@cache
def font(size: int) -> ImageFont.ImageFont | ImageFont.FreeTypeFont:
    return ImageFont.load_default(size)


class Labels:
    """Draws text near a point, where it covers no earlier text."""

    def __init__(self, canvas: Image.Image, size: int) -> None:
        self._draw, self._font, self._bounds = ImageDraw.Draw(canvas), font(size), canvas.size
        self._taken: list[tuple[float, float, float, float]] = []

    def put(self, text: str, x: float, y: float, color: tuple[int, int, int]) -> None:
        _, _, width, height = self._draw.textbbox((0, 0), text, self._font)
        width, height = width + 6, height + 4
        left = max(min(x - width / 2, self._bounds[0] - width), 0)
        for step in (0, 1, -1, 2, -2, 3, -3):
            top = max(min(y + (step - 0.5) * (height + 1), self._bounds[1] - height), 0)
            if not any(
                left < x1 and x0 < left + width and top < y1 and y0 < top + height
                for x0, y0, x1, y1 in self._taken
            ):
                self._taken.append((left, top, left + width, top + height))
                self._draw.rectangle(self._taken[-1], (20, 20, 20), color)
                self._draw.text((left + 3, top + 1), text, "white", self._font)
                return


def overlay(picture: Array, ids: Array, segments: Sequence[SceneSegment]) -> Array:
    size = fit_within(size_of(picture), int(np.clip(max(picture.shape), _LEAST_SIDE, _MOST_SIDE)))
    picture, large = resize_picture(picture, size), resize_map(ids, size)
    tint = palette().take(large, 0)
    blend = cv2.addWeighted(picture, 0.72, tint, 0.28, 0)
    cv2.copyTo(
        tint,
        (cv2.morphologyEx(large, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > 0).view(np.uint8),
        blend,
    )
    canvas = Image.fromarray(blend)
    labels, scale = Labels(canvas, max(size) // 56), size[0] / ids.shape[1]
    for segment in sorted(segments, key=lambda s: (not s.sure, not s.is_thing, -s.area)):
        mask = (ids == segment.id).view(np.uint8)
        if (segment.sure or segment.area > 0.01) and mask.any():
            inward = cv2.distanceTransform(np.pad(mask, 1), cv2.DIST_L1, 3)
            x, y = cv2.minMaxLoc(inward)[3]
            text = (
                (segment.caption or segment.label)
                .replace(" wearing ", "\nwearing ")
                .replace(" and ", "\nand ")
            )
            text += ("" if segment.sure else "?") + (
                f", {segment.distance:.1f} m" if segment.distance else ""
            )
            labels.put(text, x * scale, y * scale, color_of(segment.id))
    return np.asarray(canvas)
