"""The last seconds of the view: where the camera pointed, and what changed by itself.

Places are shares of the picture plus the camera's pan and tilt, so they stay put when it turns.
"""

import math
from collections import deque
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from segcap.arrays import WHOLE, Rect
from segcap.narration.events import Subject
from segcap.scene import Direction, Picture, Scene, SceneSegment

_KEPT_SECONDS = 10.0
_EDGE = 0.06  # of the view's width
_USUAL_SPAN = 1.05  # radians; only to tell which side something is on after a turn
_FAST = 0.6  # picture widths a second, past which blur and lag make movement unreadable


def covered(rect: Rect, by: Rect) -> float:
    """The share of `rect` that lies in `by`."""
    width = min(rect[2], by[2]) - max(rect[0], by[0])
    height = min(rect[3], by[3]) - max(rect[1], by[1])
    return max(width, 0) * max(height, 0) / ((rect[2] - rect[0]) * (rect[3] - rect[1]) + 1e-9)


def middle(rect: Rect) -> float:
    return (rect[0] + rect[2]) / 2


def after_turning(
    segment: SceneSegment, then: Picture, now: Picture, front_degrees: float
) -> SceneSegment | None:
    """A segment as last seen, allowing for how the head has turned. None if that is not known."""
    if then.since != now.since:
        return None
    turn = (now.pan - then.pan) * (now.span or _USUAL_SPAN)
    if abs(turn) < 0.05:
        return segment
    rough = (0.5 - middle(then.shares(segment.box))) * _USUAL_SPAN
    azimuth = math.remainder(
        turn + (rough if segment.azimuth is None else segment.azimuth), math.tau
    )
    side: Direction = "left" if azimuth > 0 else "right"
    return replace(
        segment,
        direction=side if abs(azimuth) > math.radians(front_degrees) else "front",
        azimuth=None if segment.azimuth is None else azimuth,
    )


class Glance(NamedTuple):
    time: float
    window: Rect  # what was in view
    changes: list[Rect]
    people: list[Rect]


class Viewing:
    def __init__(self, stage: Rect | None) -> None:
        self._stage, self.is_staged = stage or WHOLE, stage is not None
        self.picture, self.now = Picture(), 0.0
        self.glances: deque[Glance] = deque()
        self.width = self._stage[2] - self._stage[0]

    def add(self, scene: Scene, now: float) -> None:
        if scene.picture.since != self.picture.since:
            self.glances.clear()
        self.picture, self.now = scene.picture, now
        changes = [self._placed(change) for change in scene.picture.changed]
        people = [self.place(segment) for segment in scene.segments if segment.label == "person"]
        self.glances.append(Glance(now, self._placed(self._stage), changes, people))
        while now - self.glances[0].time > _KEPT_SECONDS:
            self.glances.popleft()

    def _placed(self, shares: Rect) -> Rect:
        x0, y0, x1, y1 = shares
        pan, tilt = self.picture.pan, self.picture.tilt
        return x0 + pan, y0 + tilt, x1 + pan, y1 + tilt

    def place(self, segment: SceneSegment) -> Rect:
        return self._placed(self.picture.shares(segment.box))

    def sighting(self, segment: SceneSegment) -> Subject:
        return Subject(segment, self.place(segment), self.now, self.picture)

    @property
    def window(self) -> Rect:
        return self.glances[-1].window

    def edge(self, rect: Rect, window: Rect) -> int:
        """-1 at the left edge of a `window` on the view, 1 at its right, else 0."""
        margin = _EDGE * self.width
        return (rect[2] > window[2] - margin) - (rect[0] < window[0] + margin)

    def is_placed(self, subject: Subject) -> bool:
        return subject.picture.since == self.picture.since

    def after(self, start: float) -> list[Glance]:
        return [glance for glance in self.glances if glance.time >= start]

    def turned(self, start: float) -> float:
        """The widest swing of the view since `start`, in shares."""
        corners = np.array([glance.window[:2] for glance in self.after(start)])
        return float(np.ptp(corners, axis=0).max()) if len(corners) else 0.0

    def is_readable(self, start: float) -> bool:
        """Whether the view has been unbroken since `start`, and never fast."""
        glances = self.after(start - 0.3)
        if self.glances[0].time > start:
            return False
        times, corners = (
            np.array(each) for each in zip(*((g.time, g.window[:2]) for g in glances), strict=True)
        )
        later = np.minimum(np.searchsorted(times, times + 0.3), len(times) - 1)
        steps = np.abs(corners[later] - corners).max(1)
        return bool((steps <= _FAST * np.maximum(times[later] - times, 0.3)).all())

    def stirred(self, rect: Rect, start: float) -> float:
        """The share of `rect` that has changed by itself since `start`."""
        changes = {change for glance in self.after(start) for change in glance.changes}
        if not changes:
            return 0.0
        points = rect[:2] + np.mgrid[0.1:1:0.2, 0.1:1:0.2].reshape(2, -1).T * np.subtract(
            rect[2:], rect[:2]
        )
        boxes = np.array(list(changes))[:, None]
        return float(
            ((boxes[..., :2] <= points) & (points <= boxes[..., 2:])).all(-1).any(0).mean()
        )

    def stirred_at_all(self, rect: Rect, start: float) -> bool:
        return any(
            covered(change, rect) for glance in self.after(start) for change in glance.changes
        )

    def was_empty(self, rect: Rect, before: float) -> bool:
        """Whether the place was in view earlier, with nobody in the way."""
        return any(
            covered(rect, glance.window) > 0.85
            and all(covered(rect, person) < 0.3 for person in glance.people)
            for glance in self.glances
            if glance.time <= before
        )
