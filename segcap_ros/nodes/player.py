"""Plays a file, folder or bag on the camera's topics, at its own pace."""

import time
from collections.abc import Iterator
from typing import Any

from segcap.errors import InputError
from segcap.frame import Frame
from segcap.narration.gaps import room_in
from segcap.sources.inputs import open_input
from segcap.sources.sound import dialogue_of
from segcap_ros.base import Finished, qos
from segcap_ros.camera_output import SourceNode
from segcap_ros.convert import make
from segcap_ros.graph import BAD_SETUP
from segcap_ros.health import PASSING_SECONDS, WARN

_STILL_SECONDS, _STILL_RATE = 10, 5
_DISCOVERY_SECONDS = 6.0
_MOST_LATE = 0.2
_QUIET_SECONDS = 3.0


class Node(SourceNode):
    uses = (
        *("play", "loop", "fps", "depth", "camera", "color_topic", "depth_topic", "info_topic"),
        *("camera_info", "field_of_view", "depth_scale", "relative_depth", "depth_camera_info"),
        *("depth_to_color", "target_frame", "compressed", "role", "audio"),
    )

    def configure(self) -> None:
        self._recording = open_input(self.settings.play, self.settings)
        self._speeches = dialogue_of(self._recording, self.settings)
        self._dialogue = self.output("std_msgs/Bool", "dialogue") if self._speeches else None
        self._start_at = time.monotonic() + _DISCOVERY_SECONDS
        self._played, self._has_ended, self._last_sound = 0, False, 0.0
        self.listen("std_msgs/String", "camera/state", self._on_state, qos(1, latched=True))
        self.listen("std_msgs/Bool", "speech/state", self._on_speech)
        self.every(0.25, self._end_when_quiet)
        super().configure()

    def _on_state(self, state: Any) -> None:
        """A short recording would be over before the models had loaded."""
        self._start_at = time.monotonic() + _DISCOVERY_SECONDS if state.data == "starting" else 0.0

    def _on_speech(self, busy: Any) -> None:
        if busy.data:
            self._last_sound = time.monotonic()

    def _end_when_quiet(self) -> None:
        if self._has_ended and not (
            self._played and time.monotonic() - self._last_sound < _QUIET_SECONDS
        ):
            raise Finished(0 if self._played else BAD_SETUP)

    def frames(self) -> Iterator[Frame]:
        while time.monotonic() < self._start_at or not self.is_active:
            time.sleep(0.05)
        while not self._has_ended:
            try:
                yield from self._one_pass()
            except InputError as error:
                self.health.report("recording", str(error), WARN)
            self._hear(False)
            self._last_sound = max(self._last_sound, time.monotonic())
            self._has_ended = not (self.settings.loop and self._played)

    def _hear(self, is_dialogue: bool) -> None:
        if self._dialogue:
            self._dialogue.publish(make("std_msgs/Bool", data=is_dialogue))

    def _one_pass(self) -> Iterator[Frame]:
        is_sequence = self._recording.is_sequence
        start, offset, period = time.monotonic(), 0.0, 1 / _STILL_RATE
        for shot in self._recording.shots():
            try:
                frame = shot.load()
            except InputError as error:
                self.health.report("frame", str(error), seconds=PASSING_SECONDS)
                continue
            for _ in range(1 if is_sequence else _STILL_SECONDS * _STILL_RATE):
                if is_sequence:
                    period, offset = shot.offset - offset or period, shot.offset
                # A machine that cannot keep up plays slowly, and does not rush afterwards.
                start = max(start, time.monotonic() - offset - _MOST_LATE)
                time.sleep(max(start + offset - time.monotonic(), 0))
                self._played += 1
                self._hear(not room_in(self._speeches, offset))
                yield frame
                offset += 0 if is_sequence else period
        time.sleep(max(period, 0) if is_sequence else 0)
