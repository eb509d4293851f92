"""The tracking stage: carries each keyframe's masks to the present frame.

For each frame call `advance`, and then `current`. When `wants_keyframe`, `hold` the frame, segment
it for as long as that takes, and `absorb` the result: it is carried forward to the newest frame.
"""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from segcap.arrays import (
    WHOLE,
    Array,
    Box,
    fit_within,
    resize_map,
    resize_picture,
    size_of,
    turn,
    window,
)
from segcap.frame import Frame, Header
from segcap.pose import Pose
from segcap.scene import DepthKind, Keyframe, Motion, Picture, Segment, Segmentation, Sight
from segcap.segmentation.flow import Flow, Step
from segcap.segmentation.panoptic import Panoptic, measured, working_size
from segcap.segmentation.sight import judge_sight
from segcap.segmentation.stirring import Stirring
from segcap.segmentation.tracks import Tracks
from segcap.segmentation.trail import Trail, glimpse
from segcap.settings import Settings

_JUMP_SECONDS = 1.0
_STALE_SECONDS = 5.0
_NEW_SHARE = 0.25  # of the picture that the last keyframe did not show: a fast turn
_CAPTION_SIDE = 640


@dataclass
class _Held:
    frame: Frame
    header: Header
    trail: Trail
    slots: Array
    segments: list[Segment]
    void: bool = False  # the view has been cut since


class Tracker:
    def __init__(self, settings: Settings, first_id: int = 1, first_revision: int = 0) -> None:
        self.settings = settings
        self._flow, self._tracks = Flow(), Tracks(first_id, first_revision)
        self._frame: Frame | None = None
        self._header = Header()
        self._now = 0.0
        self._depth: Array | None = None
        self._glimpse: Array = np.zeros(0)
        self._sight: Sight = "clear"
        self._trail: Trail | None = None  # back to the keyframe
        self._slots = np.zeros((1, 1), np.uint8)
        self._segments: list[Segment] = []
        self._held: _Held | None = None
        self._motion, self._travelled = Motion(), np.eye(4)
        self._stirring, self._picture = Stirring(), Picture()
        self._people: list[Box] = []

    def advance(self, frame: Frame) -> None:
        now, last = frame.stamp or 0.0, self._frame
        self._header = frame.header or Header(round(now * 1e9))
        size = working_size(frame.size)
        picture = resize_picture(frame.color, size)
        self._depth = None if frame.depth is None else resize_map(frame.depth, size)
        self._watch(frame, picture, now)
        metres = None if frame.relative_depth else self._depth
        self._glimpse = glimpse(picture, metres)
        step = self._flow.step(picture, metres, frame.camera)
        if now < self._now:
            self._tracks.forget()
        unbroken = last and last.size == frame.size and 0 <= now - self._now <= _JUMP_SECONDS
        if step is None or not unbroken or self._sight != "clear":
            step, self._trail = None, None
            if self._held:
                self._held.void = True
        else:
            for trail in (self._trail, self._held and self._held.trail):
                if trail:
                    trail.extend(step)
        if self._trail and now - self._trail.stamp > max(
            _STALE_SECONDS, 2 * self.settings.keyframe_interval
        ):
            self._trail = None
        self._follow_camera(step, now)
        self._frame, self._now = frame, now

    def _watch(self, frame: Frame, picture: Array, now: float) -> None:
        stage, rotation, camera = self.settings.stage_rect, self.settings.rotation, frame.camera
        upright = turn(picture, rotation)
        lit = window(stage or WHOLE, size_of(upright))
        self._sight = judge_sight(upright[lit])
        # A stage beyond the sensor's range has only the readings of the heads in front of it.
        if (
            stage
            and self._depth is not None
            and (turn(self._depth, rotation)[lit] > 0).mean() < 0.6
        ):
            self._depth = None
        people = [self._picture.shares(box) for box in self._people]
        span = None
        if camera:
            side = camera.height / camera.fy if rotation % 180 else camera.width / camera.fx
            span = 2 * math.atan(side / 2)
        self._picture = replace(
            self._stirring.step(upright, now, people, stage, lit=self._sight == "clear"),
            width=frame.size[0],
            height=frame.size[1],
            rotation=rotation,
            span=span,
        )

    def _follow_camera(self, step: Step | None, now: float) -> None:
        if step is None or step.rigid is None:
            self._motion, self._travelled = Motion(False, now), np.eye(4)
        else:
            self._travelled = self._travelled @ step.rigid
            pose = Pose.of(self._travelled[:3, :3], self._travelled[:3, 3])
            self._motion = Motion(True, self._motion.since, pose)

    @property
    def wants_keyframe(self) -> bool:
        if self._held or self._frame is None or self._sight != "clear":
            return False
        if self._trail is None:
            return True
        due = self._now - self._trail.stamp >= self.settings.keyframe_interval - 1e-3
        return self._trail.offsets is not None and (due or self._trail.new_share() > _NEW_SHARE)

    def hold(self) -> Frame:
        """Make the newest frame the next keyframe."""
        assert self._frame
        self._held = _Held(
            self._frame, self._header, Trail(self._now, self._glimpse), *self._carried()
        )
        return self._frame

    def absorb(self, found: Panoptic | None) -> Keyframe | None:
        """Take in the held frame's segments. None if they failed, or there was a cut since."""
        held, self._held = self._held, None
        if held is None or held.void or found is None:
            return None
        self._slots, self._segments = self._tracks.update(
            found, held.slots, held.segments, held.trail.stamp
        )
        self._trail = held.trail
        nearness = dict(
            zip((segment.id for segment in self._segments), found.distances, strict=False)
        )
        pressing = sorted(
            measured(self._slots, self._segments, held.frame.size),
            key=lambda s: (
                s.label != "person",
                not s.sure,
                not s.is_thing,
                nearness.get(s.id, np.inf),
                -s.area,
            ),
        )
        picture = resize_picture(
            held.frame.color, fit_within(held.frame.size, min(_CAPTION_SIDE, max(held.frame.size)))
        )
        ids, rotation = _ids(self._slots, self._segments), self.settings.rotation
        return Keyframe(held.header, tuple(pressing), turn(ids, rotation), turn(picture, rotation))

    def _carried(self) -> tuple[Array, list[Segment]]:
        assert self._frame
        if self._trail is None:
            return np.zeros(working_size(self._frame.size)[::-1], np.uint8), []
        return self._trail.carry(self._slots, self._glimpse), self._segments

    def current(self) -> Segmentation:
        frame = self._frame
        assert frame
        slots, segments = self._carried()
        depth_kind: DepthKind = "relative" if frame.relative_depth else "metric"
        has_depth = self._depth is not None and bool(self._depth.any())
        view = Segmentation(
            self._header,
            tuple(measured(slots, segments, frame.size)),
            _ids(slots, segments),
            self._depth if has_depth else None,
            depth_kind if has_depth else "none",
            frame.camera,
            frame.mount,
            self.settings.target_frame,
            self.settings.rotation,
            self._sight,
            self._now - self._trail.stamp if self._trail else None,
            self._motion,
            self._picture,
        )
        self._people = [segment.box for segment in view.segments if segment.label == "person"]
        return (
            replace(view, sight="looking")
            if self._trail is None and self._sight == "clear"
            else view
        )


def _ids(slots: Array, segments: list[Segment]) -> Array:
    table = np.zeros(256, np.uint16)
    table[1 : len(segments) + 1] = [segment.id for segment in segments]
    return cv2.LUT(slots, table)
