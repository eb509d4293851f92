"""The tracker's own logic, on a textured wall with red cards moving across it."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from segcap import Camera, Frame, Settings
from segcap.arrays import resize_map
from segcap.captioning.keeper import CaptionKeeper
from segcap.scene import Attributes, Caption, Segment
from segcap.segmentation.proposal import Proposal
from segcap.segmentation.segmenter import Segmenter
from segcap.segmentation.tracker import Tracker

CAMERA = Camera(320, 240, 260, 260, 159.5, 119.5)


def texture(seed, shape):
    return cv2.resize(
        np.random.default_rng(seed).integers(40, 140, (shape[0] // 8, shape[1] // 8), np.uint8),
        shape[::-1],
    )


def frame_at(index, left=None, wall=0, channel=0):
    color = np.dstack([texture(wall, (240, 320))] * 3)
    if left is not None:
        color[70:190, left : left + 64] = texture(9, (120, 64))[..., None]
        color[70:190, left : left + 64, channel] += 110
    return Frame(color, np.where(np.ptp(color, axis=-1) > 50, 2.0, 3.0), CAMERA, 10 + index / 30)


def segment(frame, label="chair", sure=True):
    def propose(picture, size):
        card = np.ptp(picture, axis=-1) > 50
        return Proposal(
            resize_map(1 + card.astype(np.uint8), size),
            [Segment(0, "wall", False, 0.9, True), Segment(0, label, True, 0.9, sure)],
        )

    return Segmenter(Settings(), propose)(replace(frame, depth=None))


def feed(tracker, frame, **seen_as):
    tracker.advance(frame)
    if tracker.wants_keyframe:
        tracker.absorb(segment(tracker.hold(), **seen_as))
    return tracker.current()


def card(view):
    return next((found for found in view.segments if found.is_thing), None)


def test_a_late_keyframe_is_carried_to_where_things_are_now():
    tracker = Tracker(Settings())
    tracker.advance(frame_at(0, 40))
    held = tracker.hold()
    for index in range(1, 11):
        tracker.advance(frame_at(index, 40 + 4 * index))
        assert tracker.current().sight == "looking"
    tracker.absorb(segment(held))
    view = tracker.current()
    assert view.keyframe_age == pytest.approx(10 / 30)
    assert np.nonzero(view.ids == card(view).id)[1].mean() == pytest.approx(80 + 32, abs=8)
    assert view.motion.valid
    assert np.abs(view.motion.pose.orientation[:3]).max() < 0.01  # the card moved, not the camera


def test_a_turning_camera_is_measured():
    tracker, wall, matrix = Tracker(Settings()), frame_at(0), CAMERA.matrix()
    for index in range(11):
        rotation = cv2.Rodrigues(np.array([0, np.radians(index), 0]))[0]
        color = cv2.warpPerspective(
            wall.color,
            matrix @ rotation.T @ np.linalg.inv(matrix),
            (320, 240),
            borderMode=cv2.BORDER_REFLECT,
        )
        tracker.advance(Frame(color, None, CAMERA, index / 30))
    turned = np.degrees(cv2.Rodrigues(tracker.current().motion.pose.rotation)[0][:, 0])
    assert turned == pytest.approx([0, 10, 0], abs=0.7)


def test_one_who_leaves_and_returns_keeps_their_id_and_a_stranger_gets_another():
    tracker = Tracker(Settings())
    first = card(feed(tracker, frame_at(0, 40)))
    for index in range(1, 60):
        view = feed(tracker, frame_at(index))
    assert card(view) is None
    for index in range(60, 70):
        view = feed(tracker, frame_at(index, 200, channel=2))
    assert card(view).id != first.id
    for index in range(70, 110):
        view = feed(tracker, frame_at(index, 100 if index > 100 else None))
    assert card(view).id == first.id
    assert card(view).revision > first.revision


def test_a_label_holds_through_one_odd_keyframe_and_yields_to_many():
    tracker = Tracker(Settings(keyframe_interval=0))
    labels = ["chair"] * 4 + ["sofa"] + ["chair"] * 2 + ["sofa"] * 6
    said = [
        card(feed(tracker, frame_at(index, 40), label=label)) for index, label in enumerate(labels)
    ]
    assert [found.label for found in said[:8]] == ["chair"] * 8
    assert said[-1].label == "sofa"
    assert len({found.id for found in said}) == 1


@pytest.mark.parametrize(
    "change",
    [{"index": 1, "wall": 5}, {"index": 90}, {"index": -50}],
    ids=["cut", "jump", "backwards"],
)
def test_old_masks_are_never_shown_on_a_new_view(change):
    tracker = Tracker(Settings())
    feed(tracker, frame_at(0))
    tracker.advance(frame_at(**change))
    view = tracker.current()
    assert (view.sight, view.segments, view.motion.valid, tracker.wants_keyframe) == (
        "looking",
        (),
        False,
        True,
    )


def test_tracks_start_afresh_when_time_runs_backwards():
    tracker = Tracker(Settings())
    assert card(feed(tracker, frame_at(5, 40))).id != card(feed(tracker, frame_at(0, 40))).id


def test_a_caption_is_written_once_until_its_track_changes():
    tracker, keeper = Tracker(Settings()), CaptionKeeper()
    tracker.advance(frame_at(0, 40))
    keyframe = tracker.absorb(segment(tracker.hold(), "person"))
    person, wall = keeper.due(keyframe)
    assert person.label == "person"
    keeper.keep(Caption(found.id, found.revision, 10, "", Attributes()) for found in (person, wall))
    assert keeper.due(keyframe) == []
    changed = replace(person, revision=1)
    assert keeper.due(replace(keyframe, segments=(changed, wall))) == [changed]
