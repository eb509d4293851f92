"""Finds things that stand out in depth, whether or not any class fits them.

An object is convex, and meets its neighbours and its support in a step or a concave crease.
"""

import cv2
import numpy as np

from segcap import taxonomy
from segcap.arrays import Array, resize_map, size_of, slot_areas
from segcap.camera import Camera
from segcap.cloud.points import back_project, depth_noise, evenly, fit_plane, normals, smoothed
from segcap.scene import Segment
from segcap.segmentation.proposal import MOST_SLOTS, Proposal

_CREASE = 0.2  # change of the unit normal, across three pixels
_LEAST_AREA, _MOST_AREA = 0.002, 0.25  # of the picture
_SMALL_THINGS = (taxonomy.UNNAMED, "box", "book", "paper", "bag")
_LEAST_RISE = 0.015
_LEAST_UNEXPLAINED = 0.6
_LEAST_LEFT = 0.5
_SCORE = 0.5


def convex_parts(depth: Array, camera: Camera) -> tuple[Array, Array]:
    """Numbered parts (0 on their borders), and the points."""
    even = smoothed(depth)
    points = back_project(even, camera)
    facing = normals(points)
    border = ~(cv2.transform(facing * facing, np.ones((1, 3))) > 0.5)
    total = np.ones((1, 3))
    for before, middle, after in (
        (np.s_[:-2], np.s_[1:-1], np.s_[2:]),
        (np.s_[:, :-2], np.s_[:, 1:-1], np.s_[:, 2:]),
    ):
        step, turn = points[after] - points[before], facing[after] - facing[before]
        # Across a concave crease the normals lean towards each other.
        lean = cv2.transform(step * turn, total)
        length = np.sqrt(cv2.transform(step * step, total))
        border[middle] |= lean < -_CREASE * length - depth_noise(even[middle]) / 8
    return cv2.connectedComponents((~border).view(np.uint8), connectivity=4)[1], points


def _rises(part: Array, support: Array, points: Array) -> bool:
    """Whether a part stands clear of the plane that most of its support lies in."""
    if support.sum() < 2 * part.sum():
        return False
    normal, middle = fit_plane(evenly(points[support & ~part], 300))
    heights = (points[part] - middle) @ normal * -np.sign(middle @ normal)
    return bool(np.median(heights) > _LEAST_RISE + 2 * depth_noise(points[part, 2].mean()))


def with_shapes(proposal: Proposal, depth: Array, camera: Camera) -> Proposal:
    """Add the parts that no detection explains: things that ran together or were missed."""
    parts, points = convex_parts(depth[::2, ::2], camera)
    owners, segments = proposal.slots[::2, ::2], list(proposal.segments)
    areas = np.bincount(parts.ravel())
    sized = 1 + np.flatnonzero(
        (areas[1:] > _LEAST_AREA * parts.size) & (areas[1:] < _MOST_AREA * parts.size)
    )
    numbers = np.zeros(len(areas), np.int32)
    numbers[sized] = range(1, len(sized) + 1)
    count = len(segments) + 1
    shared = np.bincount(
        (numbers[parts] * count + owners).ravel(), minlength=(len(sized) + 1) * count
    ).reshape(-1, count)
    labels = [taxonomy.find(segment.label) for segment in segments]
    is_loose = np.array(
        [True, *(s.label in _SMALL_THINGS and not (s.is_thing and s.sure) for s in segments)]
    )
    is_support = np.array(
        [False, *(label.is_ground or "surface" in label.is_a for label in labels)]
    )

    new_slots = np.zeros(len(areas), np.uint8)
    for part, under in zip(sized[: MOST_SLOTS - len(segments)], shared[1:], strict=False):
        owner = int(under.argmax())
        if under[is_loose | is_support].sum() < _LEAST_UNEXPLAINED * under.sum():
            continue
        mask = parts == part
        if under[is_loose].sum() > under.sum() / 2 or (
            is_support[owner] and _rises(mask, (owners == owner) & (parts > 0), points)
        ):
            found = Segment(0, taxonomy.UNNAMED, True, _SCORE, True)
            if owner and is_loose[owner] and (old := segments[owner - 1]).label != taxonomy.UNNAMED:
                found = old  # its name still holds, but a part of a box is no count of boxes
            segments.append(found)
            new_slots[part] = len(segments)
    # Each new thing takes back its border, which the creases had eaten.
    grown = new_slots[parts]
    grown = resize_map(
        np.where(parts > 0, grown, cv2.dilate(grown, np.ones((5, 5), np.uint8))),
        size_of(proposal.slots),
    )
    is_free = (is_loose | is_support)[proposal.slots]
    slots = np.where((grown > 0) & is_free, grown, proposal.slots)
    # What little is left of a region that was split up is only its halo.
    is_halo = slot_areas(slots) < _LEAST_LEFT * slot_areas(proposal.slots)
    return Proposal(cv2.LUT(slots, (np.arange(256) * ~is_halo).astype(np.uint8)), segments)
