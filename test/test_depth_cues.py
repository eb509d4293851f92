"""What depth adds to a segmentation, or takes from it."""

import numpy as np
import pytest

from segcap.evaluation.generated import CAMERA, Solid, pose_camera, render, room
from segcap.scene import Segment
from segcap.segmentation.likenesses import without_likenesses
from segcap.segmentation.proposal import Proposal
from segcap.segmentation.shapes import with_shapes


def segments(*labels):
    return [Segment(0, label, label == "person", 0.9, True) for label in labels]


@pytest.mark.parametrize("is_there", [True, False])
def test_a_crate_that_was_taken_for_floor_becomes_something(is_there):
    crate = Solid("box", np.array([1.8, 0, 0 if is_there else -9]), np.array([0.5, 0.5, 0.4]), 0.4)
    view = render(
        [crate, *room()], np.array([0, 0, 1.4]), pose_camera(35, 0), np.random.default_rng(0)
    )
    slots = np.where(view.ids <= 2, 1, 2).astype(np.uint8)
    found = with_shapes(Proposal(slots, segments("floor", "wall")), view.depth, CAMERA)
    assert {segment.label for segment in found.segments[2:]} == ({"object"} if is_there else set())
    assert ((found.slots > 2) == (view.ids == 1)).mean() > 0.97


@pytest.mark.parametrize(("metres", "is_present"), [(1.2, True), (3.0, False)])
def test_a_person_beyond_a_mirrors_wall_is_a_reflection(metres, is_present):
    slots, depth = np.ones((240, 320), np.uint8), np.full((240, 320), 2, np.float32)
    slots[30:210, 90:230], depth[30:210, 90:230] = 2, 5
    slots[60:190, 130:190], depth[60:190, 130:190] = 3, metres
    found = without_likenesses(Proposal(slots, segments("wall", "mirror", "person")), depth, CAMERA)
    assert (found.segments[found.slots[120, 160] - 1].label == "person") == is_present
