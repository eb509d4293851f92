"""A calibrated camera: which ray each pixel looks along."""

import math
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from segcap.arrays import Array, Size
from segcap.errors import InputError

_DISTORTION_COUNTS = (0, 4, 5, 8, 12, 14)


@dataclass(frozen=True)
class Camera:
    """Intrinsics in pixels of a picture `width` by `height`. They scale to any other size."""

    width: int
    height: int
    fx: float
    fy: float
    cx: float
    cy: float
    distortion: tuple[float, ...] = ()  # in OpenCV's order
    fisheye: bool = False

    def __post_init__(self) -> None:
        numbers = (self.fx, self.fy, self.cx, self.cy, *self.distortion)
        if (
            not all(map(math.isfinite, numbers))
            or min(self.width, self.height, self.fx, self.fy) <= 0
        ):
            raise InputError("The calibration needs a positive, finite size and focal length.")
        if len(self.distortion) not in ((0, 4) if self.fisheye else _DISTORTION_COUNTS):
            raise InputError(f"No lens model has {len(self.distortion)} distortion coefficients.")

    @classmethod
    def from_field_of_view(cls, size: Size, degrees: float) -> "Camera":
        width, height = size
        focal = width / 2 / math.tan(math.radians(degrees) / 2)
        return cls(width, height, focal, focal, (width - 1) / 2, (height - 1) / 2)

    def matrix(self, size: Size | None = None) -> Array:
        """K for the picture resized to `size`."""
        across, down = np.divide(size or (self.width, self.height), (self.width, self.height))
        return np.array(
            [
                [self.fx * across, 0, (self.cx + 0.5) * across - 0.5],
                [0, self.fy * down, (self.cy + 0.5) * down - 0.5],
                [0, 0, 1],
            ]
        )

    def rays(self, size: Size) -> Array:
        """Rows by columns of (x, y, 1) in the optical frame: times its depth, a pixel's point."""
        return _rays(self, size)

    def project(self, points: Array, size: Size) -> Array:
        """The pixels of `points`, which must lie in front of the camera."""
        matrix = self.matrix(size)
        if not self.distortion:
            pixels: Array = (points[:, :2] / points[:, 2:]) @ matrix[:2, :2] + matrix[:2, 2]
            return pixels
        lens = cv2.fisheye if self.fisheye else cv2
        still = np.zeros(3)
        return np.asarray(
            lens.projectPoints(
                points[:, None].astype(float), still, still, matrix, np.array(self.distortion)
            )[0][:, 0]
        )


@lru_cache(16)
def _rays(camera: Camera, size: Size) -> Array:
    pixels = np.indices(size[::-1], float)[::-1].reshape(2, -1).T[:, None]
    lens = cv2.fisheye if camera.fisheye else cv2
    distortion = np.array(camera.distortion or (0.0,) * 4)
    plane = lens.undistortPoints(np.ascontiguousarray(pixels), camera.matrix(size), distortion)
    rays: Array = np.dstack([plane.reshape(size[1], size[0], 2), np.ones(size[::-1])]).astype(
        np.float32
    )
    rays.setflags(write=False)
    return rays
