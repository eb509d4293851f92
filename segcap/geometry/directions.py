"""The direction stage: a direction, distance and upright box for each segment of a frame."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from segcap import taxonomy
from segcap.arrays import WHOLE, Array, size_of, turn
from segcap.cloud.vertical import Up, camera_up, find_up
from segcap.geometry.boxes import fit_boxes, sample_pixels, sample_points
from segcap.geometry.neighbours import neighbours
from segcap.pose import Pose
from segcap.scene import Conditions, Direction, Placement, PlacementArray, Segmentation
from segcap.settings import Settings

_STICKINESS = 0.1  # a direction holds until its border is passed by this share
_FRONT_SHARE = 1 / 6  # of an uncalibrated picture's width, to either side of its middle
_BOX_AXES = np.array([[0, 0, 1], [-1, 0, 0], [0, -1, 0]])  # right, down, away in forward, left, up
_Rows = list[dict[str, Any]]


def _level_axes(up: Array, prior: Array) -> Array:
    """Columns forward, left and up. Looking straight down, forward is the picture's top."""
    gaze = np.array([0, 0, 1.0]) - 0.01 * up[2] * prior
    forward = gaze - (gaze @ up) * up
    forward /= np.linalg.norm(forward)
    return np.stack([forward, np.cross(up, forward), up], 1)


class Locator:
    """Remembers only each track's last direction, so that one on a border does not flicker."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._directions: dict[int, Direction] = {}

    def step(self, view: Segmentation) -> PlacementArray:
        slot_of = np.zeros(1 << 16, np.uint8)
        slot_of[[segment.id for segment in view.segments]] = range(1, len(view.segments) + 1)
        slots = slot_of.take(view.ids)
        conditions, camera_pose = _conditions(view)
        # Each placement's fields, filled in by what is known.
        rows: _Rows = [{} for _ in view.segments]
        if rows:
            if view.camera:
                self._add_rays(rows, view, slots, conditions.viewpoint, camera_pose)
            # From a seat, the whole of a stage may lie within the angle that counts as in front.
            if self.settings.stage or not view.camera:
                self._add_columns(rows, view, slots)
            _add_neighbours(rows, view, slots)
        placements = [Placement(s.id, **row) for s, row in zip(view.segments, rows, strict=True)]
        self._directions = {placement.id: placement.direction for placement in placements}
        header = replace(view.header, frame_id=view.target_frame) if view.mount else view.header
        return PlacementArray(
            header,
            view.segments,
            tuple(placements),
            conditions,
            view.keyframe_age,
            view.motion,
            view.picture,
        )

    def _direction(self, segment_id: int, leftward: float) -> Direction:
        """`leftward` is 1 on the border between front and left."""
        side: Direction = "left" if leftward > 0 else "right"
        last = self._directions.get(segment_id)
        border = 1 + _STICKINESS * ((last == "front") - (last == side))
        return side if abs(leftward) > border else "front"

    def _add_columns(self, rows: _Rows, view: Segmentation, slots: Array) -> None:
        upright = turn(slots, view.rotation)
        width = upright.shape[1]
        columns = (sample_pixels(upright, len(rows))[0] % width).mean(1)
        left, _, right, _ = self.settings.stage_rect or WHOLE
        offsets = (0.5 - ((columns + 0.5) / width - left) / (right - left)) / _FRONT_SHARE
        for row, segment, offset in zip(rows, view.segments, offsets, strict=True):
            row["direction"] = self._direction(segment.id, offset)

    def _add_rays(
        self, rows: _Rows, view: Segmentation, slots: Array, viewpoint: Pose, camera_pose: Pose
    ) -> None:
        assert view.camera
        rays = view.camera.rays(size_of(slots))
        bearings = _add_boxes(rows, view, slots, rays, viewpoint, camera_pose)
        if (unmeasured := np.isnan(bearings[:, 0])).any():
            pixels = sample_pixels(slots, len(rows))[0][unmeasured]
            bearings[unmeasured] = (
                rays.reshape(-1, 3).take(pixels, 0).mean(1) @ camera_pose.rotation.T
            )
        front = math.radians(self.settings.front_angle)
        for row, segment, (x, y, z) in zip(rows, view.segments, bearings.tolist(), strict=True):
            row["azimuth"], row["elevation"] = math.atan2(y, x), math.atan2(z, math.hypot(x, y))
            row["direction"] = self._direction(segment.id, row["azimuth"] / front)


def _add_boxes(
    rows: _Rows, view: Segmentation, slots: Array, rays: Array, viewpoint: Pose, camera_pose: Pose
) -> Array:
    """Gives each centroid as seen from the viewpoint; NaN where depth does not measure it."""
    if view.depth is None or view.depth_kind != "metric":
        return np.full((len(rows), 3), np.nan)
    extended = np.array([taxonomy.find(s.label).is_scenery for s in view.segments])
    points, measured = sample_points(slots, view.depth, rays, extended)
    # A sensor's reading of the sky is of a window pane or of nothing.
    measured &= [segment.label != "sky" for segment in view.segments]
    boxes = fit_boxes(camera_pose.apply(points))
    centres, middles = viewpoint.apply(boxes.centroids), viewpoint.apply(boxes.middles)
    axes, turned = viewpoint.rotation, {}
    for index in np.flatnonzero(measured):
        yaw = float(boxes.yaws[index])
        if yaw not in turned:
            cos, sin = math.cos(yaw), math.sin(yaw)
            rotation = axes @ np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]) @ _BOX_AXES
            turned[yaw] = Pose.of(rotation, (0, 0, 0)).orientation
        centre, (depth, width, height) = centres[index].tolist(), boxes.extents[index].tolist()
        rows[index].update(
            distance=math.hypot(*centre),
            center=tuple(centre),
            pose=Pose(tuple(middles[index].tolist()), turned[yaw]),
            size=(width, height, depth),
        )
    return np.where(measured[:, None], boxes.centroids, np.nan)


def _add_neighbours(rows: _Rows, view: Segmentation, slots: Array) -> None:
    if view.depth is not None:
        ids = np.array([segment.id for segment in view.segments])
        tables = neighbours(slots, view.depth, len(ids), metric=view.depth_kind == "metric")
        for row, meets, hides in zip(rows, *tables, strict=True):
            row.update(touching=tuple(ids[meets].tolist()), hidden_by=tuple(ids[hides].tolist()))


def _conditions(view: Segmentation) -> tuple[Conditions, Pose]:
    """The conditions of a frame, and the camera's pose as seen from its viewpoint."""
    prior = view.mount.rotation[2] if view.mount else camera_up(view.rotation)
    up = Up(prior, "camera")
    if view.camera and view.depth is not None and view.depth_kind == "metric":
        up = find_up(view.depth, view.camera, view.ids, view.segments, prior)
    if view.mount:
        viewpoint, camera_pose, up = Pose(), view.mount, replace(up, source="target_frame")
    else:
        axes = _level_axes(up.direction, prior)
        viewpoint, camera_pose = Pose.of(axes, (0, 0, 0)), Pose.of(axes.T, (0, 0, 0))
    floor = None if up.floor is None else float(camera_pose.apply(up.floor)[2])
    calibrated = view.camera is not None
    return Conditions(
        view.sight, view.depth_kind, calibrated, up.source, viewpoint, floor
    ), camera_pose
