"""Redraws depth from its own camera as the colour camera would see it."""

import cv2
import numpy as np

from segcap.arrays import Array, fit_within, resize_map, size_of
from segcap.camera import Camera
from segcap.cloud.points import back_project
from segcap.errors import InputError
from segcap.pose import Pose

_SIDE = 320


def parse_pose(text: str) -> Pose | None:
    """The `depth_to_color` setting."""
    if not text:
        return None
    try:
        x, y, z, qx, qy, qz, qw = map(float, text.replace(",", " ").split())
    except ValueError as error:
        raise InputError("depth_to_color needs seven numbers: x y z qx qy qz qw.") from error
    if not (np.isfinite([x, y, z]).all() and 0.9 < np.linalg.norm([qx, qy, qz, qw]) < 1.1):
        raise InputError("depth_to_color needs finite metres and a unit quaternion.")
    return Pose((x, y, z), (qx, qy, qz, qw))


def register(depth: Array, depth_camera: Camera, offset: Pose, camera: Camera) -> Array:
    """Clean depth in metres, at working size. Where two points land on a pixel, the nearer wins."""
    small = resize_map(depth, fit_within(size_of(depth), min(_SIDE, max(depth.shape))))
    points = offset.apply(back_project(small, depth_camera)[small > 0])
    # A grid finer than the depth camera's own would let the background show between its points.
    side = max(camera.width, camera.height) * depth_camera.matrix(size_of(small))[0, 0] / camera.fx
    size = fit_within((camera.width, camera.height), min(_SIDE, round(side)))
    # A lens model folds back on itself outside the view that it was fitted to.
    widest = np.abs(camera.rays(size)[..., :2]).max((0, 1))
    points = points[(np.abs(points[:, :2]) < widest * points[:, 2:]).all(1)]
    nearest = np.full(size[::-1], np.inf, np.float32)
    if len(points):
        columns, rows = camera.project(points, size).round().astype(int).T
        inside = (columns >= 0) & (columns < size[0]) & (rows >= 0) & (rows < size[1])
        np.minimum.at(
            nearest.ravel(),
            rows[inside] * size[0] + columns[inside],
            points[inside, 2].astype(np.float32),
        )
    # Spreading the points leaves cracks between them.
    filled = np.where(np.isinf(nearest), cv2.erode(nearest, np.ones((3, 3), np.uint8)), nearest)
    return np.where(filled < 1e30, filled, np.float32(0))


def registered(
    depth: Array, depth_camera: Camera | None, offset: Pose | None, camera: Camera | None
) -> Array:
    """Depth as the colour camera sees it. Another lens with no `offset` is refused."""
    if not (camera and depth_camera):
        return depth
    if offset:
        return register(depth, depth_camera, offset, camera)
    # Registered depth has the colour camera's intrinsics, whatever its resolution.
    if np.allclose(camera.matrix((100, 100)), depth_camera.matrix((100, 100)), atol=0.5):
        return depth
    raise InputError(
        "The depth is not registered to the colour picture: turn on the driver's alignment "
        "(RealSense align_depth.enable:=true; Orbbec and OpenNI2 depth_registration:=true), "
        "or give the cameras' offset with the depth_to_color setting."
    )
