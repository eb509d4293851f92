"""Which way is up, for a camera that tilts and rolls with its wearer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from segcap import taxonomy
from segcap.arrays import Array, fit_within, resize_map, size_of
from segcap.camera import Camera
from segcap.cloud.points import back_project, evenly, fit_plane, normals, smoothed
from segcap.scene import Segment, Vertical

_GRID = 64
_LEAST_SHARE = 0.01
_AGREE = math.cos(math.radians(12))


@dataclass(frozen=True)
class Up:
    direction: Array  # a unit vector in the optical frame
    source: Vertical
    floor: Array | None = None  # a point on it


def camera_up(rotation: int) -> Array:
    """Up in the optical frame of a level camera whose picture is turned by `rotation` degrees."""
    angle = math.radians(rotation)
    return np.array([-math.sin(angle), -math.cos(angle), 0.0])


def _commonest_normal(facing: Array) -> tuple[Array, Array]:
    """The way that most of the points face, and the indices of those that do."""
    sample = evenly(facing, 400)
    candidates = evenly(sample, 40)
    rough = candidates[(candidates @ sample.T > _AGREE).sum(1).argmax()]
    for _ in range(2):
        parallel = np.flatnonzero(facing @ rough > _AGREE)
        rough = facing[parallel].mean(0)
        rough /= np.linalg.norm(rough)
    return rough, parallel


def _level(points: Array, facing: Array, least: int) -> tuple[Array, Array] | None:
    """The normal of the main plane among the points and a point on it, if there is one."""
    if len(points) < least:
        return None
    rough, parallel = _commonest_normal(facing)
    if len(parallel) < least:
        return None
    heights = points[parallel] @ rough
    candidates = evenly(heights, 30)
    near = np.abs(heights - candidates[:, None]) < 0.06
    members = points[parallel[near[near.sum(1).argmax()]]]
    normal, middle = fit_plane(evenly(members, 400))
    normal *= np.sign(normal @ rough)
    # A narrow strip fixes no plane, but its pixels' own normals still hold.
    return normal if normal @ rough > math.cos(math.radians(6)) else rough, middle


def find_up(
    depth: Array, camera: Camera, ids: Array, segments: Sequence[Segment], prior: Array
) -> Up:
    """Up from the floor, else from a level surface, else from walls, else the camera's own."""
    size = fit_within(size_of(depth), _GRID)
    even = smoothed(resize_map(depth, (2 * size[0], 2 * size[1])))
    grid = back_project(resize_map(even, size), camera)
    facing = normals(grid).reshape(-1, 3)
    seen = np.flatnonzero(np.abs(facing) @ np.ones(3, np.float32))
    points = grid.reshape(-1, 3).take(seen, 0)
    facing = facing.take(seen, 0)
    owners = resize_map(ids, size).ravel()[seen]
    least = max(12, int(_LEAST_SHARE * size[0] * size[1]))

    labels = {segment.id: taxonomy.find(segment.label) for segment in segments}

    def labelled(*kinds: str) -> Array:
        table = np.zeros(1 << 16, bool)
        table[[key for key, label in labels.items() if label.is_any(*kinds)]] = True
        return table.take(owners)

    lean = facing @ prior
    walls = labelled("wall", "opening", "wall hanging")
    # The surer we are that a surface is level, the farther from the camera's up it may face.
    trials: list[tuple[Vertical, Array, float]] = [
        ("floor", labelled("ground"), 88),
        ("surface", labelled("surface", "bed"), 72),
        ("surface", ~walls & ~labelled("person"), 50),
    ]
    for source, where, most_degrees in trials:
        chosen = where & (lean > math.cos(math.radians(most_degrees)))
        if found := _level(
            points[chosen], facing[chosen], least if source == "floor" else 3 * least
        ):
            return Up(found[0], source, found[1] if source == "floor" else None)
    overhead = labelled("ceiling") & (lean < -0.3)
    if found := _level(points[overhead], facing[overhead], 3 * least):
        return Up(-found[0], "surface")
    return _up_from_walls(points[walls], facing[walls], prior, 4 * least)


def _up_from_walls(points: Array, facing: Array, prior: Array, least: int) -> Up:
    """Two walls meet in a vertical line. One wall alone leaves the camera's roll unknown."""
    if first := _level(points, facing, least):
        other = np.abs(facing @ first[0]) < 0.6
        if second := _level(points[other], facing[other], least):
            corner = np.cross(first[0], second[0])
            corner *= np.sign(corner @ prior) / np.linalg.norm(corner)
            if corner @ prior > 0.5:
                return Up(corner, "walls")
    return Up(prior, "camera")
