import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from segcap import Camera, Settings
from segcap.arrays import turn
from segcap.evaluation.generated import CAMERA, Solid, pose_camera, render, room, score_relations
from segcap.evaluation.tally import Tally
from segcap.frame import Header
from segcap.geometry.directions import Locator
from segcap.geometry.relations import relate
from segcap.pose import Pose
from segcap.scene import Relation, Segment, Segmentation

EYE = np.array([0, 0, 1.4])


def view_of(*solids, pitch=15, roll=0):
    return render([*solids, *room()], EYE, pose_camera(pitch, roll), np.random.default_rng(0))


def post(degrees, reach=3.0):
    place = reach * np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees)), 0])
    return Solid("box", place, np.array([0.2, 0.2, 1.2]))


def place(view):
    return Locator(Settings()).step(view)


@given(st.floats(-20, 20), st.floats(5, 25), st.floats(-30, 30))
def test_azimuth_and_height_do_not_depend_on_how_the_camera_is_held(degrees, pitch, roll):
    layout = place(view_of(post(degrees), pitch=pitch, roll=roll))
    found = layout.placements[0]
    assert math.degrees(found.azimuth) == pytest.approx(degrees, abs=1.5)
    assert found.distance == pytest.approx(3.0, abs=0.15)
    assert found.distance == pytest.approx(np.linalg.norm(found.center))
    assert layout.conditions.floor_height == pytest.approx(-1.4, abs=0.06)
    assert found.size[0] < 0.35 < found.size[1] < 1.3


@pytest.mark.parametrize(("degrees", "direction"), [(22, "left"), (10, "front"), (-22, "right")])
def test_directions(degrees, direction):
    view = view_of(post(degrees))
    assert place(view).placements[0].direction == direction
    no_depth = place(replace(view, depth=None, depth_kind="none")).placements[0]
    assert (no_depth.direction, no_depth.distance, no_depth.size) == (direction, None, None)
    uncalibrated = place(replace(view, camera=None)).placements[0]
    assert (uncalibrated.direction, uncalibrated.azimuth, uncalibrated.distance) == (
        direction,
        None,
        None,
    )


def test_a_direction_on_the_border_does_not_flicker():
    locator = Locator(Settings())
    said = [
        locator.step(view_of(post(degrees))).placements[0].direction
        for degrees in (14, 15.6, 14.4, 15.6, 19)
    ]
    assert said == ["front"] * 4 + ["left"]


def test_a_segment_without_depth_keeps_its_direction():
    view = view_of(post(22))
    found = place(replace(view, depth=view.depth * (view.ids != 1))).placements[0]
    assert (found.direction, found.distance) == ("left", None)


def test_a_mask_that_bleeds_onto_the_background_keeps_its_distance():
    view = view_of(post(0, 2.0), pitch=5)
    ids = view.ids.copy()
    ids[60:120, 140:180] = 1
    assert place(replace(view, ids=ids)).placements[0].distance == pytest.approx(2.0, abs=0.1)


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_camera_on_its_side(rotation):
    view = view_of(post(22))
    ids, depth = turn(view.ids, -rotation), turn(view.depth, -rotation)
    height, width = ids.shape
    camera = Camera(width, height, CAMERA.fx, CAMERA.fy, (width - 1) / 2, (height - 1) / 2)
    found = place(replace(view, ids=ids, depth=depth, camera=camera, rotation=rotation)).placements[
        0
    ]
    assert math.degrees(found.azimuth) == pytest.approx(22, abs=1)


@pytest.mark.parametrize(
    "lens",
    [{"distortion": (-0.3, 0.08, 0, 0, 0)}, {"distortion": (0.05, 0.01, 0, 0), "fisheye": True}],
)
def test_a_distorting_lens(lens):
    camera = replace(CAMERA, **lens)
    column, row = camera.project(np.array([[-1.0, 0, 2]]), (320, 240))[0].round().astype(int)
    ids = np.zeros((240, 320), np.uint16)
    ids[row - 3 : row + 4, column - 3 : column + 4] = 1
    view = Segmentation(
        Header(),
        (Segment(1, "cup", True, 1, True),),
        ids,
        np.full(ids.shape, 2, np.float32),
        "metric",
        camera,
    )
    assert place(view).placements[0].center == pytest.approx((-1, 0, 2), abs=0.01)


def test_in_a_target_frame_left_is_the_robots():
    looking_left = Pose.of(np.array([[0, -1, 0], [1, 0, 0], [0, 0, 1]]) @ pose_camera(15, 0), EYE)
    layout = place(replace(view_of(post(0)), mount=looking_left, target_frame="base"))
    assert (layout.header.frame_id, layout.placements[0].direction) == ("base", "left")
    assert layout.placements[0].pose.position == pytest.approx((0, 2.9, 0.6), abs=0.1)  # its face


def true_up(pitch, roll):
    return pose_camera(pitch, roll)[2]


def test_a_table_taken_for_the_floor_under_a_steep_camera_gives_the_vertical():
    table = Solid("floor", np.array([0.4, 0, 0]), np.array([3, 3, 0.7]))
    conditions = place(view_of(table, pitch=70, roll=10)).conditions
    assert conditions.viewpoint.rotation[:, 2] @ true_up(70, 10) > 0.999


def test_without_a_floor_two_walls_give_the_vertical_and_one_is_owned_up_to():
    corner = [
        Solid("wall", np.array([3.0, side, 0]), np.array([0.2, 6, 8]), side * 0.7)
        for side in (-1, 1)
    ]
    conditions = place(view_of(*corner, pitch=-15, roll=20)).conditions
    assert conditions.vertical == "walls"
    assert conditions.viewpoint.rotation[:, 2] @ true_up(-15, 20) > 0.998
    assert (
        place(
            view_of(Solid("wall", np.array([2.0, 0, 0]), np.array([0.2, 9, 9])), pitch=-15)
        ).conditions.vertical
        == "camera"
    )


def test_relations_in_generated_rooms():
    tally = Tally()
    score_relations(tally, 36, 7, Settings())
    scores = {score.measure: score.value for score in tally.scores()}
    assert scores["relations right"] >= 0.97
    assert scores["relations found"] >= 0.94


def test_relative_depth_gives_order_and_nothing_in_metres():
    view = view_of(Solid("box", np.array([4.0, 0, 0]), np.array([0.3, 1, 1.5])), post(0, 2.5))
    layout = place(replace(view, depth=view.depth * 30, depth_kind="relative"))
    assert {placement.distance for placement in layout.placements} == {None}
    assert relate(layout).relations == (Relation(1, "behind", 2),)
