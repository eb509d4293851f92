"""How the picture, and the camera, moved between two frames."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import cv2
import numpy as np

from segcap.arrays import Array, Size, fit_within, resize_map, resize_picture, size_of
from segcap.camera import Camera

_GRID_SIDE = 80
_CUT_CORRELATION = 0.65
_FIT_STEP = 3
_LEAST_AGREEMENT = 0.5


@dataclass(frozen=True)
class Step:
    """`origins` gives, for each cell of a coarse grid, the cell where it was a frame ago."""

    origins: Array
    rigid: Array | None  # 4x4, from this frame's points to the last one's; None if not known


def grid_size(picture: Size) -> Size:
    width, height = fit_within(picture, _GRID_SIDE)
    return max(width, 16), max(height, 16)


@lru_cache(8)
def grid(size: Size) -> Array:
    """Each cell's own x and y."""
    return np.indices(size[::-1], np.float32)[::-1].transpose(1, 2, 0).copy()


def sample(values: Array, where: Array) -> Array:
    return cv2.remap(values, where, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _fit_rigid(
    rays: Array, nearness: Array, seen: Array, weights: Array, pixel: float
) -> tuple[Array, Array, float]:
    """Robust Gauss-Newton for the motion that takes `rays` to where they were `seen`.

    A point with no depth has a `nearness` (inverse depth) of 0, and tells of rotation alone.
    """
    rotation, shift = np.eye(3), np.zeros(3)
    zero = np.zeros(len(rays))
    for tolerance in (50, 3, 1, 0.5, 0.3):
        moved = rays @ rotation.T + nearness[:, None] * shift
        x, y, near = moved[:, 0] / moved[:, 2], moved[:, 1] / moved[:, 2], nearness / moved[:, 2]
        errors = np.stack([seen[:, 0] - x, seen[:, 1] - y])
        miss = (errors**2).sum(0) / pixel**2
        slopes = np.array(
            [
                [-x * y, 1 + x * x, -y, near, zero, -x * near],
                [-1 - y * y, x * y, x, zero, near, -y * near],
            ]
        )
        weighted = slopes * (weights / (1 + miss / tolerance**2))
        normal = (weighted @ slopes.transpose(0, 2, 1)).sum(0)
        # Far away, a shift looks like a turn: prefer the turn.
        damping = np.diag([1e-9] * 3 + [2e-2] * 3) * (weights.sum() + 1e-6)
        change = np.linalg.solve(
            normal + damping, (weighted @ errors[..., None]).sum(0)[:, 0] - damping[:, 3:] @ shift
        )
        turn = cv2.Rodrigues(change[:3])[0]
        rotation, shift = turn @ rotation, turn @ shift + change[3:]
    return rotation, shift, float(weights @ (miss < 1) / (weights.sum() + 1e-6))


class Flow:
    """Dense flow, replaced by the camera's own motion wherever that explains the picture."""

    def __init__(self) -> None:
        self._dis: Any = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
        self._dis.setFinestScale(1)
        self._dis.setPatchStride(3)
        self._last: Array | None = None

    def step(self, picture: Array, depth: Array | None, camera: Camera | None) -> Step | None:
        """None for the first frame and after a cut."""
        size = grid_size(size_of(picture))
        gray = cv2.cvtColor(resize_picture(picture, (2 * size[0], 2 * size[1])), cv2.COLOR_RGB2GRAY)
        last, self._last = self._last, gray
        if last is None or last.shape != gray.shape:
            return None
        origins = grid(size) + cv2.resize(self._dis.calc(gray, last, None), size) / 2
        now, before = (cv2.resize(image, size).astype(np.float32) for image in (gray, last))
        # Flow can bend any picture into the rough likeness of another, but not into its detail.
        detail, old_detail = (image - cv2.blur(image, (7, 7)) for image in (now, before))
        bent = sample(old_detail, origins)
        if (detail * bent).mean() + 1 < _CUT_CORRELATION * detail.std() * bent.std():
            return None
        if camera is None:
            return Step(origins, None)

        rays = camera.rays(size)
        small = np.zeros(size[::-1], np.float32) if depth is None else resize_map(depth, size)
        nearness = np.divide(1, small, out=np.zeros_like(small), where=small > 0)
        read = small > 0
        # A hole most likely lies at the depth of its surroundings.
        nearness = np.where(
            read,
            nearness,
            cv2.blur(nearness, (9, 9)) / (cv2.blur(read.astype(np.float32), (9, 9)) + 1e-3),
        )
        inside = cv2.inRange(origins, np.array([1.0, 1.0]), np.subtract(size, 2.0)) > 0
        texture = np.minimum(cv2.blur(np.abs(detail), (3, 3)), 12) * inside
        picks = np.s_[1::_FIT_STEP, 1::_FIT_STEP]
        matrix = camera.matrix(size)
        rotation, shift, agreement = _fit_rigid(
            rays[picks].reshape(-1, 3).astype(float),
            nearness[picks].ravel().astype(float),
            sample(rays, np.ascontiguousarray(origins[picks])).reshape(-1, 3),
            texture[picks].ravel().astype(float),
            1 / matrix[0, 0],
        )
        if agreement < _LEAST_AGREEMENT or texture.mean() < 0.5:
            return Step(origins, None)
        moved = cv2.transform(rays, rotation) + nearness[..., None] * shift.astype(np.float32)
        # Over so short a step the lens distorts both ends alike.
        expected = grid(size) + (
            moved[..., :2] / moved[..., 2:] - rays[..., :2]
        ) * matrix.diagonal()[:2].astype(np.float32)
        flow_error, rigid_error = (
            cv2.blur(np.abs(now - sample(before, where)), (5, 5)) for where in (origins, expected)
        )
        moving = (rigid_error > 1.3 * flow_error + 0.5) & inside
        rigid = np.vstack([np.column_stack([rotation, shift]), [0, 0, 0, 1]])
        return Step(np.where(moving[..., None], origins, expected), rigid)
