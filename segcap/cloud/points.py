"""Back-projection, surface normals, and how far depth can be trusted."""

import cv2
import numpy as np

from segcap.arrays import Array, size_of
from segcap.camera import Camera


def back_project(depth: Array, camera: Camera) -> Array:
    """Each pixel's point in the optical frame; the origin where there is no reading."""
    points: Array = camera.rays(size_of(depth)) * depth[..., None]
    return points


def depth_noise(depth: Array) -> Array:
    """The error in metres of a structured-light or stereo sensor, which grows as depth squared."""
    noise: Array = 0.004 + 0.0025 * depth**2
    return noise


def smoothed(depth: Array) -> Array:
    """Depth with its noise and terraces evened out. Holes and steps are not smeared."""
    logarithm = cv2.log(np.maximum(depth, np.float32(1e-6)))
    even: Array = cv2.exp(cv2.bilateralFilter(logarithm, 5, 0.025, 2.0)) * (depth > 0)
    return even


def normals(points: Array) -> Array:
    """Unit normals that face the camera; zero at the border, beside holes and across steps."""
    x, y, z = cv2.split(points)
    (ax, ay, az), (bx, by, bz) = (
        [cv2.Sobel(axis, -1, across, 1 - across, ksize=1) for axis in (x, y, z)]
        for across in (0, 1)
    )
    nx, ny, nz = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
    smooth = (np.abs(az) + np.abs(bz) < 0.2 * z) & (cv2.erode(z, np.ones((3, 3), np.uint8)) > 0)
    scale = smooth / np.sqrt(nx * nx + ny * ny + nz * nz + np.float32(1e-20))
    unit: Array = cv2.merge([nx * scale, ny * scale, nz * scale])
    return unit


def fit_plane(points: Array) -> tuple[Array, Array]:
    """A plane's unit normal and a point on it, fitted so that stray points do not pull it."""
    weights = np.ones(len(points))
    for _ in range(3):
        middle = weights @ points / weights.sum()
        offsets = points - middle
        normal = np.linalg.eigh((offsets * weights[:, None]).T @ offsets)[1][:, 0]
        errors = np.abs(offsets @ normal)
        weights = 1 / (1 + (errors / (errors.mean() + 1e-4)) ** 4)
    return normal, middle


def evenly(values: Array, most: int) -> Array:
    """At most `most` rows, spread through `values`."""
    return values[:: max(1, -(-len(values) // most))]
