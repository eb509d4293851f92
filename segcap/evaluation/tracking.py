"""Scores of tracking against a TUM RGB-D folder's true camera poses."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from scipy.spatial.transform import Rotation, Slerp

from segcap.arrays import Array, size_of
from segcap.cloud.points import back_project
from segcap.evaluation.tally import Tally
from segcap.frame import Frame
from segcap.pipeline import Pipeline
from segcap.pose import Pose
from segcap.scene import Segmentation
from segcap.segmentation.tracker import Tracker

_FRAMES_LATER = 8
_LEAST_AREA = 0.005


class _Trajectory:
    def __init__(self, path: Path) -> None:
        self._rows = np.loadtxt(path)
        self._turns = Slerp(self._rows[:, 0], Rotation.from_quat(self._rows[:, 4:]))

    def at(self, stamp: float) -> Pose:
        times = self._rows[:, 0]
        position = [np.interp(stamp, times, axis) for axis in self._rows[:, 1:4].T]
        return Pose.of(self._turns(np.clip(stamp, times[0], times[-1])).as_matrix(), position)


def _true_ids(key: Segmentation, later: Segmentation, path: _Trajectory) -> tuple[Array, Array]:
    """The keyframe's ids where each later pixel's point lay, and which pixels it showed at all."""
    assert key.camera and later.depth is not None
    size = size_of(later.ids)
    world = path.at(later.header.seconds).apply(
        back_project(later.depth, key.camera).reshape(-1, 3)
    )
    points = path.at(key.header.seconds).undo(world)
    in_view = (later.depth.ravel() > 0) & (np.abs(points[:, :2]) < points[:, 2:] * 0.7).all(1)
    pixels = np.full((len(points), 2), -9, np.float32)
    pixels[in_view] = key.camera.project(points[in_view], size)
    moved = cv2.remap(
        key.ids.astype(np.float32) + 1, pixels.reshape(*later.ids.shape, 2), None, cv2.INTER_NEAREST
    )
    return moved - 1, moved > 0


def _score_masks(
    tally: Tally, frames: Sequence[Frame], pipeline: Pipeline, path: _Trajectory
) -> None:
    for start in range(0, len(frames) - _FRAMES_LATER, _FRAMES_LATER // 2):
        tracker = Tracker(pipeline.settings)
        tracker.advance(frames[start])
        tracker.absorb(pipeline.segmenter(tracker.hold()))
        key = tracker.current()
        for frame in frames[start + 1 : start + 1 + _FRAMES_LATER]:
            tracker.advance(frame)
        later = tracker.current()
        truth, known = _true_ids(key, later, path)
        masks = [(truth[known] == s.id, later.ids[known] == s.id) for s in key.segments]
        overlaps = [
            (true & found).sum() / (true | found).sum()
            for true, found in masks
            if true.sum() > _LEAST_AREA * truth.size
        ]
        tally.ratio(
            f"mask IoU {_FRAMES_LATER} frames after the keyframe", sum(overlaps), len(overlaps)
        )


def score_tracking(tally: Tally, frames: Sequence[Frame], pipeline: Pipeline, poses: Path) -> None:
    path = _Trajectory(poses)
    _score_masks(tally, frames, pipeline, path)
    pipeline.reset()
    scenes = [pipeline.describe(frame) for frame in frames]
    stamps = np.array([scene.header.seconds for scene in scenes])
    for index, first in enumerate(scenes):
        if stamps[index] + 1 <= stamps[-1]:
            last = scenes[np.abs(stamps - stamps[index] - 1).argmin()]
            true = path.at(first.header.seconds).rotation.T @ path.at(last.header.seconds).rotation
            found = first.motion.pose.rotation.T @ last.motion.pose.rotation
            error = np.degrees(Rotation.from_matrix(true.T @ found).magnitude())
            tally.median(
                "rotation error over 1 s, degrees (median)",
                error if first.motion.since == last.motion.since else 180,
            )
        if index:
            before = {segment.id: segment for segment in scenes[index - 1].segments if segment.sure}
            kept = [(before[s.id], s) for s in first.segments if s.id in before]
            tally.share(
                "sure labels unchanged from frame to frame",
                [old.label == new.label for old, new in kept],
            )
