"""Tells what changes in the picture by itself from what only slides by as the camera turns.

Networks flicker even on a still scene, so an event is believed only where pixels have changed.
"""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from segcap.arrays import WHOLE, Array, Rect, resize_picture, size_of, window
from segcap.scene import Picture

_EVERY_SECONDS = 0.09
_KEPT_SECONDS = 0.15, 1.0  # a reference is kept longer while all is still, to catch slow movers
_POINTS = np.mgrid[0.05:1:0.1, 0.05:1:0.1].reshape(2, -1).T
_LEAST_POINTS = 12
_MOST_CHANGES = 12
_LEAST_PIXELS = 8
_HALF = np.diag([0.5, 0.5, 1])


def _even(picture: Array) -> Array:
    """Small, grey and of one brightness, so that dimming is not taken for movement."""
    gray = cv2.cvtColor(resize_picture(picture, size_of(picture[::2, ::2])), cv2.COLOR_RGB2GRAY)
    return cv2.convertScaleAbs(gray, alpha=110 / max(cv2.mean(gray)[0], 20))


def _changes(before: Array, now: Array, warp: Array, stage: Rect) -> tuple[float, ...]:
    size, kernel = size_of(now), np.ones((3, 3), np.uint8)
    gains = np.divide(np.add(cv2.mean(now), 1), np.add(cv2.mean(before), 1))[:3]
    known = cv2.warpPerspective(np.full(now.shape[:2], 1, np.uint8), warp, size, flags=0)
    before = cv2.warpPerspective(cv2.transform(before, np.diag(gains)), warp, size)
    # Within a pixel of a like colour is no change: edges never line up exactly.
    beyond = cv2.max(
        cv2.subtract(now, cv2.dilate(before, kernel)), cv2.subtract(cv2.erode(before, kernel), now)
    )
    red, green, blue = cv2.split(beyond)
    changed = cv2.max(cv2.max(red, green), blue) > 7 + 0.12 * max(cv2.mean(now))
    inside = np.zeros_like(known)
    inside[window(stage, size)] = 1
    mask: Array = changed * cv2.erode(known, kernel, iterations=2) * inside
    if cv2.countNonZero(mask) < _LEAST_PIXELS:
        return ()
    _, parts, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(mask, kernel, iterations=3))
    areas = np.bincount(parts[mask > 0], minlength=len(stats))
    largest = [part for part in np.argsort(-areas)[:_MOST_CHANGES] if areas[part] >= _LEAST_PIXELS]
    corners, sides = stats[largest, :2], stats[largest, 2:4]
    return tuple((np.hstack([corners, corners + sides]) / (size * 2)).ravel().round(3).tolist())


class Stirring:
    def __init__(self) -> None:
        self._picture = Picture()
        self._reference: tuple[Array, Array] | None = None
        self._warp = np.eye(3)  # from the reference to the last picture, at half size
        self._origin = np.zeros(2)
        self._checked = self._taken = 0.0

    def _register(self, before: Array, now: Array, people: Sequence[Rect]) -> Array | None:
        """The camera's turn as a homography, or None if these are not one view."""
        free = np.ones(len(_POINTS), bool)
        for rect in people:
            free &= ~((np.add(rect[:2], -0.04) < _POINTS) & (np.add(rect[2:], 0.04) > _POINTS)).all(
                1
            )
        if free.sum() < _LEAST_POINTS:
            return self._warp
        points = (_POINTS[free] * size_of(now)).astype(np.float32)[None]
        found, tracked, _ = cv2.calcOpticalFlowPyrLK(
            *(before, now, points, cv2.perspectiveTransform(points, self._warp)),
            winSize=(13, 13),
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
            minEigThreshold=1e-3,
        )
        starts, ends = (each.reshape(-1, 2)[tracked.ravel() > 0] for each in (points, found))
        if len(starts) < _LEAST_POINTS:
            return self._warp  # nothing to go by, as on a black stage
        if (np.hypot(*(ends - starts).T) < 0.3).mean() > 0.6:
            return np.eye(3)
        warp, agreeing = cv2.findHomography(starts, ends, cv2.RANSAC, 1.0, maxIters=100)
        return warp if warp is not None and agreeing.mean() > 0.4 else None

    def step(
        self, upright: Array, now: float, people: Sequence[Rect], stage: Rect | None, *, lit: bool
    ) -> Picture:
        if self._reference and 0 <= now - self._checked < _EVERY_SECONDS:
            return self._picture
        stage, smooth, gray = stage or WHOLE, cv2.blur(upright, (3, 3)), _even(upright)
        light = max(cv2.mean(upright[window(stage, size_of(upright))])) / 255
        is_next = (
            self._reference and self._reference[0].shape == smooth.shape and now >= self._checked
        )
        last, self._checked = replace(self._picture, light=light, changes=()), now
        warp = None
        if self._reference and is_next:
            is_relit = not lit or not 0.7 < (light + 0.004) / (self._picture.light + 0.004) < 1.4
            warp = self._warp if is_relit else self._register(self._reference[1], gray, people)
            if warp is not None and not is_relit:
                middle = np.divide(size_of(gray), 2)
                seen_at = cv2.perspectiveTransform(middle[None, None], warp)[0, 0]
                pan, tilt = (self._origin + (middle - seen_at) / size_of(gray)).tolist()
                full = np.linalg.inv(_HALF) @ warp @ _HALF
                changes = _changes(self._reference[0], smooth, full, stage)
                last = replace(last, pan=pan, tilt=tilt, changes=changes)
                is_still = not changes and np.abs(middle - seen_at).max() < 2
                if (
                    now - self._taken < _KEPT_SECONDS[int(is_still)]
                    and np.abs(warp[:2, 2]).max() < 8
                ):
                    self._picture, self._warp = last, warp
                    return last
        self._picture = last if warp is not None else replace(last, since=now)
        self._reference, self._taken, self._warp = (smooth, gray), now, np.eye(3)
        self._origin = np.array([last.pan, last.tilt])
        return self._picture
