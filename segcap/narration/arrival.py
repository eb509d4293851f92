"""Tells arriving somewhere new, which calls for an overview, from looking around."""

import numpy as np

from segcap import taxonomy
from segcap.narration.selection import worth
from segcap.narration.viewing import Viewing
from segcap.scene import Motion, Scene

_FAR_METRES = 3.0
_STEADY_SECONDS = 1.0
_LEAST_GAP = 15.0
_MOST_IDS = 2000


class ArrivalWatch:
    def __init__(self, view: Viewing) -> None:
        self._view = view
        self.walked = 0.0  # metres along the camera's axis
        self._motion, self._arrived, self._walked_then = Motion(), 0.0, 0.0
        self._ids: set[int] = set()
        self._labels: set[str] = set()
        self._since: float | None = None
        self._was_still = True
        self._doubt = ""  # why this may be a new place

    def doubt(self) -> None:
        """The set may have been changed in the dark."""
        self._doubt = "moved"

    def _walk(self, motion: Motion) -> None:
        last, self._motion = self._motion, motion
        if motion.valid and last.since == motion.since:
            self.walked += float(last.pose.undo(np.array(motion.pose.position))[2])

    def step(self, scene: Scene) -> bool:
        view = self._view
        self._walk(scene.motion)
        if self._since is None:
            self._arrived = view.now
        elif scene.picture.since != self._since and not self._doubt:
            # A view that breaks off while it is still was cut. Else it was only blurred.
            self._doubt = "cut" if self._was_still and not view.is_staged else "moved"
        elif abs(self.walked - self._walked_then) > _FAR_METRES:
            self._doubt, self._walked_then = self._doubt or "moved", self.walked
        self._since = scene.picture.since
        start = view.now - _STEADY_SECONDS
        self._was_still = view.glances[0].time <= start and view.turned(start) < 0.08
        notable = [s for s in scene.segments if s.sure and not taxonomy.find(s.label).is_scenery]
        if self._doubt and not self._was_still:
            return False
        doubt, self._doubt = self._doubt, ""
        new = [
            segment
            for segment in notable
            if segment.id not in self._ids and (doubt == "cut" or segment.label not in self._labels)
        ]
        is_due = doubt == "cut" or (doubt and view.now - self._arrived > _LEAST_GAP)
        has_arrived = bool(is_due and sum(map(worth, new)) > 0.4 * sum(map(worth, notable)))
        if has_arrived:
            self._arrived, self._labels = view.now, set()
        if has_arrived or len(self._ids) > _MOST_IDS:
            self._ids = set()
        self._ids |= {segment.id for segment in scene.segments}
        self._labels |= {segment.label for segment in scene.segments}
        return has_arrived
