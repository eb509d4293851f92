"""A person on a poster or a screen is flat, and one in a mirror is beyond its wall."""

from dataclasses import replace

import cv2
import numpy as np

from segcap.arrays import Array
from segcap.camera import Camera
from segcap.cloud.points import back_project, depth_noise, evenly, fit_plane
from segcap.segmentation.proposal import Proposal

_LEAST_READINGS = 12
_BODY_RELIEF = 0.09  # metres; a sensor that is noisier than this cannot tell


def _ring(mask: Array) -> Array:
    ring: Array = cv2.dilate(mask.view(np.uint8), np.ones((7, 7), np.uint8)).view(bool) & ~mask
    return ring


def _is_flat(mask: Array, points: Array) -> bool:
    """Flat, and in one plane with its surroundings. A back can be flat, but it stands out."""
    read = points[..., 2] > 0
    own, around = evenly(points[mask & read], 200), points[_ring(mask) & read]
    if min(len(own), len(around)) < _LEAST_READINGS:
        return False
    normal, middle = fit_plane(own)
    noise = float(depth_noise(middle[2])) + 0.01
    own_relief, step = (np.abs((part - middle) @ normal) for part in (own, around))
    return bool(
        noise < _BODY_RELIEF and np.quantile(own_relief, 0.9) < noise and np.median(step) < noise
    )


def _is_reflected(mask: Array, mirror: Array, points: Array) -> bool:
    if mirror[_ring(mask)].sum() <= _ring(mask).sum() / 2:
        return False
    read = points[..., 2] > 0
    own, wall = points[mask & read], points[_ring(mirror | mask) & read]
    if min(len(own), len(wall)) < _LEAST_READINGS:
        return False
    normal, middle = fit_plane(evenly(wall, 200))
    return bool(np.median((own - middle) @ normal) * np.sign(middle @ normal) > 0.2)


def without_likenesses(proposal: Proposal, depth: Array, camera: Camera) -> Proposal:
    people = [
        slot for slot, segment in enumerate(proposal.segments, 1) if segment.label == "person"
    ]
    if not people:
        return proposal
    slots, segments = proposal.slots.copy(), list(proposal.segments)
    small, points = proposal.slots[::2, ::2], back_project(depth[::2, ::2], camera)
    mirrors = [slot for slot, segment in enumerate(segments, 1) if segment.label == "mirror"]
    for slot in people:
        mask = small == slot
        if mirrors and _is_reflected(mask, np.isin(small, mirrors), points):
            slots[slots == slot] = mirrors[0]
        elif _is_flat(mask, points):
            segments[slot - 1] = replace(
                segments[slot - 1], label="picture", is_thing=False, sure=False
            )
    return Proposal(slots, segments)
