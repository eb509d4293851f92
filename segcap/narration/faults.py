"""Why there is nothing to describe, so that silence never stands for a dead camera."""

from typing import Literal, TypeAlias

CameraState: TypeAlias = Literal["starting", "waiting", "absent", "lost", "fault", "ok"]

_STALL_SECONDS = 4.0
_FAULTS = {
    "starting": "starting",
    "waiting": "starting",
    "absent": "camera_absent",
    "lost": "camera_lost",
    "fault": "stalled",
}
RECOVERIES = {"camera_lost": "camera_back", "stalled": "recovered"}


class FaultWatch:
    def __init__(self, now: float, *, is_playback: bool) -> None:
        self._camera: CameraState = "starting"
        self._camera_heard = self._flowing = now
        self._has_flowed, self._is_playback = False, is_playback

    def saw_scene(self, now: float) -> None:
        self._flowing, self._has_flowed = now, True

    def set_camera(self, state: CameraState, now: float) -> None:
        if state == "ok" != self._camera:
            self._flowing = now
        self._camera, self._camera_heard = state, now

    def find(self, now: float) -> str:
        """The key of the fault's sentence, if there is a fault."""
        is_reporting = now - self._camera_heard < _STALL_SECONDS
        is_over = self._camera == "starting" and self._has_flowed
        if is_reporting and self._camera != "ok" and not is_over:
            return (
                "ended" if self._camera == "lost" and self._is_playback else _FAULTS[self._camera]
            )
        return "stalled" if now - self._flowing > _STALL_SECONDS else ""
