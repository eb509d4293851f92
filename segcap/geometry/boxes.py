"""Robust centroids and upright boxes, for all of a frame's segments at once."""

from dataclasses import dataclass

import cv2
import numpy as np

from segcap.arrays import Array, slot_areas
from segcap.cloud.points import depth_noise

SAMPLES = 256
_LEAST_READINGS = 6
_LEAST_SHARE_READ = 0.04
_TRIM = 3  # samples left outside a box at each end of each axis
_YAWS = np.radians([0, 7.5, -7.5, 15, -15, 22.5, -22.5, 30, -30, 37.5, -37.5, 45], dtype=np.float32)
_GOLDEN = 0.6180339887
# Evenly spaced samples would fall into step with the rows of a rectangular mask.
_SPREAD = (np.arange(SAMPLES) + np.arange(SAMPLES) * _GOLDEN % 1) / SAMPLES


@dataclass(frozen=True)
class Boxes:
    """A row a segment, in a frame with x forward, y left and z up."""

    centroids: Array
    middles: Array
    extents: Array  # along the box's own forward, left and up
    yaws: Array


def sample_pixels(slots: Array, count: int) -> tuple[Array, Array]:
    """The same number of flat pixel indices for each of slots 1..`count`, and each slot's area."""
    flat = slots.ravel()
    order = np.argsort(flat, kind="stable")
    bounds = slot_areas(slots).astype(int).cumsum()[: count + 1]
    areas = np.diff(bounds)
    picks = bounds[:-1, None] + (_SPREAD * areas[:, None]).astype(int)
    return order[np.minimum(picks, len(order) - 1)], areas


def sample_points(slots: Array, depth: Array, rays: Array, extended: Array) -> tuple[Array, Array]:
    """Points for each slot without holes, flying pixels or what lies behind, and which have any.

    `extended` slots, such as a floor, may run on across a gap in depth.
    """
    kernel = np.ones((3, 3), np.uint8)
    unbroken = (depth > 0) & (cv2.dilate(depth, kernel) - depth < 0.1 * depth)
    pixels, readings = sample_pixels(slots * unbroken, len(extended))
    areas = slot_areas(slots)[1 : len(extended) + 1]
    measured = readings >= np.maximum(_LEAST_READINGS, _LEAST_SHARE_READ * areas)
    pixels = np.take_along_axis(pixels, depth.take(pixels).argsort(1), 1)
    ranges = depth.take(pixels)

    # Keep the run of depths around the median that has no gap, less its far outliers.
    lower, median, upper = (ranges[:, SAMPLES * quarter // 4, None] for quarter in (1, 2, 3))
    widths = (np.ptp(rays.take(3 * pixels + axis), 1, keepdims=True) for axis in (0, 1))
    across = np.maximum(*widths) * median
    gaps = np.diff(ranges, prepend=ranges[:, :1]) > 0.02 + 0.15 * across + 2 * depth_noise(ranges)
    reach = 1.5 * (upper - lower) + np.minimum(0.8 * across, 0.35) + 0.05
    runs = gaps.cumsum(1)
    kept = (
        (runs == runs[:, SAMPLES // 2, None])
        & (lower - reach <= ranges)
        & (ranges <= upper + reach)
    )
    kept |= extended[:, None]
    again = kept.argmax(1)[:, None] + (np.arange(SAMPLES) * kept.sum(1)[:, None]) // SAMPLES
    pixels = np.take_along_axis(pixels, again, 1)
    return rays.reshape(-1, 3).take(pixels, 0) * depth.take(pixels)[..., None], measured


def fit_boxes(points: Array) -> Boxes:
    """The upright box around each row of points, turned to hug them."""
    x, y, z = (points[:, None, :, axis].astype(np.float32) for axis in range(3))
    cos, sin = np.cos(_YAWS)[:, None], np.sin(_YAWS)[:, None]
    ends = [_TRIM, -_TRIM - 1]
    turned = np.stack([x * cos + y * sin, y * cos - x * sin])
    forward, left = limits = np.sort(turned)[..., ends]
    # Only the near sides of an object are seen, and their L fits a diagonal box as tightly as a
    # true one. So the box is judged by how near the points lie to its sides.
    turned = turned[..., ::4].copy()
    to_side = np.minimum(turned - limits[..., :1], limits[..., 1:] - turned)
    looseness = np.abs(np.minimum(to_side[0], to_side[1])).mean(-1)
    best = (looseness * (1 + 0.1 * np.abs(_YAWS))).argmin(1)
    rows = np.arange(len(points))
    spans = np.stack([forward[rows, best], left[rows, best], np.sort(z[:, 0])[:, ends]], 1)
    along, aside, up = spans.mean(2).T
    cos, sin = cos[best, 0], sin[best, 0]
    middles = np.stack([along * cos - aside * sin, along * sin + aside * cos, up], 1)
    return Boxes(
        np.full(points.shape[1], 1 / points.shape[1]) @ points,
        middles,
        spans[..., 1] - spans[..., 0],
        _YAWS[best],
    )
